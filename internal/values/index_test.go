package values_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hbollon/go-edlib"
	"pgregory.net/rapid"

	"assay/internal/values"
	"assay/internal/words"
)

func indexOf(texts ...string) *values.Index {
	var matches []values.Match
	for i, text := range texts {
		matches = append(matches, values.Match{Table: "t", Column: "c", Value: text, Rows: int64(i + 1)})
	}
	return values.Of(matches)
}

// found lists the matches, whole ones after an equals sign.
func found(x *values.Index, phrase string) (texts []string) {
	for _, m := range x.Find(strings.Fields(phrase)) {
		texts = append(texts, map[bool]string{true: "="}[m.Whole]+m.Value)
	}
	return texts
}

func TestFind(t *testing.T) {
	t.Parallel()
	x := indexOf("Chairs", "Office Chair", "Chair Mat", "Flash Card", "Sales Rep", "São Paulo", "O'Brien & Sons", "1-2", "-")
	for phrase, want := range map[string][]string{
		"chair":           {"=Chairs", "Chair Mat", "Office Chair"},
		"office chairs":   {"=Office Chair"},
		"chair office":    nil,
		"flashcards":      {"=Flash Card"},
		"salesrep":        {"=Sales Rep"},
		"SAO":             {"São Paulo"},
		"obrien and sons": {"=O'Brien & Sons"},
		"1 2":             {"=1-2"},
		"12":              nil,
		"":                nil,
		"-":               nil,
	} {
		if got := found(x, phrase); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", phrase, got, want)
		}
	}
}

func TestACutColumnSaysSoAndHidesNoOther(t *testing.T) {
	t.Parallel()
	matches := []values.Match{{Table: "t", Column: "many", Value: "Box", Rows: 1}}
	for i := range 2 * values.MaxMatches {
		matches = append(matches, values.Match{Table: "t", Column: "many", Value: fmt.Sprint("Box ", i), Rows: 9})
	}
	got := values.Of(append(matches, values.Match{Table: "t", Column: "few", Value: "Big Box"})).Find([]string{"box"})
	if len(got) != values.MaxMatches+2 || got[0].Value != "Box" {
		t.Fatalf("got %d matches, the first being %+v", len(got), got[0])
	}
	for _, m := range got {
		if m.Cut != (m.Column == "many") {
			t.Fatalf("got %+v", m)
		}
	}
}

func TestNear(t *testing.T) {
	t.Parallel()
	x := indexOf("Furniture", "Germany", "West", "Best", "USA", "A100X", "Technology")
	for word, want := range map[string][]string{
		"germnay": {"germany"}, "gremnay": nil, "furntiur": {"furniture"}, "Tecnologi": {"technology"},
		"west": {"west", "best"}, "rest": {"best", "west"}, "usb": nil, "a101x": nil, strings.Repeat("a", 99): nil,
	} {
		if got := x.Near(word); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

func TestLookUpsAgreeWithAScan(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`[abé]{1,2}|[abcé]{4,9}`)
		texts := rapid.SliceOfDistinct(rapid.Map(rapid.SliceOfN(word, 1, 4), func(w []string) string { return strings.Join(w, " ") }), rapid.ID).Draw(t, "values")
		phrase := strings.Join(rapid.SliceOfN(word, 1, 3).Draw(t, "phrase"), " ")
		typed := words.Fold(strings.Fields(phrase)[0])
		var matches, near []string
		for _, text := range texts {
			switch folded := words.Fold(text); {
			case strings.ReplaceAll(folded, " ", "") == strings.ReplaceAll(words.Fold(phrase), " ", ""):
				matches = append(matches, "="+text)
			case strings.Contains(" "+folded+" ", " "+words.Fold(phrase)+" "):
				matches = append(matches, text)
			}
			for _, other := range words.OfText(text) {
				if len(typed) >= 4 && edlib.OSADamerauLevenshteinDistance(typed, other) <= 1+len(typed)/8 {
					near = append(near, other)
				}
			}
		}
		x := indexOf(texts...)
		sorted := func(list []string) []string { return slices.Sorted(slices.Values(list)) }
		if got := found(x, phrase); !slices.Equal(sorted(got), sorted(matches)) {
			t.Fatalf("Find gave %q, want %q", got, matches)
		}
		if got := x.Near(typed); !slices.Equal(sorted(got), slices.Compact(sorted(near))) {
			t.Fatalf("Near gave %q, want %q", got, near)
		}
	})
}
