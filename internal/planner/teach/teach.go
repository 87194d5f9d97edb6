// Package teach asks about the one word that keeps the instant planner from an answer, and remembers the reply.
package teach

import (
	"context"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/planner/instant"
	"assay/internal/planner/instant/lex"
	"assay/internal/values"
)

// Planner is the instant planner of one source, with one member's words. It is safe for concurrent use.
type Planner struct {
	*instant.Planner
	Values   *values.Index
	Glossary Glossary
	// Source is what the words are filed under.
	Source string
}

// Decide takes a reply about a word, or else plans a question.
func (p Planner) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	if reply, ok := p.replyIn(r.Question); ok {
		return p.take(ctx, r, reply)
	}
	d, _, err := p.read(ctx, r)
	return d, err
}

// read also returns the senses that it used. A taught word only fills a gap, so it never hides a name in the data,
// and a question that has no gap costs no look at the store. New words come before those that are stored.
func (p Planner) read(ctx context.Context, r planner.Request, fresh ...Word) (planner.Decision, []lex.Sense, error) {
	d, err := p.Planner.Decide(ctx, r)
	if err != nil || len(d.Unknown) == 0 {
		return d, nil, err
	}
	stored, err := p.Glossary.serving(ctx, p.Source)
	if err != nil {
		return planner.Decision{}, nil, err
	}
	var senses []lex.Sense
	var notes []locale.Message
	asked, used := keyOf(r.Question), map[string]bool{}
	for _, w := range slices.Concat(fresh, stored) {
		key := keyOf(w.Text)
		if used[key] || !strings.Contains(" "+asked+" ", " "+key+" ") || !fills(w.Text, d.Unknown) {
			continue
		}
		if sense, ok := p.senseOf(w); ok {
			used[key], senses, notes = true, append(senses, sense), append(notes, p.tell("teach.read", w))
		}
	}
	if len(senses) == 0 {
		return d, nil, nil
	}
	if d, err = p.Knowing(senses).Decide(ctx, r); d.Intent == planner.Data {
		d.Assumptions = slices.Concat(d.Assumptions, notes)
	}
	return d, senses, err
}

func keyOf(text string) string { return strings.Join(lex.Stems(text), " ") }

// fills reports whether a phrase holds one of the unknown words.
func fills(phrase string, unknown []string) bool {
	gaps := lex.Stems(strings.Join(unknown, " "))
	return slices.ContainsFunc(lex.Stems(phrase), func(stem string) bool { return slices.Contains(gaps, stem) })
}

// tell words a word with its meaning. Each key has a twin for a word that is ignored.
func (p Planner) tell(key string, w Word) locale.Message {
	if w.Meaning.Kind == Nothing {
		key += ".nothing"
	}
	return locale.M(key, "word", w.Text, "meaning", p.label(w.Meaning))
}

// List returns a source's words, newest first. The source's planner, unless it is off, marks those that have lapsed.
func (p *Planner) List(ctx context.Context, g Glossary, source string) ([]Word, error) {
	all, err := g.Of(ctx, source)
	if p == nil {
		return all, err
	}
	for i, w := range all {
		if _, ok := p.senseOf(w); !ok {
			all[i].Status = Lapsed
		}
	}
	return all, err
}
