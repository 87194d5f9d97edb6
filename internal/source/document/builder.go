package document

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plainLevel is below every level that a format states: that of a line which only looks like a heading.
const plainLevel = 100

// builder collects blocks, and keeps the headings that they stand under.
type builder struct {
	Document
	page     int
	levels   []int
	headings []string
	size     int
}

func (b *builder) heading(level int, text string) {
	if text = tidy(text); text == "" {
		return
	}
	// Headings that only look like one, one after another, are all kept: each may be the subject of the next.
	above, _ := slices.BinarySearch(b.levels, level)
	if last := len(b.Blocks) - 1; level == plainLevel && last >= 0 && b.Blocks[last].Kind == Heading && len(b.levels) < above+2 {
		above = len(b.levels)
	}
	b.levels, b.headings = append(b.levels[:above], level), append(b.headings[:above:above], text)
	b.add(Block{Kind: Heading, Text: text})
}

// text adds a paragraph, or an item if it starts with a bullet or a number.
func (b *builder) text(text string) {
	text = tidy(text)
	if bullet := bulleted.FindString(text); bullet != "" {
		b.add(Block{Kind: Item, Text: text[len(bullet):]})
	} else if numbered.MatchString(text) {
		b.add(Block{Kind: Item, Text: text})
	} else {
		b.add(Block{Kind: Paragraph, Text: text})
	}
}

// table adds rows, the first being the header. One row or one column is only a frame around text.
func (b *builder) table(rows [][]string) {
	var kept [][]string
	width := 0
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = tidy(cell); cells[i] != "" {
				width = max(width, i+1)
			}
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			kept = append(kept, cells)
		}
	}
	lines := make([]string, len(kept))
	for i, row := range kept {
		kept[i] = append(row, make([]string, max(width-len(row), 0))...)[:width]
		lines[i] = strings.Join(kept[i], " | ")
	}
	if len(kept) > 1 && width > 1 {
		b.add(Block{Kind: Table, Text: strings.Join(lines, "\n"), Rows: kept})
		return
	}
	for _, line := range lines {
		b.text(strings.Trim(line, " |"))
	}
}

func (b *builder) add(block Block) {
	if b.size += len(block.Text); block.Text != "" && b.size <= maxTextBytes {
		block.Page, block.Headings = b.page, b.headings
		b.Blocks = append(b.Blocks, block)
	}
}

func (b *builder) finish(name string) *Document {
	first := ""
	if at := slices.IndexFunc(b.Blocks[:min(3, len(b.Blocks))], func(block Block) bool { return block.Kind == Heading }); at >= 0 {
		// A cover often has the company's name, and then the subject.
		if first = b.Blocks[at].Text; at+1 < len(b.Blocks) && b.Blocks[at+1].Kind == Heading && len(strings.Fields(first)) <= 3 &&
			(at+2 == len(b.Blocks) || b.Blocks[at+2].Page > b.Blocks[at+1].Page) {
			first += ": " + b.Blocks[at+1].Text
		}
	}
	// Programs fill in titles such as "Microsoft Word - draft3.doc".
	if b.Title = tidy(b.Title); defaultTitle.MatchString(b.Title) {
		b.Title = ""
	}
	b.Title = cmp.Or(b.Title, first, tidy(strings.ReplaceAll(strings.TrimSuffix(name, filepath.Ext(name)), "_", " ")))
	b.Pages = max(b.Pages, b.Blocks[len(b.Blocks)-1].Page)
	return &b.Document
}

var (
	bulleted     = regexp.MustCompile(`^(?:[•◦▪■●○‣·\x{f000}-\x{f0ff}]\s*|[-*–o]\s+)`)
	numbered     = regexp.MustCompile(`^\(?(?:\d{1,3}(?:\.\d{1,3})*[.)]|\d{1,3}(?:\.\d{1,3})+|[a-z][.)]|[ivx]{2,4}[.)])\s+\pL`)
	defaultTitle = regexp.MustCompile(`(?i)^(microsoft \w+ - |untitled|(word )?document\d*$|powerpoint presentation)|\.[a-z]{3,4}$`)
	ligatures    = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl")
)

// tidy leaves single spaces, and none of the characters that show nothing.
func tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.IsControl(r) || unicode.Is(unicode.Cf, r)) {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.Fields(ligatures.Replace(norm.NFC.String(text))), " ")
}

// couldHead reports whether a line is short enough for a heading, and does not end as a sentence does.
func couldHead(line string) bool {
	line = tidy(line)
	return line != "" && len(line) <= 120 && strings.ContainsFunc(line, unicode.IsLetter) && !strings.ContainsAny(line[len(line)-1:], ".,;") &&
		!bulleted.MatchString(line)
}

// isTitleCase reports whether a line is a few words, the longer ones with capitals. "Total: 12" is a fact, not a title.
func isTitleCase(line string) bool {
	words := strings.Fields(line)
	isLower := func(word string) bool { return len(word) > 4 && unicode.IsLower([]rune(word)[0]) }
	return couldHead(line) && len(words) <= 10 && !slices.ContainsFunc(words, isLower) && !strings.Contains(tidy(line), ": ") &&
		strings.ContainsFunc(line, unicode.IsUpper) && !unicode.IsLower([]rune(words[0])[0])
}
