package isolation_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"assay/internal/source/lake/laketest"
	"assay/internal/sqltree"
)

// The last tenant keeps its misfiled rows, so it alone is copied.
func TestTenantsAreKeptApartInPlace(t *testing.T) {
	t.Parallel()
	lake, d := writeLake(t), commandLine{t: t, folder: t.TempDir()}
	chosen := []tenant{tenants[3], tenants[5], tenants[0]}
	for _, each := range chosen {
		laketest.Ballast(each.id).Into(t, lake)
	}
	for _, at := range []int{3, 5} {
		for name, rows := range tables(at) {
			laketest.Files{laketest.Part(name, tenants[at].id): fmt.Sprintf(
				"SELECT * FROM (%s) WHERE connection_id = %s", rows, sqltree.QuoteText(tenants[at].id))}.Into(t, lake)
		}
	}
	wantNone(t, examine(t, d, lake, guestsOf(lake, chosen...)))
	if copies, _ := filepath.Glob(filepath.Join(d.home(), "cache", "lake", "*", "*.duckdb")); len(copies) != 1 {
		t.Errorf("the lake has the copies %q", copies)
	}
}
