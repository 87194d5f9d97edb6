package analysis

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/report"
	"assay/internal/store"
)

// MaxCommentaryLength is the most characters of one section's commentary.
const MaxCommentaryLength = 10_000

// outline is the choices that carry from one version to the next.
type outline struct {
	Choices  map[string]report.Choice `json:"choices"`
	Sections []report.Arranged        `json:"sections"`
	// Marks are those of whoever last changed the sections.
	Marks []string `json:"marks,omitempty"`
}

// isClosedTo reports whether there is commentary, which may quote the data, by someone who saw more than the caller.
func (o outline) isClosedTo(a Analysis) bool {
	return slices.ContainsFunc(o.Sections, func(s report.Arranged) bool { return s.Commentary != "" }) &&
		!a.grants.Cover(slices.Concat(a.Sources, o.Marks))
}

func (o outline) readBy(a Analysis) []report.Arranged {
	sections := slices.Clone(o.Sections)
	for i := 0; o.isClosedTo(a) && i < len(sections); i++ {
		sections[i].Commentary = ""
	}
	return sections
}

// Outline is what the next version would hold.
type Outline struct {
	Version  int               `json:"version" doc:"Send it back with a change."`
	Answers  []Candidate       `json:"answers" nullable:"false"`
	Sections []report.Arranged `json:"sections" nullable:"false"`
}

// Candidate is an answer that can go into a report.
type Candidate struct {
	Pick
	Question    string        `json:"question"`
	Text        string        `json:"text"`
	Status      answer.Status `json:"status"`
	Role        report.Role   `json:"role" enum:"asked,profile,supporting"`
	Substantive bool          `json:"substantive"`
	New         bool          `json:"new" doc:"The latest version lacks it."`
}

// Pick is a choice about one answer.
type Pick struct {
	AnswerID string `json:"answer_id"`
	report.Choice
}

// OutlineChange edits an outline.
type OutlineChange struct {
	Version  int               `json:"version" doc:"The version that was read."`
	Answers  []Pick            `json:"answers,omitempty" maxItems:"1000" doc:"Only those to change."`
	Sections []report.Arranged `json:"sections,omitempty" maxItems:"100" doc:"These come in this order, with this commentary."`
}

// Outline lists the answers to choose from, and the sections in their order.
func (s *Service) Outline(ctx context.Context, caller auth.Caller, id string) (Outline, error) {
	a, err := s.Get(ctx, caller, id)
	if err != nil {
		return Outline{}, err
	}
	st, err := s.state(ctx, caller, a)
	o, reported := Outline{a.outlineVersion, []Candidate{}, report.Arrange(a.Goal, a.outline.readBy(a))},
		st.latest.basis.Reported()
	for _, e := range st.entries {
		if !e.Closed {
			o.Answers = append(o.Answers, Candidate{Pick{e.ID, report.Choice{Included: e.Included, For: e.For}}, e.Question, e.Answer.Text,
				e.Answer.Status, e.Role, e.IsSubstantive(), !slices.Contains(reported, e.ID) && e.Included})
		}
	}
	return o, err
}

// Arrange applies a change to the outline, unless another came first.
func (s *Service) Arrange(ctx context.Context, caller auth.Caller, id string, c OutlineChange) (Outline, error) {
	a, err := s.workable(ctx, caller, id)
	if err != nil {
		return Outline{}, err
	}
	current, err := s.Outline(ctx, caller, id)
	if err != nil {
		return Outline{}, err
	} else if c.Version != current.Version {
		return Outline{}, stale(outlineKept)
	}
	choices, err := c.choices(a, current)
	if err != nil {
		return Outline{}, err
	}
	err = s.editOutline(ctx, caller, a.ID, func(tx *sql.Tx, o *outline) (err error) {
		changed, err := store.Changed(ctx, tx, `UPDATE analyses SET outline_version = outline_version + 1
			WHERE organization = $1 AND id = $2 AND outline_version = $3`, caller.Organization, a.ID, c.Version)
		if err != nil || !changed {
			return cmp.Or(err, stale(outlineKept))
		}
		maps.Copy(o.Choices, choices)
		if len(c.Sections) > 0 && o.isClosedTo(a) {
			return refused(problem.Forbidden, outlineKept, "Its commentary was written by someone who sees more of the data.",
				"Ask them to change it, or start an analysis of your own.")
		} else if len(c.Sections) > 0 {
			o.Marks = without(a.grants.Reading(a.Sources...), a.Sources)
			o.Sections, err = c.sections(report.Arrange(a.Goal, o.Sections))
		}
		return err
	})
	if err != nil {
		return Outline{}, err
	}
	return s.Outline(ctx, caller, id)
}

const outlineKept = "The outline was not changed."

func (c OutlineChange) choices(a Analysis, current Outline) (map[string]report.Choice, error) {
	choices := map[string]report.Choice{}
	for _, p := range c.Answers {
		if !slices.ContainsFunc(current.Answers, func(known Candidate) bool { return known.AnswerID == p.AnswerID }) {
			return nil, problem.Missing("answer")
		} else if p.For != "" && !slices.Contains(a.Questions, p.For) {
			return nil, refused(problem.Usage, outlineKept, "An answer is tied to something that is no business question.",
				"Give one of the analysis's questions, or none.")
		}
		choices[p.AnswerID] = p.Choice
	}
	return choices, nil
}

// sections puts those that are named in their new order, within the places that they held between them.
func (c OutlineChange) sections(current []report.Arranged) ([]report.Arranged, error) {
	var places []int
	var named []report.Arranged
	for _, s := range c.Sections {
		at := slices.IndexFunc(current, func(known report.Arranged) bool { return known.ID == s.ID })
		switch text := strings.TrimSpace(store.Text(s.Commentary)); {
		case at < 0 || slices.Contains(places, at):
			return nil, refused(problem.Usage, outlineKept, "A section is unknown, or named twice.", "Use the ids that the outline lists.")
		case utf8.RuneCountInString(text) > MaxCommentaryLength:
			return nil, refused(problem.Usage, outlineKept, fmt.Sprintf("Commentary has at most %d characters.", MaxCommentaryLength),
				"Shorten it.")
		case text != current[at].Commentary:
			current[at].Commentary, current[at].WrittenFor = text, 0
		}
		places, named = append(places, at), append(named, current[at])
	}
	slices.Sort(places)
	for i, at := range places {
		current[at] = named[i]
	}
	return current, nil
}

// editOutline reads and writes the outline in one transaction, which has the analysis to itself.
func (s *Service) editOutline(ctx context.Context, caller auth.Caller, id string, edit func(*sql.Tx, *outline) error) error {
	return s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		if err := s.lock(ctx, tx, caller, id); err != nil {
			return err
		}
		o := outline{Choices: map[string]report.Choice{}}
		err := tx.QueryRowContext(ctx, "SELECT outline FROM analyses WHERE organization = $1 AND id = $2", caller.Organization, id).
			Scan(store.JSON(&o))
		if err == nil {
			err = edit(tx, &o)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, "UPDATE analyses SET outline = $3 WHERE organization = $1 AND id = $2", caller.Organization, id,
				store.JSON(o))
		}
		return err
	})
}
