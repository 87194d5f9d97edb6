package registry

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestSavingStopsJustPastTheLimit(t *testing.T) {
	t.Parallel()
	const room = 1000
	limit := allowance{room, errors.New("too large")}
	file, err := os.Create(filepath.Join(t.TempDir(), "upload"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := save(file, Incoming{"a.csv", strings.NewReader(strings.Repeat("x", room))}, limit); err != nil {
		t.Errorf("a file of exactly the limit was refused: %v", err)
	}
	long := strings.NewReader(strings.Repeat("x", 10*room))
	_, err = save(file, Incoming{"a.csv", long}, limit)
	if !errors.Is(err, limit.refusal) || long.Len() != 9*room-1 {
		t.Errorf("got %v, with %d bytes unread", err, long.Len())
	}
}

func FuzzFileNames(f *testing.F) {
	for _, name := range []string{"sales.csv", `C:\Users\ana\sales.csv`, "../..", "a\x00\n.csv", "\xff.xlsx", ".csv", " "} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, given string) {
		name, err := fileName(given)
		if err != nil {
			return
		}
		if !utf8.ValidString(name) || strings.ContainsAny(name, `/\`) || strings.ContainsFunc(name, unicode.IsControl) {
			t.Errorf("%q became %q", given, name)
		}
		if _, err := cleanName(nameOfFiles([]string{name, name})); err != nil {
			t.Errorf("%q makes no name for a source: %v", given, err)
		}
	})
}
