package template

import (
	"math/bits"
	"slices"
)

// places is a set of positions between a question's words, one bit each.
type places uint64

// outline tells most phrasings from a question by the order of its words alone, with no look at what fills their slots.
type outline struct {
	singulars []string
	// These hold the position before each word of a kind, and ends each one with nothing but idle words after it.
	idle, beforePeriod, quantity, ends places
}

func outlineOf(w *Wording) outline {
	o := outline{singulars: w.singulars, ends: 1 << len(w.words)}
	for at, word := range slices.Backward(w.words) {
		place := places(1) << at
		if w.idle[at] {
			o.idle, o.ends = o.idle|place, o.ends|o.ends>>1&place
		}
		if slices.Contains(lists().BeforePeriod, word) {
			o.beforePeriod |= place
		}
		if mayBeInQuantity(word) {
			o.quantity |= place
		}
	}
	return o
}

// fits is false only for a phrasing that cannot match.
func (o outline) fits(p Phrasing) bool {
	const mostWords = 63
	return len(o.singulars) > mostWords || o.after(p, 1)&o.ends != 0
}

// after returns where a phrasing may end that starts at one of some places.
func (o outline) after(p Phrasing, from places) places {
	for i := 0; i < len(p) && from != 0; i++ {
		var to places
		switch word := p[i].word; {
		case word == "":
			for _, choice := range p[i].choices {
				to |= o.after(choice, from)
			}
		case word == periodSlot:
			to = from.past(o.idle | o.beforePeriod).through(o.quantity)
		case word == numberSlot:
			to = from.past(o.idle).through(o.quantity)
		case isSlot(word):
			to = from.through(1<<len(o.singulars) - 1)
		default:
			for left := from.past(o.idle); left != 0; left &= left - 1 {
				if at := bits.TrailingZeros64(uint64(left)); at < len(o.singulars) && o.singulars[at] == p[i].singular {
					to |= 2 << at
				}
			}
		}
		from = to
	}
	return from
}

// past adds the places that are reached over any number of some words.
func (p places) past(words places) places {
	for next := p & words << 1; next&^p != 0; next = p & words << 1 {
		p |= next
	}
	return p
}

// through returns the places that are reached over at least one of some words.
func (p places) through(words places) places { return (p & words << 1).past(words) }
