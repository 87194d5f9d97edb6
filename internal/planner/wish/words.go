package wish

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"assay/internal/chart"
	"assay/internal/locale"
)

//go:embed words.yaml
var wordsFile []byte

// phrases are one language's ways to ask for a chart.
type phrases struct {
	language locale.Language
	// mention finds any kind. Most questions have none, and never compile the rest.
	mention *regexp.Regexp
	rest    func() patterns
}

type patterns struct {
	sure, maybe, idle, against *regexp.Regexp
	kinds                      map[chart.Kind]*regexp.Regexp
	and                        string
}

var languages = sync.OnceValue(func() (all []phrases) {
	var file map[locale.Language]struct {
		Kinds                           map[chart.Kind]string
		Sure, Maybe, Alone              []string
		Bare, Any, Filler, Against, And string
	}
	if err := yaml.Unmarshal(wordsFile, &file); err != nil {
		panic(err) // it is embedded, and tested
	}
	for _, l := range locale.Languages {
		w := file[l]
		var kinds []string
		for _, kind := range chart.Kinds {
			kinds = append(kinds, w.Kinds[kind])
		}
		expand := strings.NewReplacer("KIND", "(?:"+strings.Join(kinds, "|")+")", "FILLER",
			"(?:"+strings.Join(strings.Fields(w.Filler), "|")+")")
		compile := func(choices ...string) *regexp.Regexp {
			pattern := regexp.MustCompile(`(?i)(?:^|\b)(?:` + expand.Replace(strings.Join(choices, "|")) + `)(?:\b|$)`)
			pattern.Longest()
			return pattern
		}
		all = append(all, phrases{l, compile("KIND(?:chart|graph|plot)?", w.Any), sync.OnceValue(func() patterns {
			anyChart := `^(?:FILLER,? )*(?:` + w.Any + `)(?:,? FILLER)*\W*$`
			p := patterns{sure: compile(slices.Concat(w.Sure, w.Alone, []string{w.Bare, anyChart})...), maybe: compile(w.Maybe...),
				idle: compile(`^(?:[\pP ]*FILLER\b)*[\pP ]*$`), against: compile(w.Against), and: w.And,
				kinds: map[chart.Kind]*regexp.Regexp{}}
			for kind, words := range w.Kinds {
				p.kinds[kind] = compile("(?:" + words + ")(?:chart|graph|plot)?")
			}
			return p
		})})
	}
	return all
})

// wish is a request for a kind of chart, cut out of a question.
type wish struct {
	// kind is empty when any will do.
	kind     chart.Kind
	language locale.Language
	// rest is the question without it, or empty when nothing else was asked.
	rest   string
	isSure bool
}

var quotation = regexp.MustCompile(`"[^"]+"|“[^”]+”|(?:^|\s)'[^']+'|‘[^’]+’`)

// find returns the longest sure phrase of any language, or else the longest doubtful one.
func find(question string) (found wish, ok bool) {
	unquoted := quotation.ReplaceAllStringFunc(question, func(quoted string) string { return strings.Repeat("_", len(quoted)) })
	mentioned := slices.DeleteFunc(slices.Clone(languages()), func(l phrases) bool { return !l.mention.MatchString(unquoted) })
	longest := 0
	for _, isSure := range []bool{true, false} {
		for _, words := range mentioned {
			p := words.rest()
			at := map[bool]*regexp.Regexp{true: p.sure, false: p.maybe}[isSure].FindStringIndex(unquoted)
			if at == nil || at[1]-at[0] <= longest {
				continue
			}
			longest = at[1] - at[0]
			// The colon of an opening "Yes:" stays with it.
			at[0] = len(question) - len(strings.TrimLeft(question[at[0]:], ":"))
			found = wish{p.kindIn(question[at[0]:at[1]]), words.language, strings.Trim(question[:at[0]]+" "+question[at[1]:], " ,:;"),
				isSure}
			if p.idle.MatchString(found.rest) {
				found.rest = ""
			} else if found.kind == chart.Scatter {
				found.rest = p.against.ReplaceAllString(found.rest, p.and)
			}
		}
		if longest > 0 {
			return found, true
		}
	}
	return found, false
}

// kindIn returns the kind with the longest name in a phrase, so that "stacked bar" is not taken for "bar".
func (p patterns) kindIn(phrase string) (kind chart.Kind) {
	longest := 0
	for _, k := range chart.Kinds {
		if name := p.kinds[k].FindString(phrase); len(name) > longest {
			kind, longest = k, len(name)
		}
	}
	return kind
}
