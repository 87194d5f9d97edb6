package documents

import (
	"slices"
	"strings"

	"assay/internal/knowledge"
	"assay/internal/knowledge/passage"
	"assay/internal/knowledge/terms"
	"assay/internal/plan"
	"assay/internal/planner"
)

// mostFollowUpWords is how long a question may be and still lean on the last by a word such as "it".
const mostFollowUpWords = 8

// following completes a follow-up to an answer from documents, with what it leaves standing of that question.
func (l *Library) following(r planner.Request, q question) (_ plan.Search, ok bool) {
	last := r.LastPlan()
	if len(last.Steps) == 0 || last.Steps[0].Search == nil || q.wantsRecords {
		return plan.Search{}, false
	}
	opening, points := cues().FollowUp.FindString(r.Question), cues().Pointer.MatchString(q.folded)
	if opening == "" && (!points || len(strings.Fields(q.folded)) > mostFollowUpWords) {
		return plan.Search{}, false
	}
	earlier := last.Steps[0].Search
	var titles []string
	for _, shelf := range l.Shelves {
		for _, d := range shelf.Documents {
			titles = append(titles, q.termsOf(plainName(d.Name))...)
		}
	}
	isName := func(w terms.Word) bool { return w.Name }
	isTitle := func(w terms.Word) bool { return has(titles, w) }
	kept := newWording(earlier.Whole()).words
	switch {
	case points:
		// "Is it paid?" keeps all that was asked.
	case slices.ContainsFunc(q.words, isName):
		// "What about Acme?" asks the same of another name.
		kept = slices.DeleteFunc(kept, isName)
	default:
		// "And the late fee?" asks something else of the same document.
		kept = slices.DeleteFunc(kept, func(w terms.Word) bool { return !isTitle(w) && !w.Name })
	}
	var context []string
	for _, word := range kept {
		if !slices.ContainsFunc(q.words, func(own terms.Word) bool { return own.Terms[0] == word.Terms[0] }) {
			context = append(context, asTyped(earlier.Whole(), word))
		}
	}
	return plan.Search{Question: strings.Trim(r.Question[len(opening):], " ,?"), Context: strings.Join(context, " "),
		Source: earlier.Source}, true
}

// narrowed keeps the hits that have a follow-up's own words, and marks those. The context alone would find the last answer again.
func narrowed(found knowledge.Result, own wording) knowledge.Result {
	if len(own.words) == 0 {
		return found
	}
	var kept []knowledge.Hit
	for _, hit := range found.Hits[:min(len(found.Hits), mostCited)] {
		spans := own.stating(hit, 1)
		if len(spans) == 0 || hit.Confidence < knowledge.Sure {
			continue
		}
		if !slices.ContainsFunc(hit.Answering, func(s passage.Span) bool { return slices.Contains(spans, s) }) {
			hit.Answering = spans[:1]
		}
		kept = append(kept, hit)
	}
	found.Hits, found.Says = kept, len(kept) > 0
	return found
}

// asTyped returns a word with its capitals, which mark it as a name for the next follow-up.
func asTyped(question string, word terms.Word) string {
	for field := range strings.FieldsSeq(question) {
		if slices.Equal(terms.Split(field), []string{word.Text}) {
			return strings.Trim(field, "(),.?")
		}
	}
	return word.Text
}
