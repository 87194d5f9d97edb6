package locale

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Phrase is a slot value that words itself.
type Phrase interface {
	In(l Language) string
}

// Period is a slot value for the days from From up to, but not including, To.
type Period struct{ From, To time.Time }

// In names the period.
func (p Period) In(l Language) string { return l.Period(p.From, p.To) }

// Days is a slot value for the days from First to Last, both included.
type Days struct{ First, Last time.Time }

// In writes the days.
func (d Days) In(l Language) string { return l.Days(d.First, d.Last) }

type list struct {
	items []any
	last  string
}

// And is a slot value that reads "a, b and c". Its items are slot values too.
func And[T any](items []T) Phrase { return listOf(items, "list.and") }

// Or is a slot value that reads "a, b or c".
func Or[T any](items []T) Phrase { return listOf(items, "list.or") }

func listOf[T any](items []T, last string) list {
	all := list{last: last}
	for _, item := range items {
		all.items = append(all.items, item)
	}
	return all
}

func (s list) In(l Language) string {
	worded := make([]string, len(s.items))
	for i, item := range s.items {
		worded[i] = l.word(item)
	}
	if n := len(worded) - 1; n > 0 && s.last != "" {
		return strings.Join(worded[:n], ", ") + " " + l.Template(s.last) + " " + worded[n]
	}
	return strings.Join(worded, ", ")
}

// word fills one slot. Plain slices are joined by commas.
func (l Language) word(value any) string {
	switch v := value.(type) {
	case Message:
		return l.Say(v)
	case Phrase:
		return v.In(l)
	case []string:
		return strings.Join(v, ", ")
	case []Message:
		return listOf(v, "").In(l)
	case int:
		return l.word(int64(v))
	case int64:
		if math.Abs(float64(v)) < 10000 { // it may be a year
			return strconv.FormatInt(v, 10)
		}
		return l.Integer(v)
	case float64:
		return l.Number(v)
	case interface{ UTC() time.Time }: // a time, or a type that embeds one
		return l.Bucket(v.UTC(), "")
	}
	return fmt.Sprint(value)
}

// Capital raises the first letter of a phrase.
func Capital(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	if !unicode.IsLower(first) {
		return phrase
	}
	return string(unicode.ToUpper(first)) + phrase[size:]
}
