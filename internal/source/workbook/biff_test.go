package workbook

import (
	"encoding/binary"
	"slices"
	"unicode/utf16"
)

// pack writes fields in little-endian order. A plain int takes two bytes.
func pack(fields ...any) (data []byte) {
	for _, field := range fields {
		switch value := field.(type) {
		case int:
			field = uint16(value)
		case string:
			field = []byte(value)
		}
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, field); err != nil {
			panic(err)
		}
	}
	return data
}

func rec(id int, fields ...any) []byte {
	data := pack(fields...)
	return pack(id, len(data), data)
}

func narrow(text string) []byte { return pack(len(text), byte(0), text) }

func substream(records ...[]byte) []byte {
	return slices.Concat(rec(recordBOF, versionBIFF8, 0x10), slices.Concat(records...), rec(recordEOF))
}

// biffOf makes a workbook with one sheet named S, whose state is 0 when it is visible.
func biffOf(globals []byte, state byte, cells ...[]byte) []byte {
	head := func(offset int) []byte {
		return substream(rec(recordBoundSheet, uint32(offset), state, byte(0), byte(1), byte(0), "S"), globals)
	}
	return slices.Concat(head(len(head(0))), substream(cells...))
}

// compound wraps a stream in the smallest compound file: a header, one sector for the allocation table,
// one for the directory, and then the stream, padded so that it does not belong in the mini stream.
func compound(name string, stream []byte) []byte {
	const sector, end, free = 512, uint32(0xFFFFFFFE), uint32(0xFFFFFFFF)
	padded := func(data []byte, size int) []byte { return append(data, make([]byte, max(0, size-len(data)))...) }
	stream = padded(stream, max(8, (len(stream)+sector-1)/sector)*sector)
	header := pack("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", [16]byte{}, 0x3E, 3, 0xFFFE, 9, 6, [10]byte{},
		[]uint32{1, 1, 0, 4096, end, 0, end, 0, 0}, slices.Repeat([]uint32{free}, 108))
	table := slices.Repeat([]uint32{free}, sector/4)
	table[0], table[1] = 0xFFFFFFFD, end
	for i := range len(stream) / sector {
		table[2+i], table[3+i] = uint32(3+i), free
	}
	table[1+len(stream)/sector] = end
	entry := func(name string, kind byte, child, start uint32, size int) []byte {
		return pack(padded(pack(utf16.Encode([]rune(name))), 64), 2*len(name)+2, kind, byte(1), free, free, child, [36]byte{}, start, uint64(size))
	}
	directory := padded(slices.Concat(entry("Root Entry", 5, 1, end, 0), entry(name, 2, free, 2, len(stream))), sector)
	return slices.Concat(header, pack(table), directory, stream)
}
