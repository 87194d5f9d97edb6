package knowledge

import (
	"math"
	"regexp"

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
)

// What a word counts for by where it is: elsewhere in the passage than its best sentence, in the next passage, or
// in the one after.
var nearby = [...]float64{0.8, 0.4, 0.2}

var figure = regexp.MustCompile(`(?i)\d|\b(one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty|sixty|ninety|half|` +
	`hundred|thousand|million|free|unlimited|satu|dua|tiga|empat|lima|enam|tujuh|delapan|sembilan|sepuluh|setengah|gratis)\b`)

// judge returns the confidence that one of the best passages answers.
func judge(found []*candidate) (confidence float64) {
	for _, c := range found[:min(judged, len(found))] {
		confidence = max(confidence, 1/(1+math.Exp(steepness*(enough-c.evidence))))
	}
	return confidence
}

// evidence is about 1 for a passage that has all that was asked in one sentence, and 0 for one that has none of it.
func (s *search) evidence(c *candidate) (best float64) {
	text := c.Text()
	lacksFigure := s.intent == terms.Quantity && !figure.MatchString(text)
	distances := make([]int, len(s.scores.Words))
	for i, word := range s.scores.Words {
		distances[i] = s.scores.Distance(word, c.place, len(nearby)-1)
	}
	for _, sentence := range c.sentences {
		var asked, held, together, telling float64
		for i, word := range s.scores.Words {
			weight, credit := importance(word), 0.0
			if (sentence.words | sentence.header | c.headings | c.title).has(i) {
				credit, together = 1, together+weight
			} else if distances[i] >= 0 {
				credit = nearby[distances[i]]
			}
			if asked, held = asked+weight, held+weight*credit; !word.Everyday && !word.Framing {
				telling += credit
			}
		}
		if asked == 0 {
			return 0
		}
		// Many words in one place are less likely to be chance than few.
		evidence := held/asked + 0.05*min(held-1.5, 3)
		switch {
		case s.intent == terms.Tally && (together/asked < enoughForTally || !figure.MatchString(text[sentence.Start:sentence.End])):
			evidence /= 2
		case lacksFigure, telling == 0 && held < 0.5:
			evidence *= 0.7
		}
		best = max(best, evidence)
	}
	return best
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
