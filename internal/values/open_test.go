package values_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/query"
	"assay/internal/table"
	"assay/internal/values"
)

func people(t testing.TB, rows string) (*engine.Session, query.Scope) {
	t.Helper()
	s, full := enginetest.Open(t, "CREATE TABLE people AS SELECT * FROM "+rows+" v(name, region, notes, pay)")
	return s, query.Scope{Access: full, Catalog: &catalog.Catalog{Source: enginetest.Source, Tables: []*catalog.Table{{Name: "people", Columns: []*catalog.Column{
		{Name: "name", Type: table.Text, Role: catalog.Label},
		{Name: "region", Type: table.Text, Role: catalog.Category},
		{Name: "notes", Type: table.Text, Role: catalog.Label},
		{Name: "pay", Type: table.Integer, Role: catalog.Measure},
	}}}}}
}

const threePeople = `(VALUES ('Ana Lim', 'West', repeat('talk ', 30), 5), ('Ben Roy', 'West', NULL, 5), ('Cy Lim', 'East', NULL, 7))`

func open(t testing.TB, s *engine.Session, scope query.Scope, version, dir string) *values.Index {
	t.Helper()
	x, err := values.Open(t.Context(), s, scope, version, dir)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestOpenIndexesWhatPeopleType(t *testing.T) {
	t.Parallel()
	s, scope := people(t, threePeople)
	x := open(t, s, scope, "1", t.TempDir())
	if got, want := x.Find([]string{"west"}), []values.Match{{Table: "people", Column: "region", Value: "West", Rows: 2, Whole: true}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := slices.Concat(found(x, "talk"), found(x, "5")); got != nil {
		t.Errorf("notes and measures are indexed: %q", got)
	}
	if !x.Complete("people", "name") || x.Complete("people", "notes") || x.Complete("people", "pay") {
		t.Error("only names and regions are complete")
	}
}

func TestOpenObeysAccessWithASharedCache(t *testing.T) {
	t.Parallel()
	s, scope := people(t, threePeople)
	dir := t.TempDir()
	open(t, s, scope, "1", dir)

	scope.Access.RowFilters = []access.RowFilter{{Table: "people", Condition: "region = 'East'"}}
	scope.Access.Hidden = []access.Column{{Table: "people", Name: "region"}}
	x := open(t, s, scope, "1", dir)
	if got := slices.Concat(found(x, "lim"), found(x, "east"), x.Near("wast")); !slices.Equal(got, []string{"Cy Lim"}) {
		t.Errorf("got %q", got)
	}
	scope.Access = access.Access{}
	if _, err := values.Open(t.Context(), s, scope, "1", dir); err == nil {
		t.Error("the zero access opened an index")
	}
}

func TestTheCacheServesOneVersionAndHealsItself(t *testing.T) {
	t.Parallel()
	s, scope := people(t, threePeople)
	dir := t.TempDir()
	open(t, s, scope, "1", dir)
	open(t, s, scope, "2", dir)
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	if len(files) != 1 {
		t.Fatalf("the cache holds %q", files)
	}
	if err := os.Truncate(files[0], 40); err != nil {
		t.Fatal(err)
	}
	open(t, s, scope, "2", dir)

	// From here on, only the cache can answer.
	s.Release()
	if x := open(t, s, scope, "2", dir); len(found(x, "lim")) != 2 || len(x.Near("wast")) != 2 || !x.Complete("people", "region") {
		t.Errorf("the cached index found %q", found(x, "lim"))
	}
	if _, err := values.Open(t.Context(), s, scope, "3", dir); err == nil {
		t.Error("new data was served the old index")
	}
}

func BenchmarkMillionValues(b *testing.B) {
	s, scope := people(b, `(SELECT translate(hash(i % 5000) % 10000000 || ' ' || hash(i) % 10000000000, '0123456789', 'aeioubdklm'), 'West', NULL::VARCHAR, 1 FROM range(1000000) r(i))`)
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			open(b, s, scope, "1", b.TempDir())
		}
	})
	dir := b.TempDir()
	x := open(b, s, scope, "1", dir)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			x = open(b, s, scope, "1", dir)
		}
	})
	b.Run("find", func(b *testing.B) {
		for b.Loop() {
			x.Find([]string{"west"})
		}
	})
	b.Run("near", func(b *testing.B) {
		for b.Loop() {
			x.Near("baltimore")
		}
	})
}

func TestManyCommentsAreLeftOut(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		notes                   string
		distinct                int64
		personal, names, isKept bool
	}{
		"many sentences":  {notes: "call them back", distinct: 200_000},
		"few sentences":   {notes: "call them back", distinct: 50_000, isKept: true},
		"many short ones": {notes: "call back", distinct: 200_000, isKept: true},
		"personal":        {notes: "call them back", distinct: 200_000, personal: true, isKept: true},
		"names of things": {notes: "call them back", distinct: 200_000, names: true, isKept: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, scope := people(t, "(VALUES ('Ana', 'West', '"+c.notes+"', 5))")
			notes := scope.Catalog.Tables[0].Column("notes")
			if notes.Stats.Distinct, notes.Personal = c.distinct, c.personal; c.names {
				scope.Catalog.Entities = []catalog.Entity{{Name: "task", Table: "people", Label: []string{"notes"}}}
			}
			x := open(t, s, scope, "1", t.TempDir())
			if isFound := found(x, "call") != nil; isFound != c.isKept || x.Complete("people", "notes") != c.isKept {
				t.Errorf("found: %v, complete: %v", isFound, x.Complete("people", "notes"))
			}
		})
	}
}

func TestLongListsOfIDsAreIndexedOnlyWhereTheyFindSomething(t *testing.T) {
	t.Parallel()
	s, full := enginetest.Open(t, "CREATE TABLE orders AS SELECT 'SO-1' AS id; CREATE TABLE lines AS FROM orders")
	for name, c := range map[string]struct {
		inOrders, inLines int64
		personal          bool
		want              []string
	}{
		"few":                   {inOrders: 50_000, inLines: 50_000, want: []string{"orders", "lines"}},
		"many, and linked":      {inOrders: 200_000, inLines: 200_000, want: []string{"orders"}},
		"linked to a few":       {inOrders: 50_000, inLines: 200_000, want: []string{"orders", "lines"}},
		"far too many":          {inOrders: 3_000_000, inLines: 3_000_000},
		"too many and personal": {inOrders: 3_000_000, inLines: 3_000_000, personal: true, want: []string{"orders", "lines"}},
	} {
		ids := func(name string, distinct int64) *catalog.Table {
			return &catalog.Table{Name: name, Rows: distinct, Columns: []*catalog.Column{
				{Name: "id", Type: table.Text, Role: catalog.Key, Personal: c.personal, Stats: catalog.Stats{Distinct: distinct}}}}
		}
		x := open(t, s, query.Scope{Access: full, Catalog: &catalog.Catalog{Source: enginetest.Source,
			Tables: []*catalog.Table{ids("orders", c.inOrders), ids("lines", c.inLines)},
			Links:  []catalog.Link{{From: "lines", FromColumns: []string{"id"}, To: "orders", ToColumns: []string{"id"}}}}}, "1", t.TempDir())
		for _, table := range []string{"orders", "lines"} {
			if want := slices.Contains(c.want, table); x.Holds(table, "id", "SO-1") != want || x.Complete(table, "id") != want {
				t.Errorf("%s: %s should be indexed: %v", name, table, want)
			}
		}
	}
}

func TestACallerCannotChangeWhatTheNextOneFinds(t *testing.T) {
	t.Parallel()
	x := indexOf("Acme Tools", "Acme Parts")
	for range 3 {
		matches := x.Find([]string{"acme"})
		if len(matches) != 2 || matches[0].Value == "" {
			t.Fatalf("got %+v", matches)
		}
		clear(matches)
	}
}
