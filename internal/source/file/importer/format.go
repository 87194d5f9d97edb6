package importer

import (
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"assay/internal/source/grid"
)

type format int

const (
	// otherFormat is read as delimited text, but only if it plainly is that.
	otherFormat format = iota
	textFormat
	workbookFormat
	jsonFormat
	sqliteFormat
	parquetFormat
)

var formatsByExtension = map[string]format{
	".csv": textFormat, ".tsv": textFormat, ".tab": textFormat, ".psv": textFormat,
	".json": jsonFormat, ".jsonl": jsonFormat, ".ndjson": jsonFormat,
	".xlsx": workbookFormat, ".xlsm": workbookFormat, ".xls": workbookFormat,
	".xlsb": workbookFormat, ".ods": workbookFormat, ".numbers": workbookFormat,
	".sqlite": sqliteFormat, ".sqlite3": sqliteFormat, ".db": sqliteFormat,
	".parquet": parquetFormat, ".pq": parquetFormat,
}

var formatsBySignature = map[string]format{
	"SQLite format 3\x00": sqliteFormat,
	"PK\x03\x04":          workbookFormat,
	"\xd0\xcf\x11\xe0":    workbookFormat,
	"PAR1\x15":            parquetFormat,
	"PARE":                parquetFormat,
}

var (
	jsonStart     = regexp.MustCompile(`^\x{feff}?\s*(\[\s*)?\{\s*"`)
	documentStart = regexp.MustCompile(`(?i)^\x{feff}?\s*(%PDF-|\{\\rtf|<(\?xml|!doctype|html|head|meta|table|div|style)\b)`)
)

// ErrUnknownFormat is inside the problem of a file that is not data in any format that Assay reads.
var ErrUnknownFormat = errors.New("unknown format")

// IsDataName reports whether a file's name says that it holds data, compressed or not.
func IsDataName(name string) bool {
	_, known := formatsByExtension[extension(strings.TrimSuffix(name, ".gz"))]
	return known
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// formatOf trusts a file's first bytes over its name.
func formatOf(path string) (format, error) {
	file, _, err := grid.OpenFile(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 512))
	if err != nil {
		return 0, err
	}
	head, named := string(start), formatsByExtension[extension(path)]
	isText := !strings.ContainsAny(head, "\x00\x01\x02\x03\x04\x15") || strings.HasPrefix(head, "\xff\xfe")
	for signature, kind := range formatsBySignature {
		if strings.HasPrefix(head, signature) && (!isText || kind == named) {
			return kind, nil
		}
	}
	switch {
	case strings.HasPrefix(head, "\x1f\x8b"):
		return 0, grid.Unreadable(path, "It is compressed with gzip.", "Unpack it first, with gunzip.")
	case documentStart.MatchString(head):
		return 0, unknownFormat(path, "It is a document or a web page, and not a table.")
	case jsonStart.MatchString(head):
		return jsonFormat, nil
	case named > textFormat && named != jsonFormat && isText:
		return otherFormat, nil // many systems export text under the name .xls
	}
	return named, nil
}

func unknownFormat(path, cause string) error {
	return grid.Unreadable(path, cause, "Save the data as CSV, TSV, .xlsx, .xls, Parquet, JSON, JSON Lines or SQLite.").Because(ErrUnknownFormat)
}
