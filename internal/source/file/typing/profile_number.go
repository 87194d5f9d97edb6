package typing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
	"assay/internal/table"
)

const (
	// Products of decimals add their scales, so finer numbers would soon overflow; they are stored as doubles.
	maxScale = 4
	// The most digits that DuckDB holds in 64 and in 128 bits.
	narrowDigits, wideDigits = 18, 38
)

type numberProfile struct {
	tally
	// under is in the order of marks.
	under [len(marks)]struct {
		misfits            tally
		wholeDigits, scale int
		sum                float64
	}
	ambiguous, percents, notSerials tally
	// bare counts the numbers, zero apart, that show no percent sign.
	bare tally
	// currencies holds each currency as it was first spelled.
	currencies []string

	hasCodes, hasExponents, hasNoise, hasTypedPercents, hasSerialTimes bool
	// decorated counts the numbers that are more than digits, a minus and a decimal point.
	decorated, plain int
	// grouped counts, in the order of marks, those that have the other sign between their thousands.
	grouped [len(marks)]int
	// marked counts the numbers that show a currency, and unmarked the others, zero apart.
	marked   int
	unmarked tally
}

func (p *numberProfile) add(n number, cell grid.Cell, text string, row int, epoch time.Time) {
	p.tally.add(text, row)
	for i := range p.under {
		under := &p.under[i]
		if !n.fits[i] {
			under.misfits.add(text, row)
			continue
		}
		tidy := n.values[i].tidy()
		p.hasNoise = p.hasNoise || tidy != n.values[i]
		under.wholeDigits, under.scale = max(under.wholeDigits, len(tidy.whole)), max(under.scale, len(tidy.fraction))
		under.sum += tidy.float()
		if strings.IndexByte(text, ",."[i]) >= 0 {
			p.grouped[i]++
		}
	}
	if n.isAmbiguous() {
		p.ambiguous.add(text, row)
	}
	if n.percent {
		p.percents.add(text, row)
		p.hasTypedPercents = p.hasTypedPercents || cell.Kind == grid.Text
	} else if !n.values[0].isZero() || !n.values[1].isZero() {
		p.bare.add(text, row)
	}
	if !isSerial(n) {
		p.notSerials.add(text, row)
	} else if n.values[0].fraction != "" && !p.hasSerialTimes {
		p.hasSerialTimes = dateOfSerial(n, epoch).sinceMidnight != 0
	}
	p.addCurrency(n, text, row)
	if n.plain {
		p.plain++
	} else if strings.Trim(text, "0123456789.-eE+") != "" {
		p.decorated++
	}
	p.hasCodes, p.hasExponents = p.hasCodes || n.code, p.hasExponents || n.scaled
}

func (p *numberProfile) addCurrency(n number, text string, row int) {
	if n.currency == "" {
		if !n.values[0].isZero() || !n.values[1].isZero() {
			p.unmarked.add(text, row)
		}
		return
	}
	if p.marked++; p.spelling(n.currency) == "" {
		p.currencies = append(p.currencies, strings.Clone(n.currency))
	}
}

// spelling returns how the column first spelled a currency, or "".
func (p *numberProfile) spelling(currency string) string {
	at := slices.IndexFunc(p.currencies, func(seen string) bool { return SameCurrency(seen, currency) })
	if at < 0 {
		return ""
	}
	return p.currencies[at]
}

// SameCurrency reports whether two signs or codes name one currency, as € and EUR do.
func SameCurrency(a, b string) bool {
	return cmp.Or(vocabulary.Currency(a), a) == cmp.Or(vocabulary.Currency(b), b)
}

// ownMark returns the decimal mark when only one fits every number.
func (p *numberProfile) ownMark() Mark {
	switch point, comma := p.under[0].misfits.count == 0, p.under[1].misfits.count == 0; {
	case point && !comma:
		return Point
	case comma && !point:
		return Comma
	}
	return ""
}

func (r *Reading) decideNumber(given Given) {
	p := &r.profile.numbers
	mark := p.ownMark()
	switch {
	case p.hasCodes:
		return
	case mark == "" && p.under[0].misfits.count > 0:
		r.doubt(table.Number, "Write them all one way in the file.", "mixes decimal marks: %s and %s",
			p.under[1].misfits.where(), p.under[0].misfits.where())
		return
	case p.hasTypedPercents && p.bare.count > 0:
		r.doubt(table.Number, "Give every value a percent sign, or none.", "mixes percentages with other numbers: %s and %s",
			p.percents.where(), p.bare.where())
		return
	case mark == "" && p.ambiguous.count > 0:
		if mark = given.mark(p.ambiguous.text); mark == "" {
			r.NeedsMark = true
			r.doubt(table.Number, "Pass --decimal point or --decimal comma to say which sign is the decimal mark.",
				"holds %s, and nothing in the file tells whether that sign marks decimals or thousands", p.ambiguous.where())
			return
		}
		r.Notes = append(r.Notes, fmt.Sprintf("Column %s: %s was read with a decimal %s.", Quote(r.profile.name), Quote(p.ambiguous.text), mark))
	}
	r.mark = max(slices.Index(marks[:], mark), 0)
	under := p.under[r.mark]
	switch {
	case under.scale == 0 && under.wholeDigits <= narrowDigits:
		r.Type = table.Integer
	case p.plain == p.count:
		return // only text keeps every digit
	case under.scale > maxScale || under.wholeDigits+under.scale > wideDigits:
		r.Type = table.Number
	case under.wholeDigits+under.scale > narrowDigits:
		r.Type, r.width, r.scale = table.Number, wideDigits, under.scale
	default:
		r.Type, r.width, r.scale = table.Number, narrowDigits, under.scale
	}
	switch {
	case len(p.currencies) > 1:
		r.HasCurrencies, r.Unit = true, table.Money
	case len(p.currencies) == 1:
		r.takeCurrency()
	case p.percents.count > 0 && p.bare.count == 0:
		r.Unit = table.Fraction
	}
}

// takeCurrency gives the column's one currency to the amounts that show none. Accounts often put the sign
// on a few rows only, but so do lists in which a few amounts are foreign, and that needs a warning.
func (r *Reading) takeCurrency() {
	p := &r.profile.numbers
	if r.Unit = table.Unit(p.currencies[0]); p.unmarked.count == 0 {
		return
	}
	said := fmt.Sprintf("Column %s: amounts with no currency, such as %s (%d in all), were taken to be in %s like the rest.",
		Quote(r.profile.name), p.unmarked.where(), p.unmarked.count, r.Unit)
	if isOnFirstOnly := p.marked == 1 && p.unmarked.row != p.row; p.unmarked.count > p.marked && !isOnFirstOnly {
		r.Warnings = append(r.Warnings, said+" If they are in another, sums mix the two.")
	} else {
		r.Notes = append(r.Notes, said)
	}
}
