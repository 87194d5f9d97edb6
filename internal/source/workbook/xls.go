package workbook

import (
	"errors"
	"io"
	"strings"

	"github.com/richardlehane/mscfb"
)

// An .xls workbook is held in memory. Its sheets end at 65,536 rows, so real ones are far smaller.
const maxStreamBytes = 1 << 30

// readXLS finds the workbook in a compound file, which is also the wrapping of an encrypted .xlsx.
func readXLS(file io.ReaderAt, size int64) ([]sheet, error) {
	compound, err := mscfb.New(file)
	if err != nil {
		return nil, err
	}
	var fault error = errOtherKind
	for _, entry := range compound.File {
		// Deeper entries belong to embedded documents.
		if len(entry.Path) > 0 {
			continue
		}
		switch strings.ToLower(entry.Name) {
		case "encryptedpackage":
			return nil, errPassword
		case "book":
			fault = errOldBIFF
		case "workbook":
			if entry.Size < 0 || entry.Size > size {
				return nil, io.ErrUnexpectedEOF
			}
			stream, err := readStream(entry, entry.Size)
			if err != nil {
				return nil, err
			}
			return readBIFF(stream)
		}
	}
	return nil, fault
}

func readStream(content io.Reader, size int64) ([]byte, error) {
	if size > maxStreamBytes {
		return nil, tooLarge("The workbook", maxStreamBytes)
	}
	stream := make([]byte, size)
	_, err := io.ReadFull(content, stream)
	return stream, err
}

// biff is a workbook in the record format of Excel 97 to 2003, which [MS-XLS] describes.
type biff struct {
	stream []byte
	texts  []string
	styles styles
	epoch  epoch
}

const (
	versionBIFF8   = 0x0600
	worksheetEntry = 0
)

// readBIFF reads the records that come before the sheets.
func readBIFF(stream []byte) ([]sheet, error) {
	records := &records{rest: stream}
	first, err := records.next()
	if err != nil {
		return nil, err
	}
	if first.id != recordBOF || first.uint16() != versionBIFF8 {
		return nil, errOldBIFF
	}
	book := &biff{stream: stream}
	var sheets []sheet
	var formatIDs []int
	codes := map[int]string{}
	for {
		r, err := records.next()
		if err != nil {
			return nil, err
		}
		switch r.id {
		case recordFilePass:
			return nil, errPassword
		case recordDateMode:
			book.epoch = r.uint16() == 1
		case recordFormat:
			id := r.uint16()
			codes[id] = r.text(r.uint16())
		case recordXF:
			r.skip(2)
			formatIDs = append(formatIDs, r.uint16())
		case recordSST:
			book.texts = readSharedTexts(r)
		case recordBoundSheet:
			offset, state, kind := r.uint32(), r.uint8(), r.uint8()
			if name := r.text(r.uint8()); kind == worksheetEntry {
				sheets = append(sheets, sheet{
					name: name, hidden: state&3 != 0,
					scan:   func(put putCell) error { return book.scanSheet(offset, put) },
					merges: func() ([]merge, error) { return book.readMerges(offset) },
				})
			}
		case recordEOF:
			book.styles = styleFormats(formatIDs, codes)
			for i := range sheets {
				sheets[i].epoch = book.epoch
			}
			return sheets, nil
		}
		if r.short {
			return nil, errShortRecord
		}
	}
}

var errShortRecord = errors.New("a record ends before its fields do")

// readSharedTexts goes by the record's length, since some programs miscount their strings.
func readSharedTexts(r *record) []string {
	r.skip(4)
	var texts []string
	for count := r.uint32(); len(texts) < count && r.fill(); {
		texts = append(texts, r.text(r.uint16()))
	}
	return texts
}
