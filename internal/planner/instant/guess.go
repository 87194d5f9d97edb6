package instant

import (
	"cmp"
	"strings"

	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/planner/instant/risk"
	"assay/internal/query"
)

// mostRisk is the highest chance of being wrong at which a reading is answered without asking.
const mostRisk = 1.0 / 8

// signsOf describes the best of some candidates.
func signsOf(candidates []candidate) risk.Signs {
	signs := candidates[0].Signs()
	signs["strain"] = candidates[0].strain
	signs.NoteIf(candidates[0].strain < tooClose && len(candidates) == 1, "nothing assumed")
	if len(candidates) > 1 {
		signs["closeness of the next reading"] = worthOffering - (candidates[1].Cost - candidates[0].Cost)
	}
	return signs
}

// doubts reports whether a reading is to be confirmed first. Assay's own wording of it needs no confirming.
func (t turn) doubts(c candidate, signs risk.Signs) bool {
	return (c.Doubtful || risk.Fitted().Of(signs) > mostRisk && !t.Plotted) && !t.confirmed && !strings.EqualFold(t.word(c.Query), t.Question)
}

// guess declines, so that a model may try. Without one, the user is asked whether the reading is right.
func (t turn) guess(best query.Query, others []query.Query) planner.Decision {
	return planner.Decision{Language: t.language, Guessed: true,
		Reason:  locale.M("instant.which_reading", "readings", locale.Or(quote([]string{t.word(best)}))),
		Options: append([]string{yes(t.language) + ": " + t.Question}, t.askable(t.phrase(others), best)...)}
}

// guessOn reads a follow-up to a guess that is not confirmed yet, and asks about the two together.
func (t turn) guessOn() (planner.Decision, bool) {
	pending := pendingGuess(t.Request)
	if pending == "" || t.confirmed {
		return planner.Decision{}, false
	}
	t.words = t.lexer.Scan(pending, t.language, t.context.Previous != nil)
	guessed, _ := t.parse()
	if len(guessed) == 0 {
		return planner.Decision{}, false
	}
	t.words, t.context.Previous = t.lexer.Scan(t.Question, t.words.Language, true), &guessed[0].Query
	edited, _ := t.parse()
	if len(edited) == 0 || !edited[0].Edits {
		return planner.Decision{}, false
	}
	t.language = t.words.Language
	if t.Question = t.word(edited[0].Query); len(t.askable([]string{t.Question}, edited[0].Query)) == 0 {
		return t.decline("ask_in_full"), true
	}
	return t.guess(edited[0].Query, nil), true
}

func yes(l locale.Language) string { return l.Say(locale.M("instant.yes")) }

// pendingGuess returns the question that the last answer asked to have confirmed, or "".
func pendingGuess(r planner.Request) string {
	if last := len(r.Recent) - 1; last >= 0 && len(r.Recent[last].Answer.Options) > 0 {
		question, _ := cutYes(r.Recent[last].Answer.Options[0])
		return question
	}
	return ""
}

// cutYes reports whether a text opens with "yes" in any language, and returns what follows its colon.
func cutYes(text string) (rest string, saysYes bool) {
	reply, rest, _ := strings.Cut(text, ":")
	for _, l := range locale.Languages {
		if strings.EqualFold(strings.TrimRight(reply, ".! "), yes(l)) {
			return strings.TrimSpace(rest), true
		}
	}
	return "", false
}

// cutConfirmation returns the question that a turn says yes to: the one after "Yes:", or else the one that was guessed at last.
func cutConfirmation(r planner.Request) (question string, confirmed bool) {
	rest, saysYes := cutYes(r.Question)
	if question = cmp.Or(rest, pendingGuess(r)); saysYes && question != "" {
		return question, true
	}
	return r.Question, false
}
