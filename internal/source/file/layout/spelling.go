package layout

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

// unifySpellings respells a label that differs from a commoner one only by letter case, a full stop at its end, the
// encoding of accents or full-width letters. Left apart, its rows would drop out of their group unseen.
func (f *frame) unifySpellings() {
	for _, column := range f.labels {
		if f.fields[column].kind != typing.Word {
			continue
		}
		counts, keys, usual := map[string]int{}, map[string]string{}, map[string]string{}
		for _, e := range f.entries {
			text := e.text(column)
			if counts[text]++; counts[text] == 1 {
				keys[text] = spellingKey(text)
			}
			if common, seen := usual[keys[text]]; !seen || counts[text] > counts[common] {
				usual[keys[text]] = text
			}
		}
		// Free text stays as it is, so that the same row in two files still compares equal.
		const mostCategories = 60
		if len(usual) > mostCategories {
			continue
		}
		noted := false
		for _, e := range f.entries {
			text := e.text(column)
			if common := usual[keys[text]]; common != text && e.role == record {
				if e.Cells[column] = grid.TextCell(common); !noted {
					f.note("Column %s: %s was read as %s.", typing.Quote(f.fields[column].name), typing.Quote(text), typing.Quote(common))
				}
				noted = true
			}
		}
	}
}

// spellingKey leaves alone what may be a code, in which case can matter: very short text, and text with digits or with
// capitals inside its words.
func spellingKey(text string) string {
	const shortest = 3
	bare := strings.TrimSuffix(norm.NFC.String(width.Fold.String(text)), ".")
	if len(bare) < shortest || strings.ContainsAny(bare, "0123456789_/") || innerCapital.MatchString(bare) {
		return text
	}
	return strings.ToLower(bare)
}

var innerCapital = regexp.MustCompile(`\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}`)
