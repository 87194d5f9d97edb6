package rank

import (
	"bytes"
	"encoding/gob"
	"slices"
)

// Shelf is the inverted index of some documents. Once filled, it is safe for concurrent use.
type Shelf struct {
	// postings name places in passages, in order, and titles name documents.
	postings map[string]*[]Entry
	titles   map[string][]int32
	passages []shelved
	// pages holds the length of each.
	pages     []int32
	documents []shelvedDocument
	length    int
}

type shelved struct{ document, page, length int32 }

type shelvedDocument struct {
	first, passages int
	signs           []byte
}

// NewShelf returns an empty one.
func NewShelf() *Shelf { return &Shelf{postings: map[string]*[]Entry{}, titles: map[string][]int32{}} }

// Len counts the passages.
func (s *Shelf) Len() int { return len(s.passages) }

// Add takes a document's encoded Counts, and the Signs of its passages' vectors, joined, if it has any.
func (s *Shelf) Add(encoded, signs []byte) error {
	var c Counts
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&c); err != nil {
		return err
	}
	document := int32(len(s.documents))
	s.documents = append(s.documents, shelvedDocument{first: len(s.passages), passages: len(c.Passages), signs: signs})
	for _, place := range slices.Compact(slices.Sorted(slices.Values(c.Title))) {
		s.titles[c.Terms[place]] = append(s.titles[c.Terms[place]], document)
	}
	lists := make([]*[]Entry, len(c.Terms))
	for place, term := range c.Terms {
		if s.postings[term] == nil {
			s.postings[term] = new([]Entry)
		}
		lists[place] = s.postings[term]
	}
	for i, p := range c.Passages {
		if i == 0 || p.Page != c.Passages[i-1].Page {
			s.pages = append(s.pages, 0)
		}
		for _, entry := range p.Entries {
			list := lists[entry.place()]
			*list = append(*list, entry.at(len(s.passages)))
		}
		s.pages[len(s.pages)-1] += int32(p.Length)
		s.length += p.Length
		s.passages = append(s.passages, shelved{document, int32(len(s.pages) - 1), int32(p.Length)})
	}
	return nil
}

// Locate returns the document that a passage is in, by the order of adding, and its number there.
func (s *Shelf) Locate(passage int) (document, number int) {
	document = int(s.passages[passage].document)
	return document, passage - s.documents[document].first
}

func (s *Shelf) entries(term string) []Entry {
	if list := s.postings[term]; list != nil {
		return *list
	}
	return nil
}
