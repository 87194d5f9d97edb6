package eval

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assay/internal/problem"
)

const goodLine = `{"id": "a", "kind": "total", "data": "x.csv", "today": "2024-05-01", "ask": ["q"], "readings": [{"sql": "", "rows": [[1]]}]}`

func TestAMalformedSetNamesTheFileAndTheLine(t *testing.T) {
	t.Parallel()
	other := strings.Replace(goodLine, `"a"`, `"b"`, 1)
	with := func(old, text string) string { return strings.Replace(other, old, text, 1) }
	for line, want := range map[string]string{
		other[:30]:                          "not JSON",
		`[1]`:                               "not a JSON object",
		goodLine:                            "also on line 1",
		with(`"kind"`, `"sort"`):            `"kind"`,
		with(`["q"]`, `"q"`):                `"ask" cannot hold a JSON string`,
		with(`["q"]`, `["q", " "]`):         "no blank one",
		with(`"readings"`, `"reading"`):     `"readings" is missing`,
		with(`2024-05-01`, `May`):           "YYYY-MM-DD",
		with(`"rows"`, `"row"`):             `reading 1 has no "rows"`,
		with(`[[1]]`, `[[]]`):               "no cells",
		with(`[[1]]`, `[[[1]]]`):            "a list or an object",
		with(`"sql": ""`, `"shape": "top"`): `the shape "top"`,
		strings.Repeat("x", maxLineBytes):   "longer than 16 MiB",
		with(`[[1]]`, "["+strings.Repeat("[1],", MaxRows)+"[1]]"): "more than 10000 rows",
	} {
		_, err := readCases("mine.jsonl", strings.NewReader("\ufeff"+goodLine+"\r\n\n"+line+"\n"))
		for _, part := range []string{"mine.jsonl", "line 3", want} {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%.60s: got %v, want %s", line, err, part)
			}
		}
	}
}

func TestDataIsFound(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	at := func(path string) string { return filepath.Join(root, filepath.FromSlash(path)) }
	write := func(path, text string) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(at(path)), 0o700), os.WriteFile(at(path), []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(dataDir, want string) {
		t.Helper()
		set, err := ReadSet(at("sets/more/set.jsonl"), dataDir)
		if err != nil || set.Cases[0].Data != at(want) {
			t.Errorf("got %+v, %v; want %s", set, err, want)
		}
	}
	write("sets/more/set.jsonl", goodLine)
	write("data/x.csv", "")
	expect("", "data/x.csv")
	write("sets/more/x.csv", "")
	expect("", "sets/more/x.csv")
	expect(at("elsewhere"), "elsewhere/x.csv")
}

func FuzzReadCases(f *testing.F) {
	f.Add(goodLine)
	f.Add(`{"id": "a", "kind": "k", "data": "d", "ask": ["q"], "readings": [{"rows": [[null, true, "x"]], "shape": "cells"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		cases, err := readCases("set", strings.NewReader(text))
		if _, explained := errors.AsType[*problem.Error](err); explained == (len(cases) > 0) {
			t.Fatalf("got %d cases and %v", len(cases), err)
		}
		for _, c := range cases {
			for _, reading := range c.Readings {
				if len(reading.Rows) > 0 && !reading.IsMetBy(reading.Rows) {
					t.Fatalf("%+v does not meet itself", reading)
				}
			}
		}
	})
}
