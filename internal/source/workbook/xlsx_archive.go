package workbook

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/klauspost/compress/flate"
)

// Limits on unpacked sizes. The zip reader fails a part that outgrows the size that it declares.
const (
	maxSheetBytes = 8 << 30 // streamed; a full sheet of 100 columns is about 4 GB
	maxTextsBytes = 1 << 30 // held in memory
	maxPartBytes  = 64 << 20
	maxTokenBytes = 16 << 20 // a cell holds at most 32,767 characters
)

// archive holds a workbook's parts, whose names ignore case.
type archive map[string]*zip.File

func newArchive(zipped *zip.Reader) archive {
	zipped.RegisterDecompressor(zip.Deflate, flate.NewReader)
	parts := archive{}
	for _, file := range zipped.File {
		parts[partKey(file.Name)] = file
	}
	return parts
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (a archive) has(name string) bool { return a[partKey(name)] != nil }

func (a archive) open(name string, limit int64) (io.ReadCloser, error) {
	file := a[partKey(name)]
	if file == nil {
		return nil, fmt.Errorf("part %q is missing", name)
	}
	if file.UncompressedSize64 > uint64(limit) {
		return nil, tooLarge(fmt.Sprintf("Unpacked, its part %q", name), limit)
	}
	return file.Open()
}

// read hands a part to use, and then checks the part against its checksum.
func (a archive) read(name string, limit int64, use func(io.Reader) error) error {
	content, err := a.open(name, limit)
	if err != nil {
		return err
	}
	defer content.Close()
	if err := use(content); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, content)
	return err
}

func (a archive) stream(name string, limit int64, walk func(*tokens) error) error {
	return a.read(name, limit, func(content io.Reader) error { return walk(newTokens(content)) })
}

// decode reads a small part whole.
func (a archive) decode(name string, into any) error {
	return a.read(name, maxPartBytes, func(content io.Reader) error { return xml.NewDecoder(content).Decode(into) })
}

// richText joins the runs of a string, without its phonetic guide.
func (t *tokens) richText(name string) (string, error) {
	var runs strings.Builder
	err := t.within(name, func(element []byte) error {
		switch {
		case runs.Len() > maxTokenBytes:
			return tooLarge("One of its values", maxTokenBytes)
		case string(element) == "rPh":
			return t.within("rPh", func([]byte) error { return nil })
		case string(element) == "t":
			run, err := t.text()
			runs.WriteString(run)
			return err
		}
		return nil
	})
	return unescape(runs.String()), err
}

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescape restores characters that XML cannot hold, which are written as in _x000D_.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}

// CheckSize refuses a zipped workbook that would unpack too large. It reads only the list of parts, and
// passes any file that is no zip archive.
func CheckSize(file io.ReaderAt, size int64, name string) error {
	zipped, _ := zip.NewReader(file, size)
	if zipped == nil {
		return nil
	}
	var total uint64
	for _, part := range zipped.File {
		if total += min(part.UncompressedSize64, maxSheetBytes+1); total > maxSheetBytes {
			return explain(name, "", tooLarge("Unpacked, the workbook", maxSheetBytes))
		}
		if strings.Contains(partKey(part.Name), "sharedstrings") && part.UncompressedSize64 > maxTextsBytes {
			return explain(name, "", tooLarge("Unpacked, its text", maxTextsBytes))
		}
	}
	return nil
}
