// Package cue is a planner for tools: it calls one when the whole question fits one of its patterns.
package cue

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"go.yaml.in/yaml/v3"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
)

// Cue is the ways to ask for one call of a tool.
type Cue struct {
	Tool      string         `yaml:"tool"`
	Arguments map[string]any `yaml:"arguments"`
	// Patterns are regular expressions over the question in lower case, with single spaces, no
	// punctuation but hyphens, and no courtesies. A named group that matches becomes a text argument.
	Patterns map[locale.Language][]string `yaml:"patterns"`
	// Phrases are parts of patterns. From this cue on, {name} stands for one, in a pattern or in another phrase.
	Phrases map[string]string `yaml:"phrases"`
}

// Planner declines, with no reason, a question that fits no cue or whose tool is not offered.
type Planner struct{ patterns func() []pattern }

type pattern struct {
	*regexp.Regexp
	Cue
	language locale.Language
}

// New takes a YAML list of cues, which it reads on first use. It panics then if they are broken: they
// are embedded, and their owner's tests read them.
func New(file []byte) Planner {
	return Planner{sync.OnceValue(func() (all []pattern) {
		var cues []Cue
		if err := yaml.Unmarshal(file, &cues); err != nil {
			panic(fmt.Sprintf("cues: %v", err))
		}
		phrases := map[string]string{}
		for _, c := range cues {
			maps.Copy(phrases, c.Phrases)
			for _, language := range locale.Languages {
				for _, text := range c.Patterns[language] {
					all = append(all, pattern{regexp.MustCompile(`^(?:` + expand(text, phrases) + `)$`), c, language})
				}
			}
		}
		return all
	})}
}

var phraseName = regexp.MustCompile(`\{[a-z]{2,}\}`)

func expand(text string, phrases map[string]string) string {
	return phraseName.ReplaceAllStringFunc(text, func(name string) string {
		phrase, ok := phrases[name[1:len(name)-1]]
		if !ok {
			panic("cues: there is no phrase " + name)
		}
		return "(?:" + expand(phrase, phrases) + ")"
	})
}

// Name is that of the verified planner: a cue is a question that its pack vouches for.
func (Planner) Name() string { return "verified" }

// Decide implements planner.Planner.
func (p Planner) Decide(_ context.Context, r planner.Request) (planner.Decision, error) {
	question := plain(r.Question)
	for _, known := range p.patterns() {
		groups := known.FindStringSubmatch(question)
		if groups == nil || r.Runner.Tools[known.Tool].Run == nil {
			continue
		}
		arguments := map[string]any{}
		maps.Copy(arguments, known.Arguments)
		for i, name := range known.SubexpNames() {
			if name != "" && groups[i] != "" {
				arguments[name] = groups[i]
			}
		}
		encoded, err := json.Marshal(arguments)
		return planner.Decision{Intent: planner.Data, Language: known.language, Plan: plan.OfTool(known.Tool, encoded)}, err
	}
	return planner.Decision{}, nil
}

var courtesies = regexp.MustCompile(`^((please|can you|could you|would you|tolong|mohon|coba) )+|( (please|now|thanks|dong|ya|sekarang))+$`)

var apostrophes = strings.NewReplacer("'", "", "’", "")

func plain(question string) string {
	question = apostrophes.Replace(strings.ToLower(question))
	words := strings.FieldsFunc(question, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' })
	return courtesies.ReplaceAllString(strings.Join(words, " "), "")
}
