package document

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// layout turns bands into blocks.
type layout struct {
	*builder
	// body is the size of most of the text.
	body float64
	// known holds the document's words, to tell a word that was broken from one that has a hyphen.
	known map[string]bool
}

func layOut(pages [][]band, into *builder) {
	l := layout{builder: into, known: map[string]bool{}}
	letters := map[float64]int{0: 0}
	for _, b := range slices.Concat(pages...) {
		letters[b.size] += len(b.text())
		for w := range strings.FieldsSeq(strings.ToLower(b.text())) {
			l.known[strings.Trim(w, `.,;:()"“”`)] = true
		}
	}
	l.body = slices.MaxFunc(slices.Sorted(maps.Keys(letters)), func(a, b float64) int { return letters[a] - letters[b] })
	for i, bands := range withoutRunningLines(pages) {
		into.page = i + 1
		margin := 0.0
		if len(bands) > 0 {
			margin = slices.MaxFunc(bands, func(a, b band) int { return cmp.Compare(a.right(), b.right()) }).right()
		}
		for len(bands) > 0 {
			n := tableLength(bands)
			if n > 1 {
				l.rows(bands[:n])
			} else {
				n = paragraphLength(bands, margin)
				l.prose(bands[:n], bands[n:])
			}
			bands = bands[n:]
		}
	}
}

// withoutRunningLines keeps only the first of a header or footer that most pages repeat.
func withoutRunningLines(pages [][]band) [][]band {
	key := func(page, at int) string {
		if b := pages[page][at]; len(b.cells) < 3 && (at < 2 || at >= len(pages[page])-2) {
			return strconv.Itoa(int(b.top/4)) + " " + strings.Replace(b.text(), strconv.Itoa(page+1), "#", 1)
		}
		return ""
	}
	counts, seen, kept := map[string]int{}, map[string]bool{}, make([][]band, len(pages))
	for i, bands := range pages {
		for at := range bands {
			counts[key(i, at)]++
		}
	}
	for i, bands := range pages {
		for at, b := range bands {
			k := key(i, at)
			if k == "" || !seen[k] || counts[k] < 3 || counts[k]*2 <= len(pages) {
				kept[i] = append(kept[i], b)
			}
			seen[k] = true
		}
	}
	return kept
}

// tableLength counts the rows at the start. Pairs of labels and values that stand just above a table are not its rows.
func tableLength(bands []band) int {
	n, widest := 0, 0
	for ; n < len(bands) && len(bands[n].cells) > 1; n++ {
		b := bands[n]
		if n > 0 && (b.top < bands[n-1].top || b.top-bands[n-1].bottom > 2*b.size || widest == 2 && len(b.cells) > 3) {
			break
		}
		widest = max(widest, len(b.cells))
	}
	return n
}

// rows puts each cell in the column of the fullest row that it lies most under.
func (l layout) rows(bands []band) {
	columns := slices.MaxFunc(bands, func(a, b band) int { return len(a.cells) - len(b.cells) }).cells
	var rows [][]string
	for _, b := range bands {
		row := make([]string, len(columns))
		for at, c := range b.cells {
			if len(b.cells) < len(columns) {
				at = slices.Index(columns, slices.MaxFunc(columns, func(x, y word) int { return cmp.Compare(overlap(x, c), overlap(y, c)) }))
			}
			row[max(at, 0)] += " " + l.mend(c.text)
		}
		rows = append(rows, row)
	}
	// A table that goes on from the page before, perhaps past a footer and a header, starts with figures.
	for _, before := range slices.Backward(l.Blocks[max(len(l.Blocks)-3, 0):]) {
		isData := func(c word) bool { return isFigure(c.text) && !slices.Contains(before.Rows[0], c.text) }
		if before.Kind == Table && before.Page == l.page-1 && len(before.Rows[0]) == len(columns) && slices.ContainsFunc(bands[0].cells, isData) {
			rows = slices.Insert(rows, 0, before.Rows[0])
		}
		if before.Kind == Table || before.Kind == Heading {
			break
		}
	}
	l.table(rows)
}

// paragraphLength counts the lines at the start that are alike and close, each having run out of room.
func paragraphLength(bands []band, margin float64) int {
	n := 1
	for ; n < len(bands); n++ {
		above, b := bands[n-1], bands[n]
		text := b.text()
		first, _, _ := strings.Cut(text, " ")
		needed := (b.right() - b.cells[0].left) * float64(len(first)+4) / float64(len(text)+1)
		goesOn := above.right()+needed+2*b.size > margin || text[0] >= 'a' && text[0] <= 'z'
		if !goesOn || b.size != above.size || b.bold != above.bold || len(b.cells)+len(above.cells) > 2 || b.top < above.top ||
			b.top-above.bottom > b.size*0.7 || bulleted.MatchString(text) || numbered.MatchString(text) {
			break
		}
	}
	return n
}

func (l layout) prose(bands, rest []band) {
	text := ""
	for _, b := range bands {
		text = joinLines(text, b.text())
	}
	text = l.mend(text)
	first := bands[0]
	switch isShort := len(bands) <= 3 && len(first.cells) == 1 && couldHead(text); {
	case isShort && first.size >= l.body*1.08:
		l.heading(plainLevel-2-min(int(first.size), plainLevel-2), text)
	case isShort && first.bold && len(bands) <= 2 && !strings.Contains(text, ": "):
		l.heading(plainLevel-1, text)
	case isShort && len(bands) == 1 && isTitleCase(text) && !numbered.MatchString(tidy(text)) && len(rest) > 0 &&
		(len(rest[0].text()) > 60 || bulleted.MatchString(rest[0].text())):
		l.heading(plainLevel, text)
	default:
		l.text(text)
	}
}

var broken = regexp.MustCompile(`\pL*\x02\pL*`)

// mend drops the hyphen of a word that is spelt without one elsewhere.
func (l layout) mend(text string) string {
	return broken.ReplaceAllStringFunc(text, func(w string) string {
		if whole := strings.Replace(w, string(lineEndHyphen), "", 1); l.known[strings.ToLower(whole)] {
			return whole
		}
		return strings.Replace(w, string(lineEndHyphen), "-", 1)
	})
}
