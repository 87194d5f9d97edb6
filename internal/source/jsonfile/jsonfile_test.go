package jsonfile

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/source/grid"
	"assay/internal/source/grid/gridtest"
)

func TestShapes(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"list.json":       {`[{"b": 1, "a": "007"}, null, {"late": true, "b": null}]`, []string{"[] b,a,late", `1 "007" -`, "- - true"}},
		"lines.jsonl":     {"{\"a\": [{\"x\": 1}]}\r\n\r\n{\"a\": []}", []string{"[] a", `"[{\"x\":1}]"`, `"[]"`}},
		"one line.jsonl":  {`{"a": [{"x": 1}]}`, []string{"[] a", `"[{\"x\":1}]"`}},
		"lines.json":      {"{\"a\": [{\"x\": 1}]}\n{\"a\": 2}\n", []string{"[] a", `"[{\"x\":1}]"`, "2"}},
		"one object.json": {`{"a": 1, "tags": ["x", 2]}`, []string{"[] a,tags", `1 "[\"x\",2]"`}},
		"nested.json": {`[{"to": null, "n": 1}, {"to": {"city": "Ely", "geo": {"lat": 1.50}}, "n": {"m": 2}}]`,
			[]string{"[] to_city,to_geo_lat,n,n_m", "- - 1 -", `"Ely" 1.50 - 2`}},
		"same name.json": {`[{"a_b": 1, "a": {"b": 2}}]`, []string{"[] a_b,a_b", "1 2"}},
		"numbers.json": {`[{"a": 12345678901234567891, "b": 1.5e3, "c": -2E-3, "d": 1e999}]`,
			[]string{"[] a,b,c,d", "12345678901234567891 1500 -0.002 #NUM!"}},
		"wrapped.json": {`{"page": 1, "data": {"orders": [{"id": 1}, {"id": 2}]}, "people": [{"name": "Ann"}], "none": []}`,
			[]string{"[data_orders] id", "1", "2", "[people] name", `"Ann"`, `Values outside the lists of records were left out, such as ["page"].`}},
		"marked wrapper.json": {"\uFEFF{\"é\": [null, {\"a\": 1}], \"b\": [ {\"c\": 2}]}", []string{"[é] a", "1", "[b] c", "2"}},
		"mark.json":           {"\uFEFF[{\"a\": \"é\"}]", []string{"[] a", `"é"`}},
		"utf16.json":          {"\xFF\xFE{\x00\"\x00a\x00\"\x00:\x001\x00}\x00", []string{"[] a", "1"}},
	} {
		gridtest.Want(t, Open, gridtest.Write(t, name, []byte(c.text)), c.want...)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	t.Parallel()
	var manyKeys, manyLists strings.Builder
	for i := range maxFields + 1 {
		fmt.Fprintf(&manyKeys, "{\"k%d\": 1}\n", i)
		fmt.Fprintf(&manyLists, `"k%d": [{"a": 1}],`, i)
	}
	for name, c := range map[string]struct{ text, cause string }{
		"empty.json":       {"", "empty"},
		"blank.json":       {" \n", "no records"},
		"no records.json":  {"[]", "no records"},
		"short line.jsonl": {"{\"a\": 1}\n{\"a\": 2\n{\"a\": 3}\n", "starts on line 2 is not valid JSON"},
		"cut line.jsonl":   {"{\"a\": 1}\n\n{\"a\": \"x", "starts on line 3 is cut off"},
		"stray text.jsonl": {"{\"a\": 1}\noops\n{\"a\": 3}", "ine 2 is not valid JSON"},
		"cut list.json":    {"[\n{\"a\": 1},\n{\"a\": 2}\n", "ine 3 is cut off"},
		"cut wrapper.json": {"{\"rows\": [\n{\"a\": 1}]", "Line 2 is cut off"},
		"nan.json":         {"[\n{\"a\": 1},\n{\"a\": NaN}]", "line 3 is not valid JSON"},
		"twice.json":       {`[{"a": 1, "a": 2}]`, "same key twice"},
		"plain.json":       {"[{\"a\": 1},\n2]", "line 2 holds a plain value"},
		"mixed.json":       {"{\"rows\": [2,\n{\"a\": 1}]}", "Line 2 holds a plain value"},
		"deep.json":        {strings.Repeat(`{"a":`, 100_000), "64 levels"},
		"deep list.json":   {`{"a":` + strings.Repeat(`[`, 100_000), "max depth"},
		"keys.jsonl":       {manyKeys.String(), "line 4097 takes the records past the limit"},
		"lists.json":       {"{" + manyLists.String() + `"z": 1}`, "1024 lists"},
	} {
		gridtest.WantProblem(t, Open, gridtest.Write(t, name, []byte(c.text)), c.cause)
	}
}

func survey(text string) (*grid.Book, error) {
	return (&document{path: "a.json", content: strings.NewReader(text), size: int64(len(text))}).survey()
}

func TestEveryValueLandsUnderItsKey(t *testing.T) {
	t.Parallel()
	record := rapid.MapOfN(rapid.StringMatching(`[a-dé"]{1,2}`), rapid.StringN(1, 5, -1), 1, 4)
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(record, 1, 8).Draw(t, "records")
		text, _ := json.Marshal(want)
		if padding := rapid.IntRange(-5000, 5000).Draw(t, "padding"); padding >= 0 {
			text = fmt.Appendf(nil, `{"rows": [%*s%s}`, padding, "", text[1:])
		}
		if _, err := survey(string(text[:rapid.IntRange(0, len(text)-1).Draw(t, "cut")])); err == nil {
			t.Fatal("a cut-off list was read")
		}
		book, err := survey(string(text))
		if err != nil {
			t.Fatal(err)
		}
		var got []map[string]string
		for row, err := range book.Sheets[0].Rows {
			if err != nil {
				t.Fatal(err)
			}
			values := map[string]string{}
			for i, cell := range row {
				if cell.Kind != grid.Empty {
					values[book.Sheets[0].Header[i]] = cell.Text
				}
			}
			got = append(got, values)
		}
		if !slices.EqualFunc(got, want, maps.Equal) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// A file that opens has been checked whole, so its rows cannot fail.
func FuzzJSON(f *testing.F) {
	f.Add(`{"a": [{"b": {"c": [1]}}, {"b": 1e3}], "": null}`)
	f.Add("{\"a\": 1}\n[{\"a\": {}}]")
	f.Fuzz(func(t *testing.T, text string) {
		book, err := survey(text)
		if err != nil {
			return
		}
		for _, sheet := range book.Sheets {
			for row, err := range sheet.Rows {
				if err != nil || len(row) != len(sheet.Header) {
					t.Fatalf("row %v under %q, error %v", row, sheet.Header, err)
				}
			}
		}
	})
}
