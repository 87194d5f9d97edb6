package knowledge

import (
	"cmp"
	"slices"

	"assay/internal/knowledge/passage"
)

const (
	// Sentences answer when they hold this much of what the best one holds.
	answeringShare = 0.75
	mostAnswering  = 3
	// A word counts this much in the heading, label or question that leads to a sentence.
	leadShare = 0.9
	// A word of the title or of a table's header is as true of one sentence or row as of the next.
	sharedShare = 0.1
)

// answering picks the sentences or rows that hold most of the question.
func (s *search) answering(c *candidate) []passage.Span {
	type weighed struct {
		passage.Span
		weight float64
	}
	var all []weighed
	var lead readSentence
	for _, sentence := range c.sentences {
		if sentence.Leads {
			if sentence.Header == "" {
				lead.words, lead.pairs = lead.words|sentence.words, lead.pairs|sentence.pairs
			}
			continue
		}
		shared := c.title | sentence.header
		weight := s.weightOf(sentence.words&^shared) + leadShare*s.weightOf(lead.words&^sentence.words&^shared) +
			sharedShare*s.weightOf((sentence.words|sentence.header)&shared) +
			s.weightOf((sentence.pairs|lead.pairs)&^(c.title&(c.title>>1)))/2
		all, lead = append(all, weighed{sentence.Span, weight}), readSentence{}
	}
	slices.SortStableFunc(all, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	var picked []passage.Span
	for _, sentence := range all[:min(mostAnswering, len(all))] {
		if sentence.weight >= answeringShare*all[0].weight {
			picked = append(picked, sentence.Span)
		}
	}
	slices.SortFunc(picked, func(a, b passage.Span) int { return a.Start - b.Start })
	return picked
}

func (s *search) weightOf(words wordSet) (weight float64) {
	for i, word := range s.scores.Words {
		if words.has(i) {
			weight += importance(word)
		}
	}
	return weight
}
