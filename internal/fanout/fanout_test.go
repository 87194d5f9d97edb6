package fanout_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/fanout"
	"assay/internal/plan/plantest"
	"assay/internal/query"
	"assay/internal/table"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	os.Exit(m.Run())
}

func lines(t *testing.T, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(strings.Split(strings.TrimSpace(string(data)), "\n"), func(line string) bool {
		return strings.HasPrefix(line, "--")
	})
}

func customerIDs(ids ...int64) table.Table {
	result := table.Table{Columns: []table.Column{{Name: "customer_id", Type: table.Integer}}, TotalRows: int64(len(ids))}
	for _, id := range ids {
		result.Rows = append(result.Rows, []any{id})
	}
	return result
}

// check runs a statement, as a caller must, and then checks it.
func check(t *testing.T, session *engine.Session, c *catalog.Catalog, statement string) *fanout.Finding {
	t.Helper()
	g := engine.Guarded{SQL: statement, Catalog: c, Inputs: map[string]table.Table{"once": customerIDs(1, 2), "twice": customerIDs(1, 1)}}
	if _, _, err := session.RunGuarded(t.Context(), g); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
	finding, err := fanout.Check(t.Context(), session, g)
	if err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
	return finding
}

func TestSoundStatementsPass(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	for _, statement := range lines(t, "testdata/sound.sql") {
		if finding := check(t, shop.Session, shop.Scope.Catalog, statement); finding != nil {
			t.Errorf("%s: %+v", statement, *finding)
		}
	}
}

func TestRepeatsAreFound(t *testing.T) {
	t.Parallel()
	shop := plantest.Shop(t)
	for _, line := range lines(t, "testdata/repeating.sql") {
		fields := strings.SplitN(line, " | ", 4)
		want := fanout.Finding{Aggregate: fields[0], Repeated: fields[1], By: fields[2]}
		if got := check(t, shop.Session, shop.Scope.Catalog, fields[3]); got == nil || *got != want {
			t.Errorf("%s: got %#v, want %#v", fields[3], got, want)
		} else if !strings.Contains(got.String(), want.Aggregate+" counts rows of "+want.Repeated) {
			t.Errorf("the message is %q", got)
		}
	}
}

func TestDoublingCTEsAreRefused(t *testing.T) {
	t.Parallel()
	statement := "WITH c0 AS (SELECT 1 x)"
	for i := 1; i < 40; i++ {
		statement += fmt.Sprintf(", c%d AS (SELECT a.x FROM c%d a, c%[2]d b)", i, i-1)
	}
	if _, err := fanout.Check(t.Context(), nil, engine.Guarded{SQL: statement + " FROM c39", Catalog: &catalog.Catalog{}}); err == nil {
		t.Error("got no error")
	}
}

func TestCancellingIsNoVerdict(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fanout.Check(ctx, nil, engine.Guarded{SQL: "SELECT 1"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func run(t testing.TB, session *engine.Session, statement string) [][]any {
	t.Helper()
	result, err := session.Run(t.Context(), query.Statement{SQL: statement}, 0)
	if err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
	return result.Rows
}

// open makes a source whose catalog knows its columns and the given keys.
func open(t *testing.T, setup string, keys map[string]string) (*engine.Session, *catalog.Catalog) {
	t.Helper()
	data, c := enginetest.Data(t, setup), &catalog.Catalog{Source: enginetest.Source}
	for _, mount := range data.Mounts {
		known := &catalog.Table{Name: mount.Table, Key: strings.Fields(keys[mount.Table])}
		for _, column := range mount.Columns {
			known.Columns = append(known.Columns, &catalog.Column{Name: column.Name})
		}
		c.Tables = append(c.Tables, known)
	}
	return enginetest.Lease(t, access.Full("test", enginetest.Source), data, engine.Limits{}), c
}

// The keys alone must settle these, so the check gets no session to probe.
func TestTPCHPasses(t *testing.T) {
	t.Parallel()
	session, c := open(t, "CALL dbgen(sf = 0)", map[string]string{
		"customer": "c_custkey", "lineitem": "l_orderkey l_linenumber", "nation": "n_nationkey", "orders": "o_orderkey",
		"part": "p_partkey", "partsupp": "ps_partkey ps_suppkey", "region": "r_regionkey", "supplier": "s_suppkey",
	})
	queries := run(t, session, "SELECT query_nr, query FROM tpch_queries()")
	if len(queries) != 22 {
		t.Fatalf("got %d queries", len(queries))
	}
	for _, q := range queries {
		if finding, err := fanout.Check(t.Context(), nil, engine.Guarded{SQL: q[1].(string), Catalog: c}); finding != nil || err != nil {
			t.Errorf("query %d: %v, %v", q[0], finding, err)
		}
	}
}
