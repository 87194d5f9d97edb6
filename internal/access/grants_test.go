package access

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// someLimits draws from few enough choices that one value often covers another.
func someLimits(r *rand.Rand) Limits {
	l := Limits{Limited: true, Tables: []string{"a", "b", "c"}[:2+r.IntN(2)], NoDocuments: r.IntN(4) == 0}
	for _, name := range []string{"x", "y"} {
		switch c := (Column{"a", name}); r.IntN(7) {
		case 0:
			l.Hidden = append(l.Hidden, c)
		case 1, 2:
			l.Masked = append(l.Masked, Mask{c, r.IntN(2) == 0})
		case 3:
			l.RowFilters = append(l.RowFilters, RowFilter{"a", name})
		}
	}
	if len(l.Hidden)+len(l.Masked) > 0 {
		l.Columns = map[string][]string{"a": []string{"x", "y", "z"}[:2+r.IntN(2)]}
	}
	return []Limits{{}, l, l, l, l}[r.IntN(5)]
}

// sights spells out what some limits leave.
func sights(l Limits) (all []string) {
	a := Access{Hidden: l.Hidden, Masked: l.Masked}
	for _, name := range []string{"x", "y"} {
		mask, isMasked := a.Masks("a", name)
		for sight, isLeft := range map[string]bool{
			"stars": !a.Hides("a", name), "ends": !a.Hides("a", name) && (!isMasked || mask.LastFour),
			"values": !a.Conceals("a", name),
			"rows":   !slices.Contains(l.RowFilters, RowFilter{"a", name}), "documents": !l.NoDocuments,
			"table c": !l.Limited || slices.Contains(l.Tables, "c"), "later tables": !l.Limited, "column z": !l.IsNew("A", "Z"),
		} {
			if isLeft {
				all = append(all, sight+" "+name)
			}
		}
	}
	return all
}

func TestAccessCoversJustWhatSawNoMore(t *testing.T) {
	t.Parallel()
	r, covered := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		author, reader := someLimits(r).And(someLimits(r)), someLimits(r).And(someLimits(r))
		want := !slices.ContainsFunc(sights(author), func(sight string) bool { return !slices.Contains(sights(reader), sight) })
		reading := Grants{"s": author.Mark("s")}.Reading("s", "t")
		if got := (Grants{"s": reader.Mark("s"), "t": ""}).Cover(reading); got != want {
			t.Fatalf("%+v covering %+v gave %v", reader, author, got)
		} else if got {
			covered++
		}
		if Whole("s").Cover(reading) {
			t.Fatal("a source that is not granted is covered")
		}
	}
	if covered < 100 {
		t.Errorf("only %d were covered", covered)
	}
}
