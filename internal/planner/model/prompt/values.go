package prompt

import (
	"strings"

	"assay/internal/planner/model/mask"
	"assay/internal/values"
)

// Mentions says where the values that some phrases name are stored, in about so many tokens.
func Mentions(v *mask.Vault, mentions []mask.Mention, tokens int) string {
	var lines []string
	for _, mention := range mentions {
		verb := " is part of "
		if mention.Matches[0].Whole {
			verb = " matches "
		}
		lines = append(lines, Quote(mention.Phrase, longestCell)+verb+Places(v, mention.Matches))
	}
	return strings.Join(fitting(lines, tokens), "\n")
}

// Places lists the first few matches, column by column.
func Places(v *mask.Vault, matches []values.Match) string {
	const mostPlaces, mostValues = 4, 5
	var places []string
	shown := map[string][]string{}
	for _, m := range matches {
		place := name(m.Table) + "." + name(m.Column)
		if shown[place] == nil && len(places) < mostPlaces {
			places, shown[place] = append(places, place), []string{place}
		}
		switch listed := len(shown[place]) - 1; {
		case listed == mostValues:
			shown[place] = append(shown[place], "and more")
		case listed >= 0 && listed < mostValues:
			value, isReference := v.Match(m)
			if !isReference {
				value = Quote(value, longestCell)
			}
			shown[place] = append(shown[place], value)
		}
	}
	for i, place := range places {
		places[i] = strings.Join(shown[place], " ")
	}
	return strings.Join(places, "; ")
}
