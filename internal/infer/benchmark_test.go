package infer_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/infer"
)

const tenMillionLines = `CREATE TABLE export AS SELECT i AS row_id, 'SO-' || i // 4 AS order_id, DATE '2022-01-01' + (i // 10000)::INTEGER AS order_date,
	hash(i // 4) % 20000 AS customer_id, 'Customer ' || hash(i // 4) % 20000 AS customer_name, 'Region ' || i // 4 % 7 AS region,
	'P' || i % 5000 AS sku, 'Thing ' || i % 5000 AS description, 1 + i % 9 AS quantity, (i % 977) / 10 AS unit_price FROM range(10000000) r(i)`

func BenchmarkCatalog(b *testing.B) {
	var manyTables, manyColumns strings.Builder
	for i := range 200 {
		fmt.Fprintf(&manyTables, "CREATE TABLE t%c%c AS SELECT i AS id, 'n' || i AS name, i %% 5 AS taa_id, 'k' || i %% 3 AS kind, i / 3 AS amount FROM range(50) r(i);", 'a'+i/26, 'a'+i%26)
	}
	for i := range 1000 {
		fmt.Fprintf(&manyColumns, ", %s AS field_%d", []string{"i / 3", "i % 7", "'k' || i % 5"}[i%3], i)
	}
	for _, c := range []struct{ name, setup string }{
		{"10M rows", tenMillionLines},
		{"200 tables", manyTables.String()},
		{"1000 columns", "CREATE TABLE wide AS SELECT i AS id" + manyColumns.String() + " FROM range(50) r(i)"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for f := open(b, c.setup); b.Loop(); {
				f.infer()
			}
		})
	}
}

func BenchmarkCacheHit(b *testing.B) {
	f, dir := open(b, shop), b.TempDir()
	load := func() {
		_, err := infer.Cached(b.Context(), f.session, f.dataset, full, dir)
		f.check(err)
	}
	for load(); b.Loop(); {
		load()
	}
}
