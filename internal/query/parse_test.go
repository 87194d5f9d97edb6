package query_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/query/querytest"
)

func TestFieldsSurviveJSON(t *testing.T) {
	t.Parallel()
	name := rapid.StringOfN(rapid.RuneFrom([]rune(`aZ9_ ."é{}`)), 1, 5, -1)
	rapid.Check(t, func(t *rapid.T) {
		want := query.Field{Table: name.Draw(t, "table"), Column: name.Draw(t, "column")}
		want.Via = append(want.Via, rapid.SliceOfN(name, 0, 2).Draw(t, "via")...)
		text, err := json.Marshal(want)
		must(t, err)
		var got query.Field
		must(t, json.Unmarshal(text, &got))
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s read as %#v", text, got)
		}
	})
}

func TestParseKeepsValuesAsTyped(t *testing.T) {
	t.Parallel()
	q, err := query.Parse([]byte("filters: [{field: Order ID, op: is, values: [00123, 9007199254740993, 2024-01-31, no, true]}]"))
	must(t, err)
	got, _ := json.Marshal(q)
	const want = `{"filters":[{"field":"\"Order ID\"","op":"is","values":["00123",9007199254740993,"2024-01-31","no",true]}]}`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestParseLimits(t *testing.T) {
	t.Parallel()
	for want, text := range map[string]string{
		"larger than 1 MB":       strings.Repeat(" ", query.MaxBytes+1),
		"more than 16 deep":      strings.Repeat(`{"from":`, 17) + "{}" + strings.Repeat("}", 17),
		"max depth":              strings.Repeat("[", 100_000),
		"more than 2000":         `{"measures":[{}` + strings.Repeat(",{}", 2000) + "]}",
		"more than 10000 values": `{"filters":[{"values":[1` + strings.Repeat(",1", 10000) + "]}]}",
		"more than one document": "limit: 1\n---\nlimit: 2",
		"it is empty":            "",
	} {
		if _, err := query.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// FuzzQuery requires that any text is refused with a reason, or becomes SQL that the engine can bind.
func FuzzQuery(f *testing.F) {
	paths, err := filepath.Glob("suite/testdata/shop/*")
	must(f, err)
	for _, path := range paths {
		cases, err := os.ReadFile(path)
		must(f, err)
		for _, match := range regexp.MustCompile(`(?ms)^query[^\n]*\n(.*?)^----`).FindAllSubmatch(cases, -1) {
			f.Add(match[1])
		}
	}
	scope, db := querytest.Shop(f), querytest.OpenDuckDB(f, querytest.ShopSQL)
	f.Fuzz(func(t *testing.T, text []byte) {
		q, err := query.Parse(text)
		var compiled *query.Compiled
		if err == nil {
			compiled, err = query.Compile(t.Context(), q, scope, query.DuckDB)
		}
		if _, explained := errors.AsType[*problem.Error](err); explained {
			return
		}
		must(t, err)
		querytest.CheckResolve(t.Context(), t, q, scope)
		prepared, err := db.PrepareContext(t.Context(), compiled.SQL)
		must(t, err)
		must(t, prepared.Close())
	})
}
