package cache

import (
	"encoding/binary"
	"hash/crc32"
	"io"
)

// ChecksumSize is how many bytes WithChecksum adds.
const ChecksumSize = 4

// Processors compute this one at several gigabytes a second.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Checksum reads to the end.
func Checksum(content io.Reader) (uint32, error) {
	sum := crc32.New(castagnoli)
	_, err := io.Copy(sum, content)
	return sum.Sum32(), err
}

// WithChecksum ends a file's content with its checksum, so that damage is not taken for data.
func WithChecksum(content []byte) []byte {
	return binary.LittleEndian.AppendUint32(content, crc32.Checksum(content, castagnoli))
}

// IsSound reports whether a file is still as WithChecksum made it.
func IsSound(file io.ReaderAt, size int64) bool {
	var stored [ChecksumSize]byte
	if n, _ := file.ReadAt(stored[:], size-ChecksumSize); n < ChecksumSize {
		return false
	}
	sum, err := Checksum(io.NewSectionReader(file, 0, size-ChecksumSize))
	return err == nil && sum == binary.LittleEndian.Uint32(stored[:])
}
