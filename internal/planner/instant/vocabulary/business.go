package vocabulary

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"assay/internal/words"
)

// Kind is a family of English words, named by its section in data/business.txt.
type Kind string

// The kinds of word.
const (
	Customer     Kind = "customer"      // who buys
	Staff        Kind = "staff"         // who sells or serves
	Supplier     Kind = "supplier"      // who is bought from
	Party        Kind = "party"         // any other person or company
	Goods        Kind = "goods"         // what is sold
	Counted      Kind = "counted"       // what is sold by the piece, where only its type has a column
	Grouping     Kind = "grouping"      // a family of goods
	Event        Kind = "event"         // a dated document, such as an order
	Place        Kind = "place"         // somewhere
	State        Kind = "state"         // an adjective that means "above zero" of the measure it names
	Sum          Kind = "sum"           // a document whose total means its amount, not its count
	Extra        Kind = "extra"         // an amount that goes with a price, such as a discount
	Unwanted     Kind = "unwanted"      // a figure of which less is better
	Planned      Kind = "planned"       // expected, and not what happened
	Ongoing      Kind = "ongoing"       // says that only what has not ended is meant
	Recurring    Kind = "recurring"     // how often an amount falls due
	Mass         Kind = "mass"          // a word for an amount, even where a table has it as its name
	Void         Kind = "void"          // the status of a row that never took effect
	Failed       Kind = "failed"        // that of a payment that did not go through, or was given back
	Doubtful     Kind = "doubtful"      // a status that people often leave out of a total
	Unstemmed    Kind = "unstemmed"     // no form of the word that it looks like, as "rating" is not of "rate"
	Trait        Kind = "trait"         // a property of a person
	Minor        Kind = "minor"         // a word of a name that people leave out
	Joiner       Kind = "joiner"        // a small word inside a name
	AfterMeasure Kind = "after-measure" // a word that people add to a measure's name
	AfterText    Kind = "after-text"    // a word that people add to another column's name
	Part         Kind = "part"          // a row that is a piece of a document, such as a line
	Unit         Kind = "unit"          // what a figure is measured in, other than money and time
	Generic      Kind = "generic"       // a word for a figure that does not say which
	Spending     Kind = "spending"      // the end of an amount's name that people leave out or add
	Outlay       Kind = "outlay"        // money that goes out
	Post         Kind = "post"          // what someone is employed as
	Payment      Kind = "payment"       // a row of money that came in
	Happening    Kind = "happening"     // a verb for what took place, as what is cancelled or still to come did not
	Taking       Kind = "taking"        // a verb for a booking that comes in
	TookPlace    Kind = "took-place"    // the status of what took place
	Booking      Kind = "booking"       // a verb for making an appointment, whether or not it is kept
	Service      Kind = "service"       // what is done at one
	Accrued      Kind = "accrued"       // a word of the name of a figure that has built up
	Serving      Kind = "serving"       // a verb for what staff do
	Missed       Kind = "missed"        // that of an appointment that someone did not keep
	InForce      Kind = "in-force"      // that of what has not ended
	Ending       Kind = "ending"        // a word of the name of the date on which it did
	Status       Kind = "status"        // a word of the name of a column that says what became of a row
	Agreement    Kind = "agreement"     // a row that runs for a time, and whose past stands when it is cancelled
	Wage         Kind = "wage"          // what staff are paid
	Buying       Kind = "buying"        // a verb for what only a customer does
	Object       Kind = "object"        // a thing that stays, whatever date it has
	Paying       Kind = "paying"        // a verb for money that comes in
	Outcome      Kind = "outcome"       // a verb that is also the status of the rows that it happened to
	Sorting      Kind = "sorting"       // the word that makes "container type" the name of a kind
	Anyone       Kind = "anyone"        // a word for those who are served, in any trade
	Billing      Kind = "billing"       // a verb for asking for money
	Now          Kind = "now"           // says that today is meant
	Inward       Kind = "inward"        // a verb, or a value, for goods that come in
	Outward      Kind = "outward"       // one for goods that go out
	Debt         Kind = "debt"          // a noun for what is owed
	Owing        Kind = "owing"         // the status of a bill of which nothing is paid
	PartPaid     Kind = "part-paid"     // that of one of which some is
	Net          Kind = "net"           // a word of the name of an amount that has no extras in it
	Gross        Kind = "gross"         // one of the name of an amount that has them
	Tax          Kind = "tax"           // an extra that is paid and owed with the price
	Ceiling      Kind = "ceiling"       // a bound on someone's total
	Irregular    Kind = "irregular"     // a participle that does not end in "ed"
	NoVerb       Kind = "no-verb"       // a noun that does
	Dating       Kind = "dating"        // the word that makes "ship date" the name of a date
	Undoing      Kind = "undoing"       // a word of the name of a cancellation's date, reason or amount
	Offset       Kind = "offset"        // a ledger's row that is set against its bills
	Past         Kind = "past"          // a small verb that puts a question in the past
	Presence     Kind = "presence"      // a word for having turned up
	Everyday     Kind = "everyday"      // a real word that is never a typo or a part of a name
)

// Business is what English words mean in company data, whatever language the question is in.
type Business struct {
	kinds    map[Kind]map[string]bool
	synonyms map[string][]string
	aliases  map[string][]string
	agents   map[string][]string
	families map[string]string
	words    map[string]bool
}

// OfBusiness returns the shared business vocabulary.
var OfBusiness = sync.OnceValue(func() *Business {
	b := &Business{kinds: map[Kind]map[string]bool{}, synonyms: map[string][]string{}, aliases: map[string][]string{},
		agents: map[string][]string{}, families: map[string]string{}, words: map[string]bool{}}
	eachPhrase("business", func(section Entry, phrase string, meanings []string) {
		if section.Class == "values" {
			spellings := append([]string{phrase}, meanings...)
			for _, spelling := range spellings {
				b.aliases[spelling] = append(b.aliases[spelling], spellings...)
			}
			return
		}
		if section.Class == "agents" {
			b.agents[phrase] = meanings
			return
		}
		if section.Class == "families" {
			b.families[phrase] = meanings[0]
			return
		}
		phrase = singular(phrase)
		for word := range strings.FieldsSeq(phrase) {
			b.words[word] = true
		}
		if section.Class == "synonyms" {
			b.synonyms[phrase] = append(b.synonyms[phrase], meanings...)
			return
		}
		kind := Kind(section.Class)
		if b.kinds[kind] == nil {
			b.kinds[kind] = map[string]bool{}
		}
		b.kinds[kind][phrase] = true
	})
	return b
})

func singular(phrase string) string {
	parts := strings.Fields(phrase)
	for i, word := range parts {
		parts[i] = words.Singular(word)
	}
	return strings.Join(parts, " ")
}

// inAnyForm looks up a phrase in the singular or, failing that, a verb as its past: "joining" and "join" as "joined".
func inAnyForm(entries map[string][]string, phrase string) []string {
	verb, rest, _ := strings.Cut(singular(phrase), " ")
	root := strings.TrimSuffix(verb, "ing")
	for _, form := range []string{verb, root + "ed", root + "d"} {
		if found := entries[strings.TrimSpace(form+" "+rest)]; found != nil {
			return found
		}
	}
	return nil
}

// Is reports whether a singular word is of any of the kinds.
func (b *Business) Is(word string, kinds ...Kind) bool {
	return slices.ContainsFunc(kinds, func(kind Kind) bool { return b.kinds[kind][word] })
}

// Of returns the words of a kind, sorted.
func (b *Business) Of(kind Kind) []string { return slices.Sorted(maps.Keys(b.kinds[kind])) }

// IsMinor reports whether a word, in either number, is one that people leave out of a name.
func IsMinor(word string) bool { return OfBusiness().Is(words.Singular(word), Minor) }

// Synonyms returns the names that data may use for a phrase, best first.
func (b *Business) Synonyms(phrase string) []string { return inAnyForm(b.synonyms, phrase) }

// Agents returns who does what a verb says, where its spelling does not tell: the doctor, for "treated".
func (b *Business) Agents(verb string) []string { return b.agents[verb] }

// Family returns the word that another is a form of, where spelling does not tell: "admit", for "admission".
func (b *Business) Family(word string) string { return cmp.Or(b.families[word], word) }

// Aliases returns other spellings of a value, as "usa" is of "united states". It may hold the phrase itself.
func (b *Business) Aliases(phrase string) []string { return b.aliases[phrase] }

// Knows reports whether a word is an ordinary word of business, rather than a name or a typo.
func (b *Business) Knows(word string) bool {
	return b.words[words.Singular(word)] || words.IsKnown(word)
}

// Words returns the words that Knows accepts, sorted.
func (b *Business) Words() []string {
	return slices.Compact(slices.Sorted(slices.Values(append(slices.Collect(maps.Keys(b.words)), words.Known()...))))
}

// IsParticiple reports whether an English word is a verb's form for what was done, as "shipped" and "paid" are.
func IsParticiple(word string) bool {
	return strings.HasSuffix(word, "ed") && !OfBusiness().Is(word, NoVerb) || OfBusiness().Is(word, Irregular)
}

// IsDateWord reports whether a word, in either number, says that a name is that of a date.
func IsDateWord(word string) bool { return OfBusiness().Is(words.Singular(word), Dating) }
