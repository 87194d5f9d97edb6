package knowledge

import (
	"strings"

	"assay/internal/knowledge/passage"
	"assay/internal/knowledge/terms"
)

const (
	// pairShare is the most that a score gains when the question's words stand together as they were asked.
	pairShare = 0.1
	// evidenceShare lifts a passage that has the whole question in one sentence or row, however long the rest of it is.
	evidenceShare = 0.5
	// A page's further passages keep this much of their score, so that five hits show more than one place.
	samePageShare = 0.5
)

// wordSet has a bit for each of a question's first 64 words.
type wordSet uint64

func (w wordSet) has(i int) bool { return w>>i&1 == 1 }

// reading is where a passage has the question's words.
type reading struct {
	sentences       []readSentence
	headings, title wordSet
	// pairs are the words that the question's next word follows closely.
	pairs wordSet
}

type readSentence struct {
	passage.Sentence
	// header holds the words of a row's header.
	words, header, pairs wordSet
}

// order weighs the order of words, which the index does not keep, then meaning, and spreads the hits over pages.
func (s *search) order(found []*candidate) []*candidate {
	asked := map[string]wordSet{}
	for i, word := range s.scores.Words {
		for _, term := range word.Terms {
			asked[term] |= 1 << i
		}
	}
	for _, c := range found {
		c.reading = s.read(c.Passage.Passage, asked)
		for i, word := range s.scores.Words {
			if s.scores.InTitle(word, c.place) {
				c.title |= 1 << i
			}
		}
		evidence := s.evidence(c)
		c.Confidence = confidenceOf(evidence)
		c.Score += pairShare*s.pairing(c.pairs) + evidenceShare*evidence
	}
	sortByScore(found)
	fuse(found)
	type page struct {
		source, document string
		number           int
	}
	seen := map[page]bool{}
	for _, c := range found {
		at := page{c.Source, c.Document, c.Page}
		if seen[at] && c.paged {
			c.Score *= samePageShare
		}
		seen[at] = true
	}
	sortByScore(found)
	return found
}

func (s *search) read(p passage.Passage, asked map[string]wordSet) (r reading) {
	text := p.Text()
	sentences := p.Sentences()
	split, leaning := make([][]string, len(sentences)), 0
	for i, sentence := range sentences {
		split[i] = terms.Split(text[sentence.Start:sentence.End])
		leaning += terms.Leaning(split[i])
	}
	// The question's words have their terms in both languages, so either stemmer finds them.
	language := terms.LanguageOf(leaning, terms.English)
	find := func(split []string) (all, pairs wordSet) {
		var last, lastButOne wordSet
		for _, term := range s.stemmer.Terms(split, language) {
			here := asked[term]
			pairs |= (last | lastButOne) & (here >> 1)
			all, last, lastButOne = all|here, here, last
		}
		r.pairs |= pairs
		return all, pairs
	}
	r.headings, _ = find(terms.Split(strings.Join(p.Headings, "\n")))
	for i, sentence := range sentences {
		words, pairs := find(split[i])
		header, _ := find(terms.Split(sentence.Header))
		r.sentences = append(r.sentences, readSentence{sentence, words, header, pairs})
	}
	return r
}

// pairing is the share of the question's neighbouring words that are in a set of pairs, by weight.
func (s *search) pairing(pairs wordSet) float64 {
	var paired, all float64
	for i := 1; i < len(s.scores.Words); i++ {
		weight := min(s.scores.Words[i-1].Weight, s.scores.Words[i].Weight)
		if all += weight; pairs.has(i - 1) {
			paired += weight
		}
	}
	return paired / max(all, 1e-9)
}
