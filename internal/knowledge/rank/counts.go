// Package rank scores passages against a question, in memory.
package rank

import (
	"bytes"
	"encoding/gob"

	"assay/internal/knowledge/terms"
)

// Text is a passage to count the words of.
type Text struct {
	Page           int
	Headings, Body string
}

// Counts are the words of one document. They are what is stored, so that loading an index stems nothing.
type Counts struct {
	Terms []string
	// Title holds places in Terms.
	Title    []uint32
	Passages []PassageCounts
}

// PassageCounts are the words of one passage.
type PassageCounts struct {
	Page, Length int
	// Entries name places in Terms.
	Entries []Entry
}

// Entry packs a place in a list, whether a term is in the headings, and how often it is in the body.
type Entry uint32

const (
	inHeadings Entry = 1 << 7
	mostCount        = inHeadings - 1
	placeShift       = 8
)

func (e Entry) place() int { return int(e >> placeShift) }

func (e Entry) at(place int) Entry { return Entry(place)<<placeShift | e&(inHeadings|mostCount) }

// Count stems each passage in its own language, which is the document's where it is too short to tell.
func Count(title string, texts []Text) *Counts {
	bodies := make([][]string, len(texts))
	var leaning int
	for i, text := range texts {
		bodies[i] = terms.Split(text.Body)
		leaning += terms.Leaning(bodies[i])
	}
	c, stemmer, places := &Counts{}, terms.NewStemmer(), map[string]int{}
	placeOf := func(term string) int {
		if _, ok := places[term]; !ok {
			places[term], c.Terms = len(c.Terms), append(c.Terms, term)
		}
		return places[term]
	}
	usual, slots := terms.LanguageOf(leaning, terms.English), map[int]int{}
	for _, term := range stemmer.Terms(terms.Split(title), usual) {
		c.Title = append(c.Title, uint32(placeOf(term)))
	}
	for i, text := range texts {
		language := terms.LanguageOf(terms.Leaning(bodies[i]), usual)
		body := stemmer.Terms(bodies[i], language)
		counted := PassageCounts{Page: text.Page, Length: len(body)}
		clear(slots)
		for j, term := range append(body, stemmer.Terms(terms.Split(text.Headings), language)...) {
			place := placeOf(term)
			if _, ok := slots[place]; !ok {
				slots[place], counted.Entries = len(counted.Entries), append(counted.Entries, Entry(0).at(place))
			}
			if entry := &counted.Entries[slots[place]]; j >= counted.Length {
				*entry |= inHeadings
			} else if *entry&mostCount < mostCount {
				*entry++
			}
		}
		c.Passages = append(c.Passages, counted)
	}
	return c
}

// Encode returns the bytes that Shelf.Add takes.
func (c *Counts) Encode() []byte {
	var encoded bytes.Buffer
	_ = gob.NewEncoder(&encoded).Encode(c) // plain data cannot fail
	return encoded.Bytes()
}
