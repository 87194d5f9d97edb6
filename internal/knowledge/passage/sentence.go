package passage

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"assay/internal/source/document"
)

// Span is a part of a text, by the offsets of its bytes.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Sentence is a sentence, a heading or a row of a table, within a passage's Text.
type Sentence struct {
	Span
	// Leads is set if it only says what the next one is about: a heading, a clause's label, a question or a table's header.
	Leads bool
	// Header is that of the table that a row is in.
	Header string
}

// Sentences returns them in order. The last one never leads.
func (p Passage) Sentences() []Sentence {
	var sentences []Sentence
	offset := 0
	for _, block := range p.Blocks {
		if len(block.Rows) > 0 {
			sentences = append(sentences, rowsOf(block, offset)...)
		} else {
			spans := split(block.Text, offset)
			for i, span := range spans {
				text := block.Text[span.Start-offset : span.End-offset]
				leads := block.Kind == document.Heading || strings.HasSuffix(text, "?") || i == 0 && len(spans) > 1 && label.MatchString(text)
				sentences = append(sentences, Sentence{Span: span, Leads: leads})
			}
		}
		offset += len(block.Text) + 1
	}
	if len(sentences) > 0 {
		sentences[len(sentences)-1].Leads = false
	}
	return sentences
}

func rowsOf(table document.Block, offset int) []Sentence {
	first, header := table.Rows[0], rowText(table.Rows[0])
	if len(first) == 2 && strings.ContainsAny(first[1], "0123456789") {
		header = "" // it is a list of terms with their values
	}
	rows := make([]Sentence, len(table.Rows))
	for i, cells := range table.Rows {
		end := offset + len(rowText(cells))
		rows[i], offset = Sentence{Span: Span{offset, end}, Leads: i == 0 && header != "", Header: header}, end+1
	}
	return rows
}

var (
	// A label is a few capitalised words, perhaps after a number: "4.2. Termination for Cause."
	label  = regexp.MustCompile(`^([\d.]+ )?\p{Lu}\pL+(( \pL{2,3}| &)? \p{Lu}\pL+){0,4}\.$`)
	ending = regexp.MustCompile(`[.!?]["'”’)]*\s+|[。！？\n]`)
	// An initial, a clause's number or a common abbreviation ends in a full stop, but ends no sentence.
	unfinished = regexp.MustCompile(`(?i)(^[\d.]+|(^|[\s(.])` +
		`(\pL|mrs?|ms|dr|no|inc|ltd|co|corp|vs|st|art|sec|approx|rp|pt|jl|tbk|yth))\.$`)
)

// split returns the sentences of a text that starts at an offset. None is longer than MaxBytes.
func split(text string, offset int) []Span {
	var spans []Span
	start := 0
	for _, end := range append(ending.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if end[1] < len(text) && text[end[0]] == '.' && goesOn(text[start:end[0]+1], text[end[1]:]) {
			continue
		}
		for start < end[1] {
			rest := strings.TrimLeftFunc(text[start:end[1]], unicode.IsSpace)
			start = end[1] - len(rest)
			taken := fit(rest, MaxBytes)
			if size := len(strings.TrimRightFunc(rest[:taken], unicode.IsSpace)); size > 0 {
				spans = append(spans, Span{offset + start, offset + start + size})
			}
			start += taken
		}
	}
	return spans
}

func goesOn(before, after string) bool {
	const longestAbbreviation = 12
	next, _ := utf8.DecodeRuneInString(after)
	return unicode.IsLower(next) || unfinished.MatchString(before[max(0, len(before)-longestAbbreviation):])
}

// fit returns how much of a text fits a size, up to a space if there is one, and never inside a character.
func fit(text string, size int) int {
	if len(text) <= size {
		return len(text)
	}
	if space := strings.LastIndexByte(text[:size+1], ' '); space > size/2 {
		return space
	}
	for back := 1; back < utf8.UTFMax && !utf8.RuneStart(text[size]); back++ {
		size--
	}
	return size
}
