package file_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func sharedData(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("../../../../shared/data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("../shared/data/%s is missing", name)
	}
	return path
}

func TestCSVSpectrumReadsAsPublished(t *testing.T) {
	t.Parallel()
	dir, o := sharedData(t, "csv-spectrum"), options(t)
	cases, err := os.ReadDir(filepath.Join(dir, "csvs"))
	check(t, err)
	for _, c := range cases {
		name := strings.TrimSuffix(c.Name(), ".csv")
		text, err := os.ReadFile(filepath.Join(dir, "json", name+".json"))
		check(t, err)
		var published []map[string]string
		check(t, json.Unmarshal(text, &published))

		dataset := mustOpen(t, o, filepath.Join(dir, "csvs", c.Name()))
		var lines []string
		for _, record := range published {
			var values []string
			for _, column := range dataset.Declared.Tables[0].Columns {
				values = append(values, cmp.Or(record[column.Name], "NULL"))
				delete(record, column.Name)
			}
			if lines = append(lines, strings.Join(values, " | ")); len(record) > 0 {
				t.Errorf("%s lacks the columns of %v", name, record)
			}
		}
		expect(t, query(t, dataset, `FROM "`+name+`"`), strings.Join(lines, "\n"))
	}
}

func TestOverlappingRetailFilesDoNotDoubleADay(t *testing.T) {
	t.Parallel()
	dataset := mustOpen(t, options(t), sharedData(t, "online-retail"))
	if len(dataset.Mounts) != 1 {
		t.Fatalf("%d tables", len(dataset.Mounts))
	}
	expect(t, query(t, dataset, "SELECT count(*), count(*) FILTER (InvoiceDate < '2010-12-02') FROM online_retail_2010_12"), "42481 | 3108")
}
