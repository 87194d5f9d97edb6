package rank

import (
	"math"
	"slices"

	"assay/internal/knowledge/terms"
)

const (
	// BM25's usual constants.
	saturation, lengthNorm = 1.2, 0.75
	// Beside a passage's own score come that of its page, and this share of the better passage next to it.
	neighbourShare = 0.4
	// A word of a title counts for every passage of the document, and then tells less about which of them answers.
	titleShare, titledShare = 3, 0.5
	framingShare            = 0.5
)

// Place is a passage on one of the shelves that are searched.
type Place struct{ Shelf, Passage int }

// Word is a word of the question, with what the shelves know of it.
type Word struct {
	terms.Word
	// Known is set if any passage or title has it.
	Known bool
	// Rarity is 1 for a word that no passage has, and near 0 for one that all have.
	Rarity float64
	// Weight is the most that the word adds to a score, but for its repeats.
	Weight float64
}

// Scores are those of every passage, by BM25 over the passage, its headings, its page and its title.
type Scores struct {
	Words   []Word
	shelves []*Shelf
	scores  [][]float32
}

// ByWords takes its statistics from these shelves alone.
func ByWords(shelves []*Shelf, question []terms.Word) *Scores {
	s := &Scores{shelves: shelves}
	var passages, pages, length float64
	for _, shelf := range shelves {
		passages, pages = passages+float64(shelf.Len()), pages+float64(len(shelf.pages))
		length += float64(shelf.length)
	}
	for _, word := range question {
		inPassages, inTitles := frequency(shelves, word)
		weight, share := inverseFrequency(inPassages, passages), 1.0
		if word.Framing {
			share = framingShare
		}
		s.Words = append(s.Words, Word{word, inPassages+inTitles > 0, weight / inverseFrequency(0, passages), weight * share})
	}
	length = max(length, 1)
	for _, shelf := range shelves {
		s.scores = append(s.scores, shelf.score(s.Words, length/passages, length/pages))
	}
	return s
}

func frequency(shelves []*Shelf, word terms.Word) (inPassages, inTitles float64) {
	for _, shelf := range shelves {
		for _, term := range word.Terms {
			inPassages += float64(len(shelf.entries(term)))
			inTitles += float64(len(shelf.titles[term]))
		}
	}
	return inPassages, inTitles
}

func inverseFrequency(having, all float64) float64 {
	having = min(having, all)
	return math.Log(1 + (all-having+0.5)/(having+0.5))
}

func saturate(count, relativeLength float64) float64 {
	return count * (saturation + 1) / (count + saturation*(1-lengthNorm+lengthNorm*relativeLength))
}

func (s *Shelf) score(question []Word, passageLength, pageLength float64) []float32 {
	own, ofPage, ofTitle := make([]float32, s.Len()), make([]float32, len(s.pages)), make([]float32, len(s.documents))
	titled := make([]bool, len(s.documents))
	for _, word := range question {
		for _, term := range word.Terms {
			clear(titled)
			for _, document := range s.titles[term] {
				titled[document] = true
				ofTitle[document] += float32(titleShare * word.Weight)
			}
			entries, onPage := s.entries(term), 0.0
			for j, entry := range entries {
				p, count, weight := s.passages[entry.place()], float64(entry&mostCount), word.Weight
				if entry&inHeadings != 0 {
					count++
				}
				if titled[p.document] {
					weight *= titledShare
				}
				own[entry.place()] += float32(weight * saturate(count, float64(p.length)/passageLength))
				if onPage += count; j+1 == len(entries) || s.passages[entries[j+1].place()].page != p.page {
					ofPage[p.page] += float32(weight * saturate(onPage, float64(s.pages[p.page])/pageLength))
					onPage = 0
				}
			}
		}
	}
	return s.inContext(own, ofPage, ofTitle)
}

// inContext adds to each passage's own score those of its neighbours, its page and its title.
func (s *Shelf) inContext(own, ofPage, ofTitle []float32) []float32 {
	scores := make([]float32, len(own))
	for i, p := range s.passages {
		if own[i] == 0 && ofTitle[p.document] == 0 {
			continue
		}
		var beside float32
		for _, j := range [2]int{i - 1, i + 1} {
			if j >= 0 && j < len(own) && s.passages[j].document == p.document {
				beside = max(beside, own[j])
			}
		}
		scores[i] = own[i] + neighbourShare*beside + ofPage[p.page] + ofTitle[p.document]
	}
	return scores
}

// Of returns a passage's score, which is 0 if neither it nor its title has a word of the question.
func (s *Scores) Of(p Place) float64 { return float64(s.scores[p.Shelf][p.Passage]) }

// Best returns up to count passages that have a score, best first.
func (s *Scores) Best(count int) []Place {
	best := leaders{count: count}
	for shelf, scores := range s.scores {
		for passage, score := range scores {
			if score > 0 {
				best.offer(Place{shelf, passage}, score)
			}
		}
	}
	return best.places
}

// Distance returns how many passages away from p the word is, within reach and the same document: 0 if it is in p
// or its headings, and -1 if it is not that near.
func (s *Scores) Distance(word Word, p Place, reach int) int {
	shelf, nearest := s.shelves[p.Shelf], reach+1
	document := shelf.passages[p.Passage].document
	for _, term := range word.Terms {
		entries := shelf.entries(term)
		next, _ := slices.BinarySearch(entries, Entry(0).at(p.Passage))
		for _, entry := range entries[max(next-1, 0):min(next+1, len(entries))] {
			if shelf.passages[entry.place()].document == document {
				nearest = min(nearest, max(entry.place()-p.Passage, p.Passage-entry.place()))
			}
		}
	}
	if nearest > reach {
		return -1
	}
	return nearest
}

// InTitle reports whether the title of a passage's document has the word.
func (s *Scores) InTitle(word Word, p Place) bool {
	shelf := s.shelves[p.Shelf]
	return slices.ContainsFunc(word.Terms, func(term string) bool {
		_, found := slices.BinarySearch(shelf.titles[term], shelf.passages[p.Passage].document)
		return found
	})
}

// leaders keeps the best that it is offered, and of equals the first.
type leaders struct {
	count  int
	places []Place
	scores []float32
}

func (l *leaders) offer(p Place, score float32) {
	at := len(l.scores)
	for at > 0 && l.scores[at-1] < score {
		at--
	}
	if at < l.count {
		kept := min(len(l.scores), l.count-1)
		l.places, l.scores = slices.Insert(l.places[:kept], at, p), slices.Insert(l.scores[:kept], at, score)
	}
}
