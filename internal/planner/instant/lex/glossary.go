package lex

import (
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/values"
	"assay/internal/words"
)

// glossary files the values of small categories under what they mean in English, whatever their language,
// word order and form: "Ganti Oli" under "oil change".
type glossary map[string][]values.Match

func glossaryOf(s *schema.Schema, index *values.Index) glossary {
	const longest = 4
	g := glossary{}
	senses := func(phrase string) []string {
		return words.Senses(phrase, string(locale.English), string(locale.Indonesian))
	}
	for _, t := range s.Things {
		if t.Metric != nil || !hasFewValues(t) || t.Column.Personal || t.IsParty() || t.Column.Type.IsNumeric() {
			continue
		}
		for _, value := range index.Commonest(t.Table.Name, t.Column.Name, fewCategories) {
			if written := words.OfText(value); len(written) > 0 && len(written) <= longest {
				for _, english := range restate(written, senses) {
					g.add(english, len(written) > 1 || words.LanguageOf(written[0]) != string(locale.English) &&
						len(written[0]) > 3, values.Match{Table: t.Table.Name, Column: t.Column.Name, Value: value, Whole: true})
				}
			}
		}
	}
	return g
}

// add files a value under all its words and, unless one of them denies the rest, under each as a part. Initials have no parts.
func (g glossary) add(english []string, hasParts bool, m values.Match) {
	keys := []string{keyOf(english)}
	if hasParts && len(english) > 1 && !slices.ContainsFunc(english, IsDenial) {
		for _, word := range english {
			keys = append(keys, keyOf([]string{word}))
		}
	}
	for i, key := range keys {
		if m.Whole = i == 0; key != "" && !slices.Contains(g[key], m) {
			g[key] = append(g[key], m)
		}
	}
}

// IsDenial reports whether a word says "not", in any language.
func IsDenial(word string) bool {
	isNot := func(e vocabulary.Entry) bool { return Class(e.Class) == Not }
	return slices.ContainsFunc(locale.Languages, func(l locale.Language) bool {
		return slices.ContainsFunc(vocabulary.Of(l).Keywords[word], isNot)
	})
}

func (g glossary) find(english []string) []values.Match { return slices.Clone(g[keyOf(english)]) }

func keyOf(english []string) string {
	stems := make([]string, len(english))
	for i, word := range english {
		stems[i] = schema.WordOf(word).Stem
	}
	slices.Sort(stems)
	return strings.Join(stems, " ")
}

// restate returns the ways to say some words with any runs of them swapped for what they may mean. The first swaps none.
func restate(said []string, meanings func(phrase string) []string) (all [][]string) {
	const longestRun, most = 3, 40
	if len(said) == 0 {
		return [][]string{nil}
	}
	for run := 1; run <= min(len(said), longestRun); run++ {
		options := meanings(strings.Join(said[:run], " "))
		if run == 1 {
			options = append([]string{said[0]}, options...)
		} else if len(options) == 0 {
			continue
		}
		rests := restate(said[run:], meanings)
		for _, option := range options {
			for _, rest := range rests {
				all = append(all, append(strings.Fields(option), rest...))
			}
		}
	}
	return all[:min(len(all), most)]
}
