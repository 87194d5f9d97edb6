package verify

import (
	"embed"
	"strconv"
	"strings"
	"sync"

	"assay/internal/locale"
)

//go:embed data/*.txt
var lexiconFiles embed.FS

// class is a part that a phrase can play in a sentence.
type class string

// Classes that make a claim.
const (
	up       class = "up"       // rose
	down     class = "down"     // fell
	flat     class = "flat"     // unchanged
	more     class = "more"     // higher
	less     class = "less"     // lower
	same     class = "same"     // tied with
	top      class = "top"      // highest
	bottom   class = "bottom"   // lowest
	ordinal  class = "ordinal"  // second
	follows  class = "follows"  // followed by
	negative class = "negative" // unprofitable
	positive class = "positive" // profitable
)

// Classes that shade a claim.
const (
	direct   class = "direct" // takes its other side with no "than": ahead of
	weak     class = "weak"   // claims only beside a name: more
	judged   class = "judged" // turns round for a costly measure: best
	speed    class = "speed"  // turns round unless it is said of a movement: fastest
	peak     class = "peak"   // ranks periods
	steady   class = "steady" // holds at every step
	factor   class = "factor" // doubled
	times    class = "times"
	others   class = "others" // than any other
	among    class = "among"  // one of the highest
	shown    class = "shown"  // limits a claim to the rows at hand
	future   class = "future" // no table proves a forecast
	not      class = "not"
	none     class = "none" // a count of zero: no orders
	all      class = "all"
	only     class = "only"
	except   class = "except"
	loss     class = "loss" // gives the size of a negative figure
	rank     class = "rank"
	spread   class = "range"
	opening  class = "opening"
	closing  class = "closing"
	previous class = "previous"
	change   class = "change"
	share    class = "share"
	rate     class = "rate"
	whole    class = "whole" // speaks of all rows: total
	measure  class = "measure"
	costly   class = "costly" // less is better
)

// Classes that give a sentence its structure.
const (
	and          class = "and"
	turn         class = "turn" // while, but
	than         class = "than"
	versus       class = "versus"
	from         class = "from"
	to           class = "to"
	by           class = "by"
	at           class = "at"   // sets a name as the place or time
	link         class = "link" // leads from one figure to the next
	of           class = "of"   // leads from a figure to its measure
	which        class = "which"
	possessive   class = "possessive"
	pronoun      class = "pronoun"
	determiner   class = "determiner" // stands before a count of rows
	plain        class = "plain"
	abbreviation class = "abbreviation"
)

// Classes that spell numbers and dates.
const (
	number   class = "number"
	scale    class = "scale"
	fraction class = "fraction"
	majority class = "majority"
	percent  class = "percent"
	currency class = "currency"
	minus    class = "minus"
	nth      class = "nth"
	about    class = "about"
	over     class = "over"
	under    class = "under"
	nearly   class = "nearly"
	vague    class = "vague" // a figure that no cell can prove: thousands
	month    class = "month"
	weekday  class = "weekday"
	quarter  class = "quarter"
	timeUnit class = "time"
)

// sense holds the classes of a phrase, each with its value, if it has one.
type sense map[class]string

func (s sense) is(classes ...class) bool {
	for _, c := range classes {
		if _, ok := s[c]; ok {
			return true
		}
	}
	return false
}

func (s sense) value(c class) float64 {
	v, _ := strconv.ParseFloat(s[c], 64)
	return v
}

// lexicon maps the key of a phrase to its sense.
type lexicon map[string]sense

// longestPhrase is the most tokens that a phrase of the lexicon has.
const longestPhrase = 4

// lexicons each know every language, so that a claim is checked even in the wrong one. Where two
// disagree, as on "M", the reader's own language wins.
var lexicons = sync.OnceValue(func() map[locale.Language]lexicon {
	byLanguage := map[locale.Language]lexicon{}
	for _, own := range locale.Languages {
		l := lexicon{}
		for _, language := range locale.Languages {
			l.add(language)
		}
		l.add(own)
		byLanguage[own] = l
	}
	return byLanguage
})

func (l lexicon) add(language locale.Language) {
	text, _ := lexiconFiles.ReadFile("data/" + string(language) + ".txt")
	for line := range strings.Lines(string(text)) {
		head, phrases, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		classes, value, _ := strings.Cut(head, "=")
		for phrase := range strings.SplitSeq(phrases, ",") {
			key := keyOf(scan(phrase))
			if l[key] == nil {
				l[key] = sense{}
			}
			for c := range strings.FieldsSeq(classes) {
				l[key][class(c)] = value
			}
		}
	}
}

// match returns the sense of the longest phrase that starts the tokens, and its length.
func (l lexicon) match(tokens []token) (sense, int) {
	for n := min(longestPhrase, len(tokens)); n > 0; n-- {
		key := keyOf(tokens[:n])
		if s, ok := l[key]; ok {
			return s, n
		}
		if s, ok := l[strings.TrimSuffix(key, ownerSuffix)]; ok && len(key) > len(ownerSuffix)+1 {
			return s, n
		}
	}
	return nil, 0
}

// ownerSuffix is the Indonesian "its", which joins the word before it.
const ownerSuffix = "nya"
