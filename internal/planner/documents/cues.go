package documents

import (
	_ "embed" // for the cues
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed cues.yaml
var cuesFile []byte

// patterns are the cues, compiled.
type patterns struct {
	Kind, InDocuments, InData, Records, Rule, FollowUp, Pointer, Idle *regexp.Regexp
	Listing, Past, Ours, Copula                                       *regexp.Regexp
	// Mixed matches a question as it was typed. Its groups are named as the fields of a mixed are.
	Mixed  *regexp.Regexp
	Scales map[string]int
	Units  map[string]string

	kinds       []*regexp.Regexp
	comparisons map[string]*regexp.Regexp
}

// cues panics on a broken file: it is embedded, and every test reads it.
var cues = sync.OnceValue(func() *patterns {
	var file struct {
		Kinds                                []string
		InDocuments                          string `yaml:"in_documents"`
		InData                               string `yaml:"in_data"`
		FollowUp                             string `yaml:"follow_up"`
		Records, Rule, Pointer, Source, Idle string
		Listing, Past, Ours, Copula          string
		Comparisons, Units                   map[string]string
		Scales                               map[string]int
	}
	if err := yaml.Unmarshal(cuesFile, &file); err != nil {
		panic(err)
	}
	// A folded line of the file leaves a space after its bar.
	group := func(choices ...string) string {
		return "(?:" + strings.ReplaceAll(strings.Join(choices, "|"), "| ", "|") + ")"
	}
	compile := func(before, choices, after string) *regexp.Regexp {
		return regexp.MustCompile("(?i)" + before + group(choices) + after)
	}
	p := &patterns{Scales: file.Scales, Units: file.Units, comparisons: map[string]*regexp.Regexp{},
		Kind: compile(`\b`, group(file.Kinds...), `\b`), InDocuments: compile("^", file.InDocuments, `:\s*`),
		InData: compile("^", file.InData, `:\s*`), Records: compile("^", file.Records, `\b`),
		Rule:    compile(`\b`, file.Rule, `\b`),
		Listing: compile("^", file.Listing, `\b`), Past: compile(`\b`, file.Past, `\b`), Ours: compile(`\b`, file.Ours, `\b`),
		Copula:   compile(`( `, file.Copula, `)+$`),
		FollowUp: compile("^", file.FollowUp, `\b`), Pointer: compile(`\b`, file.Pointer, `\b`),
		Idle: compile("^", file.Idle, "$")}
	for _, kind := range file.Kinds {
		p.kinds = append(p.kinds, compile(`\b`, kind, `\b`))
	}
	for plain, choices := range file.Comparisons {
		p.comparisons[plain] = compile("^", choices, "$")
	}
	// In Indonesian a document's name follows its kind.
	p.Mixed = regexp.MustCompile(`(?i)^(?P<before>.+) (?P<comparison>` + group(slices.Sorted(maps.Values(file.Comparisons))...) +
		`) (?P<naming>(?P<phrase>\S+(?: \S+){0,5}?) ` + group(file.Source) + ` (?P<document>(?:\S+ ){0,5}?` +
		group(file.Kinds...) +
		`))\b(?P<after>.*?)[?. ]*$`)
	return p
})

// kindsIn numbers the kinds of document that a text speaks of.
func (p *patterns) kindsIn(text string) (kinds []int) {
	for i, kind := range p.kinds {
		if kind.MatchString(text) {
			kinds = append(kinds, i)
		}
	}
	return kinds
}

// plainly returns the usual word for a comparison. "Past 30 days" would be read as a period.
func (p *patterns) plainly(comparison string) string {
	for plain, choices := range p.comparisons {
		if choices.MatchString(comparison) {
			return plain
		}
	}
	return comparison
}
