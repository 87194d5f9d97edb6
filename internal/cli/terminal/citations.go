package terminal

import (
	"fmt"
	"strings"

	"assay/internal/answer"
	"assay/internal/locale"
)

// citations draws the first passage whole, with its answering sentences marked, and the others by those sentences.
func (s Screen) citations(a answer.Answer) string {
	var parts []string
	for i, c := range a.Citations {
		place, text := a.Language.Say(c.Place()), strings.Join(c.Marks, " … ")
		if c.Heading != "" {
			place += " · " + c.Heading
		}
		if i == 0 && len(a.Tables) == 0 {
			text = c.Passage
		}
		lead := fmt.Sprintf("[%d] ", i+1)
		parts = append(parts, s.hang(s.paint(accent, lead), s.paint(quiet, locale.Printable(place)))+
			s.hang(strings.Repeat(" ", len(lead)), s.marked(printableLines(text), c.Marks)))
	}
	return paragraphs(parts...)
}

// marked paints word by word, so that the paint survives wrapping.
func (s Screen) marked(text string, marks []string) string {
	var painted strings.Builder
	for _, mark := range marks {
		mark = locale.Printable(mark)
		if before, after, found := strings.Cut(text, mark); found {
			words := strings.Split(mark, " ")
			for i, word := range words {
				words[i] = s.paint(strong, word)
			}
			painted.WriteString(before + strings.Join(words, " "))
			text = after
		}
	}
	return painted.String() + text
}
