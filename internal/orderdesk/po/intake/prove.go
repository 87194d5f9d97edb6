package intake

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"assay/internal/orderdesk/po"
	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

// proof looks for an order's values in its original. No token serves two values.
type proof struct {
	*Read
	tokens []token
	taken  map[int]bool
	// places lists the tokens by their folded text.
	places map[string][]int
}

// stretch is some tokens, without the one at to.
type stretch struct{ from, to int }

// prove marks each value where it stands, doubts those that stand nowhere, and reads the totals among the rest.
func (o *Read) prove() *proof {
	p := &proof{Read: o, tokens: tokensOf(o.rows), taken: map[int]bool{}, places: map[string][]int{}}
	for i, t := range p.tokens {
		p.places[t.folded] = append(p.places[t.folded], i)
	}
	if o.currencies = currenciesIn(p.tokens); o.ByModel {
		p.placeFreeLines()
	}
	for i, s := range o.sources {
		if s.row < 0 {
			continue
		}
		row := stretch{p.firstOf(s.row), p.firstOf(s.row + 1)}
		l := o.Lines[i]
		name, _ := p.find(cmp.Or(l.ItemID, l.CustomerPart, l.Description), row)
		p.take(name, i+1)
		p.values(i, name, row)
		for at := row.from; at < row.to; at++ {
			p.taken[at] = true
		}
		if disagrees(l, s.amount) {
			o.doubt(i+1, Amount, plain(*s.amount))
		}
	}
	var totals []int
	o.Totals, totals = totalsIn(o.rows, p.tokens, p.taken)
	for _, at := range totals {
		p.take(stretch{at, at + 1}, 0)
	}
	for i, text := range []string{o.PONumber, o.CustomerID, o.CustomerName, o.dated} {
		found, ok := p.find(text, stretch{0, len(p.tokens)})
		if p.take(found, 0); !ok && text != "" && o.ByModel && i < 3 {
			o.doubt(0, []DoubtKind{Number, Sender, Sender}[i], text)
		}
	}
	return p
}

func plain(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func (p *proof) firstOf(row int) int {
	at, _ := slices.BinarySearchFunc(p.tokens, row, func(t token, row int) int { return t.row - row })
	return at
}

func (p *proof) take(s stretch, line int) {
	for at := s.from; at < s.to; at++ {
		p.taken[at], p.marks = true, append(p.marks, mark{p.tokens[at].place, line})
	}
}

func phraseOf(text string) []token { return tokensOf([]textRow{{cells: []string{text}}}) }

// find returns the first place at which a text stands word for word, and is not taken.
func (p *proof) find(text string, within stretch) (stretch, bool) {
	phrase := phraseOf(text)
	if len(phrase) == 0 {
		return stretch{within.from, within.from}, false
	}
	starts := p.places[phrase[0].folded]
	first, _ := slices.BinarySearch(starts, within.from)
	for _, from := range starts[first:] {
		to := from + len(phrase)
		if to > within.to {
			break
		}
		if !p.taken[from] && slices.EqualFunc(p.tokens[from:to], phrase, func(a, b token) bool { return a.folded == b.folded }) {
			return stretch{from, to}, true
		}
	}
	return stretch{within.from, within.from}, false
}

// placeFreeLines finds each line's item, and then its values between the line before and the item after.
func (p *proof) placeFreeLines() {
	const nearRows, nearTokens = 4, 40
	names, order, after := make([]stretch, len(p.Lines)), []int{}, 0
	for i, l := range p.Lines {
		text := cmp.Or(l.ItemID, l.CustomerPart, l.Description)
		name, ok := p.find(text, stretch{after, len(p.tokens)})
		if !ok {
			name, ok = p.find(text, stretch{0, len(p.tokens)})
		}
		if !ok {
			p.doubt(i+1, Item, text)
			continue
		}
		p.take(name, i+1)
		names[i], order, after = name, append(order, i), name.to
	}
	slices.SortFunc(order, func(a, b int) int { return names[a].from - names[b].from })
	done := 0
	for n, i := range order {
		name, row := names[i], p.tokens[names[i].from].row
		rows := nearRows
		if len(p.rows[row].filled()) > 2 {
			rows = 0
		}
		near := stretch{max(done, p.firstOf(row-rows), name.from-nearTokens), min(p.firstOf(row+rows+1), name.to+nearTokens)}
		if n+1 < len(order) {
			next := names[order[n+1]].from
			near.to = min(near.to, p.clauseOf(next, name.to))
			// What stands in the next item's row is that item's.
			if p.tokens[next].row > p.tokens[name.to-1].row {
				near.to = min(near.to, p.firstOf(p.tokens[next].row))
			}
		}
		p.describe(i, stretch{p.firstOf(row - 1), p.firstOf(row + nearRows)})
		done = max(name.to, p.values(i, name, near))
		if n+1 < len(order) && p.tokens[names[order[n+1]].from].row > p.tokens[done-1].row {
			done = p.firstOf(p.tokens[done-1].row + 1)
		}
	}
}

// clauseOf returns where the words about an item begin, as at the "and" of "and 4 of B200".
func (p *proof) clauseOf(name, earliest int) int {
	const longest = 5
	for at := name - 1; at >= max(earliest, name-longest); at-- {
		if slices.Contains([]string{"and", "plus", "dan", "serta"}, p.tokens[at].folded) {
			return at
		}
	}
	return name
}

// describe checks the names of a line that it was not found by. A description may be wrapped around other cells.
func (p *proof) describe(i int, near stretch) {
	l := p.Lines[i]
	for _, text := range []string{l.CustomerPart, l.Description} {
		if text == "" || text == cmp.Or(l.ItemID, l.CustomerPart, l.Description) {
			continue
		}
		if found, ok := p.find(text, near); ok {
			p.take(found, i+1)
		} else if slices.ContainsFunc(phraseOf(text), func(w token) bool {
			return !slices.ContainsFunc(p.tokens[near.from:near.to], func(t token) bool { return t.folded == w.folded })
		}) {
			p.doubt(i+1, Item, text)
		}
	}
}

// values takes a line's price, quantity and unit, each the nearest to its name, and returns where they end.
func (p *proof) values(i int, name, near stretch) (end int) {
	nearest := func(kind DoubtKind, text string, fits func(at int) bool) (found token) {
		best, least := -1, math.MaxInt
		for at := near.from; at < near.to; at++ {
			if distance := max(name.from-at, at-name.to+1); !p.taken[at] && distance < least && fits(at) {
				best, least = at, distance
			}
		}
		if best < 0 {
			if kind != Unit || p.ByModel {
				p.doubt(i+1, kind, text)
			}
			return found
		}
		p.take(stretch{best, best + 1}, i+1)
		end = max(end, best+1)
		return p.tokens[best]
	}
	l := p.Lines[i]
	ordered := nearest(Quantity, plain(l.Quantity), func(at int) bool {
		return p.equals(at, l.Quantity) && (!p.ByModel || !p.tokens[at].hasCurrency)
	})
	if l.UnitPrice != nil {
		price := nearest(Price, plain(*l.UnitPrice), func(at int) bool { return p.equals(at, *l.UnitPrice) })
		// Swapped, the two would give the same total.
		if p.ByModel && ordered.text != "" && ordered.isMoney() && price.text != "" && !price.isMoney() {
			p.doubt(i+1, Quantity, plain(l.Quantity))
		}
	}
	if l.Unit != "" {
		nearest(Unit, l.Unit, func(at int) bool {
			return po.Unit(p.tokens[at].text) == po.Unit(l.Unit) || p.tokens[at].folded == strings.ToLower(l.Unit)+"s"
		})
	}
	return end
}

// equals lets a table's column have settled its own decimal mark.
func (p *proof) equals(at int, value float64) bool {
	t := p.tokens[at]
	if t.isNumber() && t.value == value || p.ByModel {
		return t.isNumber() && t.value == value
	}
	return slices.ContainsFunc([]string{"0.5", "0,5"}, func(mark string) bool {
		return typing.Amounts([]grid.Cell{cellOf(t.text), cellOf(mark)})[0] == value
	})
}
