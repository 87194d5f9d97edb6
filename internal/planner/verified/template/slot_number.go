package template

import (
	"math"
	"slices"

	"assay/internal/locale"
	"assay/internal/query"
)

// largestExact is where the lexer's numbers start to lose digits.
const largestExact = 1 << 53

// sortQuantities tells numbers from periods. A bare year is a number when the plan has it as one.
func (b binder) sortQuantities(all []quantity) (numbers, periods []quantity) {
	for _, q := range all {
		switch {
		case q.earlier && b.comparesBack:
			// "The year before" counts from the other period, whichever that is.
		case q.number != nil && (q.period == nil || len(b.operandsOf(q))+len(b.limitsOf(q)) > 0):
			if !isTrivial(q.number.Number) {
				numbers = append(numbers, q)
			}
		default:
			periods = append(periods, q)
		}
	}
	return numbers, periods
}

// isTrivial reports whether plans hold a number unasked, as in "above 0" and "limit 1".
func isTrivial(n float64) bool { return n == 0 || n == 1 }

// amounts returns the positions of the operands that are numbers, and not parts of a date.
func (b binder) amounts() (positions []int) {
	for i, o := range b.operands {
		if n, ok := o.number(); ok && !isTrivial(n) && o.filter.Part == "" && !b.isYear(i) {
			positions = append(positions, i)
		}
	}
	return positions
}

// operandsOf returns the amounts that a quantity says. A percentage may stand in the plan as a fraction.
func (b binder) operandsOf(q quantity) []int {
	said, percent := q.number.Number, b.wording.isPercent(q.span, b.origin.Language)
	return slices.DeleteFunc(b.amounts(), func(i int) bool {
		n, _ := b.operands[i].number()
		return n != said && (!percent || n != said/100)
	})
}

func (b binder) limitsOf(q quantity) (positions []int) {
	for i, limit := range b.limits {
		if float64(*limit) == q.number.Number && !b.wording.isPercent(q.span, b.origin.Language) {
			positions = append(positions, i)
		}
	}
	return positions
}

// saysEveryAmount reports whether no amount in the plan was worked out from something else, as 9 may be
// from "10 or more", or 12 from "every month of 2023".
func (b binder) saysEveryAmount(numbers []quantity) bool {
	return !slices.ContainsFunc(b.amounts(), func(i int) bool {
		return !slices.ContainsFunc(numbers, func(q quantity) bool { return slices.Contains(b.operandsOf(q), i) })
	})
}

// numberSlots makes slots only when the question's numbers and the plan's pair off one to one.
func (b binder) numberSlots(numbers []quantity) (slots []slot) {
	if !b.saysEveryAmount(numbers) {
		return nil
	}
	for i, q := range numbers {
		operands, limits := b.operandsOf(q), b.limitsOf(q)
		repeated := slices.ContainsFunc(numbers[:i], func(other quantity) bool { return other.number.Number == q.number.Number })
		// Expressions may hold 100 as plain arithmetic, or as this very number.
		inExpression := q.number.Number == 100 && slices.ContainsFunc(b.expressions, hasDigit)
		if len(operands)+len(limits) != 1 || repeated || inExpression || math.Abs(q.number.Number) >= largestExact {
			return nil
		}
		slots = append(slots, b.numberSlot(q, operands, limits))
	}
	return slots
}

func (b binder) numberSlot(q quantity, operands, limits []int) slot {
	divisor := 1.0
	for _, i := range operands {
		if n, _ := b.operands[i].number(); n != q.number.Number {
			divisor = 100
		}
	}
	return slot{
		span: q.span, kind: numberSlot, said: filling{number: q.number.Number}, operands: operands,
		read: func(w *Wording, at span, l locale.Language) (filling, bool) {
			term := w.quantityAt(at, l).number
			if term == nil || math.Abs(term.Number) >= largestExact {
				return filling{}, false
			}
			n := term.Number
			return filling{number: n}, len(limits) == 0 || n >= 1 && n <= math.MaxInt32 && n == math.Trunc(n)
		},
		write: func(s *sites, f filling, _ query.Date) {
			for _, i := range operands {
				*s.operands[i].value = f.number / divisor
			}
			for _, i := range limits {
				*s.limits[i] = int(f.number)
			}
		},
	}
}
