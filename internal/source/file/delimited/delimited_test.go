package delimited

import (
	"encoding/csv"
	"flag"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"assay/internal/source/file/layout"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	m.Run()
}

func texts(sheet layout.Sheet) (records [][]string, err error) {
	for row, err := range sheet.Rows {
		if err != nil {
			return nil, err
		}
		var record []string
		for _, cell := range row.Cells {
			record = append(record, cell.Text)
		}
		records = append(records, record)
	}
	return records, nil
}

func TestWrittenRecordsReadBackWhereverAChunkEnds(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringOfN(rapid.RuneFrom([]rune("aé ,;\"\n\r\\")), 0, 5, -1)
		records := rapid.SliceOfN(rapid.SliceOfN(value, 2, 4), 1, 4).Draw(t, "records")
		var text strings.Builder
		if err := csv.NewWriter(&text).WriteAll(records); err != nil {
			t.Fatal(err)
		}
		cut := rapid.IntRange(0, text.Len()).Draw(t, "cut")
		p := &parser{Dialect: Dialect{Separator: ','}, text: text.String()[:cut], reader: strings.NewReader(text.String()[cut:])}
		if got, err := texts(layout.Sheet{Rows: p.rows()}); err != nil || !reflect.DeepEqual(got, records) {
			t.Fatalf("%q gave %q, %v", text.String(), got, err)
		}
	})
}

func TestEncodings(t *testing.T) {
	t.Parallel()
	late := strings.Repeat("plain ", chunkBytes/5) + "José"
	for name, c := range map[string]struct {
		word, given string
		written     encoding.Encoding
	}{
		"UTF-8 with a mark":     {"José", "", unicode.UTF8BOM},
		"UTF-16 with a mark":    {"東京", "", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		"UTF-16 with none":      {"José", "", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
		"Windows-1252":          {"Müller’s €", "", charmap.Windows1252},
		"Latin-1 only far down": {late, "", charmap.ISO8859_1},
		"UTF-8 only far down":   {late, "", unicode.UTF8},
		"Shift JIS":             {"これは東京の商品です。こちらは大阪の商品になります。", "", japanese.ShiftJIS},
		"named by the user":     {"Łódź", "iso-8859-2", charmap.ISO8859_2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "t.csv")
			text, err := c.written.NewEncoder().String("id;name\r\n1;" + c.word + "\r\n")
			if err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
				t.Fatal("cannot write the file", err)
			}
			file, err := Open(t.Context(), path, EncodingNamed(c.given), t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			if got, err := texts(file.Sheet(io.Discard)); !reflect.DeepEqual(got, [][]string{{"id", "name"}, {"1", c.word}}) {
				t.Errorf("got %.60q, %v", got, err)
			}
		})
	}
}

// Whatever the text, layout either refuses it or yields just the rows that it counted.
func FuzzTextToTable(f *testing.F) {
	f.Add("Title\n\na;b\n1,5;\"x\"\"y\"\r\nTotal;\n")
	f.Add("a,b,c\n,kg,$\nx,1,2\ny,3,4\n,4,6\nSource: us")
	f.Fuzz(func(t *testing.T, text string) {
		dialect, _ := sniff(text, true)
		rows := func(yield func(layout.Row, error) bool) {
			(&parser{Dialect: dialect, text: text, atEnd: true}).rows()(yield)
		}
		table, err := layout.Read(t.Context(), layout.Sheet{Rows: rows, Delimited: true})
		if err != nil || len(table.Columns) == 0 {
			return
		}
		if records, err := texts(layout.Sheet{Rows: table.Rows}); err != nil || int64(len(records)) != table.Count {
			t.Errorf("counted %d rows, then %d: %v", table.Count, len(records), err)
		}
	})
}
