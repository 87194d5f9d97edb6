package document

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// band is a strip across a page: a line of prose, or a table's row with all the lines of its cells.
type band struct {
	cells       []word
	top, bottom float64
	size        float64
	bold        bool
}

func (b band) text() string {
	var cells []string
	for _, c := range b.cells {
		cells = append(cells, c.text)
	}
	return strings.Join(cells, " ")
}

func (b band) right() float64 { return b.cells[len(b.cells)-1].right }

// tallestRow is in lines. A longer climb is to the top of the page's next column.
const tallestRow = 12

// bandsOf keeps the order in which a page was written, which is that of reading even in columns.
func bandsOf(lines []line) (bands []band) {
	for _, l := range lines {
		for _, piece := range l.pieces() {
			next := band{[]word{piece}, piece.top, piece.bottom, l.size, l.bold}
			from := besideFrom(bands, next)
			if from < len(bands) {
				for _, other := range append(bands[from+1:], next) {
					bands[from].take(other)
				}
				next = bands[from]
			}
			bands = append(bands[:from], next)
		}
	}
	return bands
}

// besideFrom returns the first of the last bands that next lies beside, or len(bands).
func besideFrom(bands []band, next band) int {
	from, middle := len(bands), (next.top+next.bottom)/2
	for from > 0 && bands[from-1].bottom > middle {
		if from--; len(bands)-from > tallestRow || bands[from].top-next.bottom > tallestRow*next.size {
			return len(bands)
		}
	}
	if from < len(bands) && bands[from].top > next.bottom+2*next.size {
		return len(bands)
	}
	// A wrapped cell goes on below its row.
	if last := len(bands) - 1; from > last && last >= 0 && bands[last].continuesIn(next) {
		return last
	}
	return from
}

// continuesIn reports whether next lies close under one cell of a row, other than its first.
func (b band) continuesIn(next band) bool {
	piece := next.cells[0]
	under := slices.IndexFunc(b.cells, func(c word) bool { return overlap(c, piece) > 0 })
	return under > 0 && piece.top-b.cells[under].bottom < next.size/3 && !isFigure(piece.text) &&
		(under == len(b.cells)-1 || piece.right < b.cells[under+1].left)
}

func isFigure(text string) bool { return strings.Trim(text, "0123456789.,%$€£Rp() -") == "" }

func overlap(a, b word) float64 { return min(a.right, b.right) - max(a.left, b.left) }

// take adds another band's cells, each to the one that it lies under.
func (b *band) take(other band) {
	for _, c := range other.cells {
		at := slices.IndexFunc(b.cells, func(own word) bool { return overlap(own, c) > -b.size/5 })
		if at >= 0 {
			b.cells[at] = b.cells[at].then(c)
			continue
		}
		at, _ = slices.BinarySearchFunc(b.cells, c, func(own, c word) int { return int(math.Copysign(1, own.left-c.left)) })
		b.cells = slices.Insert(b.cells, at, c)
	}
	b.top, b.bottom, b.bold = min(b.top, other.top), max(b.bottom, other.bottom), b.bold && other.bold
}

func (w word) then(next word) word {
	text := joinLines(w.text, next.text)
	// The library may end a line within a word, where a browser drew its letters apart.
	if slight := (next.bottom - next.top) / 10; math.Abs(next.left-w.right) < slight && math.Abs(next.top-w.top) < slight && next.opensLine {
		text = w.text + next.text
	}
	return word{text, min(w.left, next.left), max(w.right, next.right), min(w.top, next.top), max(w.bottom, next.bottom), w.opensLine}
}

func joinLines(text, next string) string {
	if strings.HasSuffix(text, string(lineEndHyphen)) {
		return text + next
	}
	return text + " " + next
}

// pieces splits a line at gaps wider than a space. Once one gap shows that it is a row, narrower ones count too.
func (l line) pieces() (pieces []word) {
	widest := l.size
	for i := 1; i < len(l.words); i++ {
		if l.words[i].left-l.words[i-1].right > l.size && !isMarker(l.words[i-1].text, i) {
			widest = l.size * 0.45
		}
	}
	for i, w := range l.words {
		last := len(pieces) - 1
		if i > 0 {
			gap, letter := w.left-pieces[last].right, (w.right-w.left)/float64(utf8.RuneCountInString(w.text))
			isTypewriterSpace := math.Abs(gap-letter) < letter/50
			if gap > -l.size && (gap <= widest || isTypewriterSpace || isMarker(pieces[last].text, i) && widest == l.size) {
				pieces[last] = pieces[last].then(w)
				continue
			}
		}
		pieces = append(pieces, w)
	}
	return pieces
}

// isMarker reports whether a line's first word is a bullet or a number, which a tab parts from its text.
func isMarker(text string, next int) bool {
	return next == 1 && (bulleted.FindString(text+" ") == text+" " || numbered.MatchString(text+" a") && !strings.ContainsAny(text, ","))
}
