package instant

import (
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/query"
)

// mostStrain is how much a reading may assume and still be answered. On new data, those past it are wrong about twice as often.
const mostStrain = 1.3

func (t turn) doubts(c candidate) bool {
	return (c.strain > mostStrain || c.Doubtful) && !t.confirmed && !strings.EqualFold(t.word(c.Query), t.Question)
}

// guess declines, so that a model may try. Without one, the user is asked whether the reading is right.
func (t turn) guess(best query.Query, others []query.Query) planner.Decision {
	return planner.Decision{Language: t.language, Guessed: true,
		Reason:  locale.M("instant.which_reading", "readings", locale.Or(quote([]string{t.word(best)}))),
		Options: append([]string{yes(t.language) + ": " + t.Question}, t.askable(t.phrase(others), best)...)}
}

func yes(l locale.Language) string { return l.Say(locale.M("instant.yes")) }

// cutConfirmation returns the question that a turn says yes to: the one after "Yes:", or else the last, if it was guessed at.
func cutConfirmation(r planner.Request) (question string, confirmed bool) {
	reply, rest, _ := strings.Cut(r.Question, ":")
	for _, l := range locale.Languages {
		switch last := len(r.Recent) - 1; {
		case !strings.EqualFold(strings.TrimRight(reply, ".! "), yes(l)):
		case rest != "":
			return strings.TrimSpace(rest), true
		case last >= 0 && slices.Contains(r.Recent[last].Answer.Options, yes(l)+": "+r.Recent[last].Question):
			return r.Recent[last].Question, true
		}
	}
	return r.Question, false
}
