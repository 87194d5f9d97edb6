package passage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"assay/internal/knowledge/passage"
	"assay/internal/source/document"
)

func paragraph(page int, text string, headings ...string) document.Block {
	return document.Block{Kind: document.Paragraph, Page: page, Text: text, Headings: headings}
}

func heading(page int, headings ...string) document.Block {
	return document.Block{Kind: document.Heading, Page: page, Text: headings[len(headings)-1], Headings: headings}
}

func cut(blocks ...document.Block) []passage.Passage {
	return passage.Cut(&document.Document{Blocks: blocks})
}

func TestPassagesEndWithAPageOrASection(t *testing.T) {
	t.Parallel()
	var got []string
	for _, p := range cut(heading(1, "Leave"), heading(1, "Leave", "Sick"), paragraph(1, "Paid.", "Leave", "Sick"),
		paragraph(2, "Bring a note.", "Leave", "Sick"), heading(2, "Travel"), paragraph(2, "Economy.", "Travel")) {
		got = append(got, fmt.Sprintf("%d %v %s", p.Page, p.Headings, p.Text()))
	}
	want := []string{"1 [Leave Sick] Leave\nSick\nPaid.", "2 [Leave Sick] Bring a note.", "2 [Travel] Travel\nEconomy."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryPartOfATableHasItsHeader(t *testing.T) {
	t.Parallel()
	rows := [][]string{{"Part", "Price"}}
	for i := range 300 {
		rows = append(rows, []string{fmt.Sprint("Valve\n", i), "$40"})
	}
	var kept [][]string
	passages := cut(document.Block{Kind: document.Table, Page: 1, Rows: rows})
	for _, p := range passages {
		if !strings.HasPrefix(p.Text(), "Part | Price\nValve ") || len(p.Text()) > passage.MaxBytes {
			t.Errorf("a part is %q", p.Text())
		}
		kept = append(kept, p.Blocks[0].Rows[1:]...)
	}
	if len(passages) < 4 || !slices.EqualFunc(kept, rows[1:], slices.Equal) {
		t.Errorf("%d passages hold %d rows", len(passages), len(kept))
	}
	pump := []string{"Pump", strings.Repeat("On request. ", 400)}
	long := cut(document.Block{Kind: document.Table, Page: 1, Rows: [][]string{rows[0], pump}})
	if !strings.HasPrefix(long[0].Text(), "Part: Pump\nPrice: On request.") {
		t.Errorf("a long row starts %.60q", long[0].Text())
	}
}

func TestSentences(t *testing.T) {
	t.Parallel()
	// A bar parts the sentences, and > ends one that leads to the next.
	for _, want := range []string{
		"It costs $2.50 a day.|Pay Acme Inc. by May!|Ask Dr. J. Tan, e.g. by mail.",
		"4.2. Termination for Cause.>|Either party may end it.",
		"Is it paid?>|Yes.|Why?",
		"Harganya Rp. 5.000 per kotak.|Bayar ke PT. Maju.",
	} {
		text := strings.NewReplacer(">", "", "|", " ").Replace(want)
		var got []string
		for _, s := range cut(paragraph(1, text))[0].Sentences() {
			got = append(got, text[s.Start:s.End]+map[bool]string{true: ">"}[s.Leads])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzCut(f *testing.F) {
	f.Add("One. Two? 3.1. Three\n\nfour", "cell", uint8(200))
	f.Add("日本語", " ", uint8(255))
	f.Add(" ", "", uint8(0))
	f.Fuzz(func(t *testing.T, piece, cell string, times uint8) {
		text := strings.Repeat(piece, int(times))
		var kept strings.Builder
		table := document.Block{Kind: document.Table, Page: 2, Rows: [][]string{{piece, cell}, {cell, text}}}
		for _, p := range cut(paragraph(1, text), table) {
			whole, sentences := p.Text(), p.Sentences()
			if len(whole) > 3*passage.MaxBytes || len(sentences) == 0 || utf8.ValidString(piece) && utf8.ValidString(cell) &&
				!utf8.ValidString(whole) {
				t.Fatalf("a passage is %q", whole)
			}
			for _, s := range sentences {
				if sentence := whole[s.Start:s.End]; p.Page == 1 {
					kept.WriteString(sentence)
				}
			}
		}
		if squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }; utf8.ValidString(text) &&
			squeeze(kept.String()) != squeeze(text) {
			t.Errorf("the sentences hold %q", kept.String())
		}
	})
}
