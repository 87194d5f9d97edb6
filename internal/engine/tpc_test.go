package engine_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
)

func openGenerated(t *testing.T, generate string) (*engine.Session, *catalog.Catalog) {
	t.Helper()
	data := enginetest.Data(t, generate)
	s := enginetest.Lease(t, full, data, engine.Limits{})
	var tables []string
	for _, m := range data.Mounts {
		tables = append(tables, m.Table)
	}
	return s, catalogOf(t, s, tables...)
}

func TestTPCHGivesThePublishedAnswers(t *testing.T) {
	t.Parallel()
	s, c := openGenerated(t, "CALL dbgen(sf = 0.01)")
	queries := run(t, s, "SELECT query_nr, query, answer FROM tpch_queries() JOIN tpch_answers() USING (query_nr) WHERE scale_factor = 0.01", 0).Rows
	if len(queries) != 22 {
		t.Fatalf("got %d queries", len(queries))
	}
	for _, q := range queries {
		// After the header come cells between bars. A lone NULL is an empty line.
		want := strings.Split(strings.TrimSuffix(q[2].(string), "\n"), "\n")[1:]
		got := guarded(t, s, c, q[1].(string)).Rows
		if len(got) != len(want) {
			t.Errorf("query %d: got %d rows, want %d", q[0], len(got), len(want))
			continue
		}
		for i, row := range want {
			for j, text := range strings.Split(row, "|") {
				if !isPublished(got[i][j], text) {
					t.Errorf("query %d, row %d, column %d: got %v, want %s", q[0], i, j, got[i][j], text)
				}
			}
		}
	}
}

func isPublished(cell any, text string) bool {
	switch v := cell.(type) {
	case nil:
		return text == ""
	case float64:
		want, err := strconv.ParseFloat(text, 64)
		return err == nil && math.Abs(v-want) <= 1e-12*math.Abs(want)
	case time.Time:
		return v.Format(time.DateOnly) == text
	}
	return fmt.Sprint(cell) == text
}

func TestTPCDSPassesTheGuard(t *testing.T) {
	t.Parallel()
	s, c := openGenerated(t, "CALL dsdgen(sf = 0)")
	queries := run(t, s, "SELECT query FROM tpcds_queries()", 0).Rows
	if len(queries) != 99 {
		t.Fatalf("got %d queries", len(queries))
	}
	for _, q := range queries {
		guarded(t, s, c, q[0].(string))
	}
}
