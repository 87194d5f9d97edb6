package infer

import (
	"slices"
	"strings"

	"assay/internal/words"
)

// duration returns the unit of a length of time: "days" for DaysLate, but nothing for the bucket days_1_30.
func (c *column) duration() string {
	h := hints()
	if slices.ContainsFunc(c.full, hasDigit) || c.says.has(phrases{"per"}) ||
		c.says.without(phrases{"total", "due", "pay", "paid", "spent", "payment", "shipping"}).ends(h.Money) {
		return ""
	}
	if c.marksAttendance() && c.owner.first(func(other *column) bool { return other != c && other.marksAttendance() }) != nil {
		return "days"
	}
	// Only after such a word is "min" a minute, and "hour" a length.
	if len(c.says) > 1 && c.says[:len(c.says)-1].has(slices.Concat(h.Elapsed, h.Summed)) && h.ShortDuration[c.says.head()] != "" {
		return h.ShortDuration[c.says.head()]
	}
	for _, word := range words.OfName(c.Name) {
		for _, concept := range words.Concepts(word) {
			unit := h.Duration[concept]
			if word == "mins" {
				unit = h.ShortDuration["min"]
			}
			if unit != "" && (strings.HasSuffix(word, "s") || words.LanguageOf(word) == "id" && len(c.says) > 1) {
				return unit
			}
		}
	}
	return ""
}

func (c *column) marksAttendance() bool {
	return len(c.says) == 1 && c.whole && (c.says.is(hints().Days) || mayMean(c.Name, hints().Days...))
}

// isTimeSpent tells hours and minutes that were worked or used, which add up, from the length of something.
func (c *column) isTimeSpent() bool {
	h, unit := hints(), c.duration()
	return (unit == "hours" || unit == "minutes") && !c.says.has(h.Elapsed) && !c.says.without(phrases{"min"}).has(h.Averaged)
}
