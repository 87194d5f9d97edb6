package locale

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var slot = regexp.MustCompile(`\{\w+\}`)

func TestLanguagesHaveTheSameKeysAndSlots(t *testing.T) {
	t.Parallel()
	slots := func(template string) []string {
		return slices.Compact(slices.Sorted(slices.Values(slot.FindAllString(strings.ToLower(template), -1))))
	}
	for _, a := range Languages {
		for _, b := range Languages {
			for key, template := range templates[a]() {
				if other, ok := b.lookup(key); !ok {
					t.Errorf("%s lacks %s", b, key)
				} else if !slices.Equal(slots(template), slots(other)) {
					t.Errorf("%s has the slots %v in %s and %v in %s", key, slots(template), a, slots(other), b)
				}
			}
		}
	}
}

func TestSlots(t *testing.T) {
	t.Parallel()
	day := time.Date(2025, 8, 17, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		value  any
		en, id string
	}{
		{"{Value} {value}", "{Value} {value}", "{Value} {value}"},
		{2024, "2024", "2024"},
		{int64(12345), "12,345", "12.345"},
		{1234.5, "1,234.5", "1.234,5"},
		{day, "17 August 2025", "17 Agustus 2025"},
		{struct{ time.Time }{day}, "17 August 2025", "17 Agustus 2025"},
		{[]string{"a", "b"}, "a, b", "a, b"},
		{And([]any{"a", 2, M("cell.blank")}), "a, 2 and (blank)", "a, 2 dan (kosong)"},
		{Or([]string{"a", "b"}), "a or b", "a atau b"},
		{Or([]string{"a"}), "a", "a"},
		{[]Message{M("month.5"), M("month.6")}, "May, June", "Mei, Juni"},
	} {
		// A key with no template stands for itself.
		m := M("{value}", "value", c.value)
		if en, id := English.Say(m), Indonesian.Say(m); en != c.en || id != c.id {
			t.Errorf("%v gave %q and %q, want %q and %q", c.value, en, id, c.en, c.id)
		}
	}
	if got := English.Say(M("{Value}, {value}", "value", "école")); got != "École, école" {
		t.Errorf("a capital slot gave %q", got)
	}
}
