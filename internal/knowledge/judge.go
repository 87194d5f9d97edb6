package knowledge

import (
	"math"
	"regexp"
	"slices"

	"assay/internal/knowledge/rank"
	"assay/internal/knowledge/terms"
)

const (
	// judged is how many of the best passages may show that the documents say.
	judged = 5
	// The evidence at which the confidence is one half, and how steeply it rises there.
	enough, steepness = 0.6, 10
	// A tally needs this much of the question in one sentence or row with a figure.
	enoughForTally = 0.85
	// A passage with no number keeps this much of its evidence, when one is asked for.
	withoutFigure            = 0.7
	keptPhrase, brokenPhrase = 0.1, 0.1
)

// What a word counts for by where it is: elsewhere in the passage than its best sentence, in the next passage, or
// in the one after.
var nearby = [...]float64{0.8, 0.4, 0.2}

var figure = regexp.MustCompile(`(?i)\d|\b(one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty|sixty|` +
	`ninety|half|hundred|thousand|million|free|unlimited|` +
	`satu|dua|tiga|empat|lima|enam|tujuh|delapan|sembilan|sepuluh|setengah|gratis)\b`)

// judge returns the confidence that one of the best passages answers, and puts the first that does in front.
func judge(found []*candidate) (confidence float64) {
	best := found[:min(judged, len(found))]
	for _, c := range best {
		confidence = max(confidence, c.Confidence)
	}
	for i := slices.IndexFunc(best, func(c *candidate) bool { return c.Confidence >= Sure }); i > 0; i-- {
		best[i-1], best[i] = best[i], best[i-1]
	}
	return confidence
}

func confidenceOf(evidence float64) float64 { return 1 / (1 + math.Exp(steepness*(enough-evidence))) }

// evidence is about 1 for a passage that has all that was asked in one sentence, and 0 for one that has none of it.
func (s *search) evidence(c *candidate) (best float64) {
	text, asked := c.Text(), s.weightOf(^wordSet(0))
	if asked == 0 {
		return 0
	}
	elsewhere := make([]float64, len(s.scores.Words))
	for i, word := range s.scores.Words {
		if distance := s.scores.Distance(word, c.place, len(nearby)-1); distance >= 0 {
			elsewhere[i] = nearby[distance]
		}
	}
	for _, sentence := range c.sentences {
		together := sentence.words | sentence.header | c.headings | c.title
		held, telling := s.weightOf(together), false
		for i, word := range s.scores.Words {
			if !together.has(i) {
				held += importance(word) * elsewhere[i]
			}
			telling = telling || (together.has(i) || elsewhere[i] > 0) && !word.Everyday && !word.Framing
		}
		// Many words in one place are less likely to be chance than few.
		evidence := held/asked + 0.05*min(held-1.5, 3) + s.phrasing(c)
		states := s.weightOf(together) >= enoughForTally*asked && figure.MatchString(text[sentence.Start:sentence.End])
		if s.intent == terms.Tally && !states || !telling && held < 0.5 {
			evidence /= 2
		}
		best = max(best, evidence)
	}
	if s.intent == terms.Quantity && !figure.MatchString(text) {
		return best * withoutFigure
	}
	return best
}

// phrasing rewards a passage that has a phrase of the question, and doubts one that has its words only apart:
// a text with "share" and "price" need not give a share price.
func (s *search) phrasing(c *candidate) float64 {
	var kept, broken float64
	for i, word := range s.scores.Words {
		if !word.Joined || c.title.has(i) || c.title.has(i-1) || !word.Known || !s.scores.Words[i-1].Known {
			continue
		}
		if weight := importance(s.scores.Words[i-1]) + importance(word); c.pairs.has(i - 1) {
			kept += weight
		} else {
			broken += weight
		}
	}
	return (keptPhrase*min(kept, 2) - brokenPhrase*broken) / max(s.weightOf(^c.title), 1)
}

// importance is how much it matters that a passage has a word.
func importance(word rank.Word) float64 {
	const least, ofEveryday, ofFraming, ofUnknownName = 0.15, 0.35, 0.05, 3
	switch {
	case word.Framing:
		return ofFraming
	case word.Everyday:
		return min(least+word.Rarity, ofEveryday)
	case word.Name && !word.Known:
		return ofUnknownName
	}
	return least + word.Rarity
}

func (s *search) unknown() []string {
	var unknown []string
	for _, word := range s.scores.Words {
		if !word.Known && !word.Framing && !word.Everyday {
			unknown = append(unknown, word.Text)
		}
	}
	return unknown
}
