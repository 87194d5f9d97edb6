package delimited

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"assay/internal/source/file/layout"
)

// EncodingNamed returns the encoding with a name such as "latin1" or "shift_jis", or nil.
func EncodingNamed(name string) encoding.Encoding {
	for _, spelling := range []string{name, strings.ReplaceAll(name, "-", "")} {
		if named, err := htmlindex.Get(spelling); err == nil {
			return named
		}
	}
	return nil
}

// markedEncoding reads a byte-order mark, or the zero bytes of UTF-16 that lacks one.
func markedEncoding(head []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00") || starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe") || len(head) >= 4 && head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff") || len(head) >= 4 && head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// detectEncoding returns nil for a file that is UTF-8 to its last byte.
// On the way it looks for odd spaces, and counts the lines.
func (f *File) detectEncoding(ctx context.Context, file *os.File) (encoding.Encoding, string, error) {
	oddSpaces := false
	reader := bufio.NewReaderSize(io.NewSectionReader(file, 0, 1<<62), chunkBytes)
	for ctx.Err() == nil {
		chunk, err := reader.Peek(chunkBytes)
		isLast := errors.Is(err, io.EOF)
		if err != nil && !isLast {
			return nil, "", err
		}
		if !isLast {
			chunk = withoutLastRune(chunk)
		}
		if !utf8.Valid(chunk) {
			return guessEncoding(chunk)
		}
		f.Breaks += int64(bytes.Count(chunk, []byte("\n")))
		oddSpaces = oddSpaces || bytes.IndexByte(chunk, '\t') >= 0 || bytes.Contains(chunk, []byte("\u00a0"))
		if isLast {
			f.OddSpaces = oddSpaces
			return nil, "", nil
		}
		_, _ = reader.Discard(len(chunk))
	}
	return nil, "", ctx.Err()
}

func withoutLastRune(chunk []byte) []byte {
	end := len(chunk) - 1
	for end > len(chunk)-utf8.UTFMax && !utf8.RuneStart(chunk[end]) {
		end--
	}
	return chunk[:end]
}

// guessEncoding takes Windows-1252, by far the commonest, unless the detector is sure of another.
func guessEncoding(chunk []byte) (encoding.Encoding, string, error) {
	const sure = 50
	// Digits and English headers would drown the few words that tell.
	var foreign []byte
	valid, invalid := 0, 0
	for word := range bytes.FieldsFuncSeq(chunk, func(r rune) bool { return r < '@' }) {
		if !utf8.Valid(word) {
			foreign, invalid = append(append(foreign, word...), ' '), invalid+1
		} else if utf8.RuneCount(word) < len(word) {
			valid++
		}
	}
	if valid > invalid {
		return nil, "", &layout.Fault{
			Cause:  fmt.Sprintf("It is UTF-8 text, but some of its bytes are not, as in %+q.", foreign[:bytes.IndexByte(foreign, ' ')]),
			Remedy: "Save it again as UTF-8, or pass --encoding utf-8 to read it with those characters replaced.",
		}
	}
	best, err := chardet.NewTextDetector().DetectBest(foreign)
	if err == nil && best.Confidence >= sure && !strings.HasPrefix(best.Charset, "UTF") && !strings.HasPrefix(best.Charset, "ISO-8859-1") {
		if named := EncodingNamed(best.Charset); named != nil {
			return named, best.Charset, nil
		}
	}
	return charmap.Windows1252, "Windows-1252", nil
}
