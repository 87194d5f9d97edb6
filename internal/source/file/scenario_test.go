package file_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"assay/internal/source"
	"assay/internal/source/file"
	"assay/internal/sqltree"
)

var escapes = strings.NewReplacer(`<blank>`, "", `<tab>`, "\t", `<cr>`, "\r", "<eof>\n", "")

// TestScenarios opens folders written in testdata. A line "== name" starts a file, and input with no such
// line is t.csv. Run with -rewrite to record a new scenario, and then check its rows against its input.
func TestScenarios(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/*.txt")
	check(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			datadriven.RunTest(t, path, runScenario)
		})
	}
}

func runScenario(t *testing.T, d *datadriven.TestData) string {
	files, name := map[string]string{}, "t.csv"
	for line := range strings.Lines(d.Input + "\n") {
		if next, ok := strings.CutPrefix(line, "== "); ok {
			name = strings.TrimSpace(next)
			files[name] = ""
		} else {
			files[name] += escapes.Replace(line)
		}
	}
	dir, o := folder(t, files), options(t)
	d.MaybeScanArgs(t, "date-order", &o.DateOrder)
	d.MaybeScanArgs(t, "decimal", &o.Decimal)
	o.Layout.KeepTotals, o.Layout.KeepColumns = d.HasArg("keep-totals"), d.HasArg("keep-columns")
	if arg, ok := d.Arg("range"); ok {
		o.Layout.Ranges = arg.Vals
	}
	if d.HasArg("header-rows") {
		o.Layout.HeaderRows = new(int)
		d.ScanArgs(t, "header-rows", o.Layout.HeaderRows)
	}
	dataset, err := file.Open(t.Context(), []string{dir}, o)
	if err != nil {
		return "error: " + strings.ReplaceAll(err.Error(), dir, "data")
	}
	return render(t, dataset)
}

func render(t *testing.T, dataset *source.Dataset) string {
	var out strings.Builder
	list := func(label string, sentences ...string) {
		for _, sentence := range sentences {
			fmt.Fprintf(&out, "%s: %s\n", label, sentence)
		}
	}
	list("note", dataset.Declared.Notes...)
	for _, table := range dataset.Declared.Tables {
		fmt.Fprintf(&out, "%s, %d rows: %s\n", table.Name, table.Rows, columnsOf(table))
		for line := range strings.Lines(query(t, dataset, "FROM "+sqltree.QuoteName(table.Name))) {
			fmt.Fprintf(&out, "  %s\n", strings.TrimSuffix(line, "\n"))
		}
		for _, column := range table.Columns {
			if column.Doubt != nil {
				list("doubt", column.Doubt.Cause+" "+column.Doubt.Remedy)
			}
		}
		list("rival", table.Rivals...)
		list("note", table.Notes...)
		list("warning", table.Warnings...)
	}
	return out.String()
}
