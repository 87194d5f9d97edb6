package eval

import (
	"encoding/json"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestReadings(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, reading, result string
		met                   bool
	}{
		{"any order", `{"rows": [["a", 1], ["b", 2]]}`, `[[2, "b"], [1, "a"]]`, true},
		{"extra columns", `{"rows": [["a"]]}`, `[["a", 7]]`, true},
		{"an extra row", `{"rows": [["a"]]}`, `[["a"], ["a"]]`, false},
		{"a missing row", `{"rows": [["a"], ["b"]]}`, `[["a"]]`, false},
		{"a foreign row among repeats", `{"rows": [["a"], ["a"]]}`, `[["a"], ["c"]]`, false},
		{"figures under the wrong names", `{"rows": [["a", 1], ["b", 2]]}`, `[["a", 2], ["b", 1]]`, false},
		{"no rows", `{"rows": []}`, `[]`, true},
		{"rounded to cents", `{"rows": [[12.35]]}`, `[[12.3456]]`, true},
		{"a cent off", `{"rows": [[12.35]]}`, `[[12.36]]`, false},
		{"a small number keeps three decimals", `{"rows": [[0.123]]}`, `[[0.124]]`, false},
		{"a millionth of a large number", `{"rows": [[1e9]]}`, `[[1000000900]]`, true},
		{"percent when allowed", `{"rows": [[0.18]], "percent": true}`, `[[18]]`, true},
		{"percent otherwise", `{"rows": [[0.18]]}`, `[[18]]`, false},
		{"a number as text", `{"rows": [["007"]]}`, `[[7]]`, true},
		{"a flag as a number", `{"rows": [[1]]}`, `[[true]]`, true},
		{"null and zero", `{"rows": [[null]]}`, `[[0]]`, true},
		{"null and text", `{"rows": [[null]]}`, `[["none"]]`, false},
		{"case and spacing", `{"rows": [["Große  Straße"]]}`, `[[" GROSSE STRASSE"]]`, true},
		{"a split name", `{"rows": [["Ada King"]]}`, `[["Ada", "King"]]`, true},
		{"a joined name", `{"rows": [["Ada", "King"]]}`, `[["King Ada"]]`, true},
		{"half a name", `{"rows": [["Ada King"]]}`, `[["Ada"]]`, false},
		{"a number inside text", `{"rows": [["12"]]}`, `[["box of 12"]]`, false},
		{"a year and its first day", `{"rows": [[2024]]}`, `[["2024-01-01"]]`, true},
		{"a year and another day", `{"rows": [[2024]]}`, `[["2024-02-01"]]`, false},
		{"a day and its midnight", `{"rows": [["2024-03-05"]]}`, `[["2024-03-05T00:00:00"]]`, true},
		{"a time in two spellings", `{"rows": [["2024-03-05 10:20:30.000"]]}`, `[["2024-03-05T10:20:30"]]`, true},
		{"first of a tie", `{"rows": [["a"], ["b"]], "shape": "first"}`, `[["b"], ["c"]]`, true},
		{"not first", `{"rows": [["a"]], "shape": "first"}`, `[["c"], ["a"]]`, false},
		{"first of nothing", `{"rows": [["a"]], "shape": "first"}`, `[]`, false},
		{"cells in a column", `{"rows": [[1, 2]], "shape": "cells"}`, `[["x", 1], ["y", 2]]`, true},
		{"cells by chance", `{"rows": [[1]], "shape": "cells"}`, `[[1], [2], [3]]`, false},
	} {
		var reading Reading
		var result [][]any
		if json.Unmarshal([]byte(c.reading), &reading) != nil || json.Unmarshal([]byte(c.result), &result) != nil {
			t.Fatalf("%s is not JSON", c.name)
		}
		if got := reading.IsMetBy(result); got != c.met {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestOrderNeverMattersAndEveryFigureDoes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var want [][]any
		for _, n := range rapid.SliceOfNDistinct(rapid.Int64Range(1, 10_000), 1, 20, rapid.ID).Draw(t, "figures") {
			want = append(want, []any{rapid.StringMatching(`[a-e]{1,3}`).Draw(t, "name"), n})
		}
		got := rapid.Permutation(want).Draw(t, "rows")
		for i, row := range got {
			got[i] = []any{float64(row[1].(int64)), row[0]}
		}
		if !(Reading{Rows: want}).IsMetBy(got) {
			t.Fatal("the same rows do not match")
		}
		at := rapid.IntRange(0, len(got)-1).Draw(t, "changed")
		if (Reading{Rows: want}).IsMetBy(slices.Delete(slices.Clone(got), at, at+1)) {
			t.Fatal("a row can be left out")
		}
		got[at][0] = got[at][0].(float64) + 0.5
		if (Reading{Rows: want}).IsMetBy(got) {
			t.Fatal("a figure can be changed")
		}
	})
}
