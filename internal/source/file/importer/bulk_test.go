package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assay/internal/source/cache"
	"assay/internal/source/file/delimited"
)

const bulkRows = 20_000

// largeText has a title, and dates that only its later rows settle. Row 12,475 is in no sample.
func largeText(odd, footer string) string {
	var text strings.Builder
	text.WriteString("Orders\n\nname,qty,day,price,remark\n")
	for i := range bulkRows {
		fmt.Fprintf(&text, "n%d ,%d,%02d/01/2024,2.25,\"%s,\"\n", i%7, i, 1+i*20/bulkRows, strings.Repeat("x", 60))
		if i == 12_475 {
			text.WriteString(odd)
		}
	}
	return text.String() + footer
}

func TestLargeTextIsReadInBulkUnlessARowIsOdd(t *testing.T) {
	t.Parallel()
	const clean = "20000 45000.00 7 BIGINT 2024-01-20"
	for name, c := range map[string]struct {
		odd, footer string
		inBulk      bool
		want        string
	}{
		"clean":            {"", "", true, clean},
		"placeholder":      {"n1,N/A,01/01/2024,,x\n", "", true, "20001 45000.00 7 BIGINT 2024-01-20"},
		"late fraction":    {"n1,1.6,01/01/2024,0.125,x\n", "", true, "20001 45000.125 7 DECIMAL(18,1) 2024-01-20"},
		"late code":        {"n1,00123,01/01/2024,1,x\n", "", true, "20001 45001.00 7 VARCHAR 2024-01-20"},
		"repeated header":  {"name,qty,day,price,remark\n", "", false, clean},
		"blank cells":      {",,,,\n", "", false, clean},
		"unlabelled sum":   {"", ",,,45000,\n", true, clean},
		"unlabelled other": {"", ",,,44000,\n", false, "20001 89000.00"},
		"totals row":       {"", "\nTotal,,,45000,\nPrinted by the system\n", true, clean},
		"remark":           {"", "Source: the order system", true, clean},
		"wrong total":      {"", "Total,,,44000,\n", false, clean},
		"subtotal":         {"East TOTAL,5,01/01/2024,1,x\n", "", false, "20001 45001.00 8 BIGINT"},
		"late grouping":    {"n1,\"1,200,000\",01/01/2024,\"1,000.50\",x\n", "", true, "20001 46000.50 7 BIGINT"},
		"late word":        {"n1,many,01/01/2024,1,x\n", "", false, "20001 45001.00 7 VARCHAR"},
		"ragged":           {"n1,1,01/01/2024,1,x,extra\n", "", false, "Line 12480 has 6 fields"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := newJob(t, largeText(c.odd, c.footer))
			text, err := delimited.Open(t.Context(), j.file.Path, nil, j.draft.Dir)
			if err != nil {
				t.Fatal(err)
			}
			imported, err := j.readInBulk(t.Context(), text)
			if err != nil || c.inBulk != (imported != nil) {
				t.Fatalf("read in bulk: %t, %v", imported != nil, err)
			}
			if imported == nil {
				_, err = j.run(t.Context(), textFormat)
			}
			got := fmt.Sprint(err)
			if err == nil {
				err = j.draft.DB.QueryRow("SELECT concat_ws(' ', count(*), sum(price), count(DISTINCT name), typeof(min(qty)), max(day)) FROM t0").Scan(&got)
			}
			if !strings.HasPrefix(got, c.want) {
				t.Errorf("got %s (%v), want %s", got, err, c.want)
			}
		})
	}
}

func newJob(t *testing.T, text string) *job {
	t.Helper()
	path := filepath.Join(t.TempDir(), "it's [1].csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	store, err := cache.Open(t.TempDir(), "test")
	if err != nil {
		t.Fatal(err)
	}
	draft, err := store.Draft()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(draft.Discard)
	return &job{file: Stamp{Path: path}, draft: draft, report: func(float64) {}}
}
