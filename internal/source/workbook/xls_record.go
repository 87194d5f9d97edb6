package workbook

import (
	"encoding/binary"
	"io"
	"unicode/utf16"
)

// The records that carry values or give them meaning.
const (
	recordFormula    = 0x0006
	recordEOF        = 0x000A
	recordDateMode   = 0x0022
	recordFilePass   = 0x002F
	recordContinue   = 0x003C
	recordBoundSheet = 0x0085
	recordMulRK      = 0x00BD
	recordRString    = 0x00D6
	recordXF         = 0x00E0
	recordMergeCells = 0x00E5
	recordSST        = 0x00FC
	recordLabelSST   = 0x00FD
	recordNumber     = 0x0203
	recordLabel      = 0x0204
	recordBoolErr    = 0x0205
	recordString     = 0x0207
	recordRK         = 0x027E
	recordFormat     = 0x041E
	recordBOF        = 0x0809
)

// records walks a stream. Every substream ends in an EOF record, so running out is an error.
type records struct{ rest []byte }

// next returns a record together with the CONTINUE records that hold its overflow.
func (s *records) next() (*record, error) {
	r := &record{}
	var err error
	r.id, r.data, err = s.take()
	for err == nil && len(s.rest) >= 2 && binary.LittleEndian.Uint16(s.rest) == recordContinue {
		var more []byte
		_, more, err = s.take()
		r.continued = append(r.continued, more)
	}
	return r, err
}

func (s *records) take() (id int, data []byte, err error) {
	if len(s.rest) < 4 {
		return 0, nil, io.ErrUnexpectedEOF
	}
	end := 4 + int(binary.LittleEndian.Uint16(s.rest[2:]))
	if len(s.rest) < end {
		return 0, nil, io.ErrUnexpectedEOF
	}
	id, data = int(binary.LittleEndian.Uint16(s.rest)), s.rest[4:end]
	s.rest = s.rest[end:]
	return id, data, nil
}

// record is a cursor over a record's fields. Reading past their end gives zeros and sets short.
type record struct {
	id        int
	data      []byte
	continued [][]byte
	short     bool
}

// fill moves to the next piece if this one is used up, and reports whether there is more to read.
func (r *record) fill() bool {
	for len(r.data) == 0 && len(r.continued) > 0 {
		r.data, r.continued = r.continued[0], r.continued[1:]
	}
	return len(r.data) > 0
}

func (r *record) uint8() int {
	if !r.fill() {
		r.short = true
		return 0
	}
	value := r.data[0]
	r.data = r.data[1:]
	return int(value)
}

func (r *record) uint16() int    { return r.uint8() | r.uint8()<<8 }
func (r *record) uint32() int    { return r.uint16() | r.uint16()<<16 }
func (r *record) uint64() uint64 { return uint64(r.uint32()) | uint64(r.uint32())<<32 }

func (r *record) skip(count int) {
	for ; count > 0 && !r.short; count-- {
		r.uint8()
	}
}

// The flags that lead a string.
const (
	textWide     = 0x01
	textPhonetic = 0x04
	textRich     = 0x08
)

// text reads a string of so many UTF-16 units. They are stored in one byte each when all fit, and a
// string that runs on into a CONTINUE record says there again which way it is stored.
func (r *record) text(length int) string {
	if length == 0 && !r.fill() {
		return ""
	}
	flags, trailer := r.uint8(), 0
	if flags&textRich != 0 {
		trailer += 4 * r.uint16()
	}
	if flags&textPhonetic != 0 {
		trailer += r.uint32()
	}
	units := make([]uint16, 0, min(length, len(r.data)))
	for len(units) < length && !r.short {
		switch {
		case len(r.data) == 0:
			flags = r.uint8()
		case flags&textWide != 0:
			units = append(units, uint16(r.uint16()))
		default:
			units = append(units, uint16(r.uint8()))
		}
	}
	r.skip(trailer)
	return string(utf16.Decode(units))
}
