package values

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"sort"
)

// layout says where everything lies in an index file. The file is its sections, then this struct as
// JSON, then that text's length in 4 bytes, then a checksum. Nothing else is decoded until a look-up needs it.
type layout struct {
	file content

	Columns []indexedColumn
	// Values are numbered column by column, the most frequent first.
	Values records
	// Postings are sorted 8-byte numbers: the hash of a key, then the id of a value that is filed under it.
	Postings section
	// Words are the spellable words by length, and Masks has the letters of each in 4 bytes.
	Words records
	Masks section
	// WordsUpTo counts the words of at most each length.
	WordsUpTo [longestWord + 1]int
}

// content is an index's bytes, mapped or in memory.
type content interface {
	io.ReaderAt
	At(i int) byte
}

type unmapped []byte

func (u unmapped) At(i int) byte { return u[i] }

func (u unmapped) ReadAt(into []byte, at int64) (int, error) {
	return bytes.NewReader(u).ReadAt(into, at)
}

type indexedColumn struct {
	Table, Name string
	Complete    bool
	// Live is set when the column may have gained values since.
	Live bool
	// End is one past the id of the column's last value.
	End uint32
}

type section struct{ Start, Size int }

// records are a count of rows and a text each. Offsets has where each starts, and where the last ends.
type records struct{ Offsets, Bodies section }

type value struct {
	text string
	rows int64
}

// span is a half-open range of postings.
type span struct{ from, to int }

var errDamaged = errors.New("the value index is damaged")

func decode(file content, size int) (*Index, error) {
	x := &Index{layout: layout{file: file}}
	whole := section{Size: size}
	length := int(x.uint32At(whole, size-4))
	if json.Unmarshal(x.read(whole, size-4-length, length), &x.layout) != nil || x.Masks.Start+x.Masks.Size != size-4-length {
		return nil, errDamaged
	}
	return x, nil
}

func inMemory(l layout, sections []byte) *Index {
	l.file = unmapped(sections)
	return &Index{layout: l}
}

// read returns bytes of a section, or nil when they lie outside it. The file is in memory, or mapped
// there, so nothing else can go wrong.
func (l *layout) read(s section, offset, size int) []byte {
	if offset < 0 || size <= 0 || offset+size > s.Size {
		return nil
	}
	data := make([]byte, size)
	if n, _ := l.file.ReadAt(data, int64(s.Start+offset)); n < size {
		return nil
	}
	return data
}

// uint32At reads byte by byte, since a buffer would be allocated for each step of every search.
func (l *layout) uint32At(s section, offset int) uint32 {
	if offset < 0 || offset+4 > s.Size {
		return 0
	}
	f, at := l.file, s.Start+offset
	return uint32(f.At(at)) | uint32(f.At(at+1))<<8 | uint32(f.At(at+2))<<16 | uint32(f.At(at+3))<<24
}

func (l *layout) record(r records, i int) value {
	start, end := int(l.uint32At(r.Offsets, 4*i)), int(l.uint32At(r.Offsets, 4*i+4))
	body := l.read(r.Bodies, start, end-start)
	rows, used := binary.Varint(body)
	return value{string(body[max(used, 0):]), rows}
}

func (l *layout) value(id uint32) value { return l.record(l.Values, int(id)) }

func (l *layout) idAt(posting int) uint32 { return l.uint32At(l.Postings, 8*posting) }

func (l *layout) hashAt(posting int) uint32 { return l.uint32At(l.Postings, 8*posting+4) }

func (l *layout) postingsOf(key string) span {
	hash, count := hashOf([]byte(key)), l.Postings.Size/8
	from := sort.Search(count, func(i int) bool { return l.hashAt(i) >= hash })
	if l.hashAt(from) != hash {
		return span{}
	}
	return span{from, from + sort.Search(count-from, func(i int) bool { return l.hashAt(from+i) > hash })}
}

func hashOf(key []byte) uint32 { return crc32.ChecksumIEEE(key) }
