// Package lex reads a question as sequences of terms: grammar words, numbers, periods, parts of the
// catalog and stored values. Each sequence covers every word, and has a cost that grows with what was assumed.
package lex

import (
	"assay/internal/planner/instant/schema"
	"assay/internal/query"
)

// Class is what a term is. The vocabulary files list words under the classes that are named here.
type Class string

// Classes of term that the lexer builds.
const (
	Thing   Class = "thing"   // a metric, entity or column
	Value   Class = "value"   // stored values of the column in Thing
	Above   Class = "above"   // the rows where the measure in Thing is above zero, as in "late"
	Deed    Class = "deed"    // the verb in the name of the figure in Thing, as "pick" is in "picked kg"
	Literal Class = "literal" // text that is taken as typed
	Number  Class = "number"
	Period  Class = "period"
	mark    Class = "mark"
)

// Classes of grammar word. Arg holds what follows the class in the vocabulary's section header.
const (
	Again     Class = "again"     // "what about"; Arg may be narrow or split
	Aggregate Class = "aggregate" // Arg is a query.Aggregate
	Among     Class = "among"
	Amount    Class = "amount" // "how much"; Arg is "of" for a noun such as "value", and "either" for a word that also counts
	Best      Class = "best"   // Arg is desc, or asc for "worst"
	Between   Class = "between"
	Both      Class = "both"
	Bound     Class = "bound"   // Arg is since, after, before or until
	By        Class = "by"      // Arg is "each" for "for each"
	Compare   Class = "compare" // Arg is a query.Op
	Count     Class = "count"   // Arg is "things" for words that never ask for an amount
	Details   Class = "details" // "all the information"
	Distinct  Class = "distinct"
	Earlier   Class = "earlier" // "the year before"; Arg is a query.Grain, or empty
	Elapsed   Class = "elapsed" // "how long"
	Fiscal    Class = "fiscal"
	Fresh     Class = "fresh"   // "new question"
	Grain     Class = "grain"   // Arg is a query.Grain
	Growth    Class = "growth"  // Arg is up, down, a query.Grain, or empty
	Holding   Class = "holding" // "that include"
	Inside    Class = "inside"  // "in them"
	Latest    Class = "latest"  // Arg is asc or desc
	List      Class = "list"
	Many      Class = "many" // "the most"; Arg is asc or desc
	Minus     Class = "minus"
	Missing   Class = "missing"
	Most      Class = "most" // "the highest"; Arg is asc or desc
	Name      Class = "name" // "the names of"
	Newly     Class = "new"
	Not       Class = "not" // Arg is never, except, none, or empty
	Only      Class = "only"
	OrMore    Class = "or-more"
	Part      Class = "part" // Arg is a query.Part
	Over      Class = "over" // "divided by"
	Per       Class = "per"
	Rate      Class = "rate"
	Rest      Class = "rest"
	Rows      Class = "rows" // Arg is "times" for occasions, which may each span several rows
	Running   Class = "running"
	Share     Class = "share"
	Sort      Class = "sort" // Arg is asc, desc, or empty
	Text      Class = "text" // Arg is a query.Op
	Them      Class = "them"
	Top       Class = "top"   // Arg is asc or desc
	Trade     Class = "trade" // a verb of buying or selling; Arg lists the measures that it implies
	Trend     Class = "trend" // Arg is a query.Grain, or empty
	Unit      Class = "unit"  // Arg is a table.Unit
	Verb      Class = "verb"
	Versus    Class = "versus"   // Arg is up or down for "more" and "less"
	Weekdays  Class = "weekdays" // Arg lists days, where 1 is Monday
	When      Class = "when"
	Which     Class = "which" // Arg is "clause" for words that hold their verb, such as "what is"
	Who       Class = "who"
)

// Marks records the small words that stood before a term. With none, it follows the last term directly.
type Marks uint16

// The marks.
const (
	AfterGap Marks = 1 << iota
	AfterOf
	AfterFrom
	AfterTo
	AfterAnd
	AfterOr
	AfterWith
	AfterVerb
	AfterBreak   // a comma or the end of a sentence
	AfterDealing // a verb for what customers do, such as "visited"
	AfterPlus
)

var marksByName = map[string]Marks{"gap": AfterGap, "of": AfterOf, "from": AfterFrom, "to": AfterTo, "and": AfterAnd,
	"or": AfterOr, "with": AfterWith, "verb": AfterVerb, "dealing": AfterVerb | AfterDealing, "plus": AfterAnd | AfterPlus}

// Term is one unit of meaning.
type Term struct {
	Class Class
	Arg   string
	Marks Marks
	// Text is the term as it was typed.
	Text string

	Thing *schema.Thing
	// These tell how a Thing was said. In a language with no plural, it is neither Singular nor Plural.
	// Verbal is as in "shipped", and Loose is set when its main noun was left out.
	Singular, Plural, Verbal, Loose bool
	// Stretch is what was assumed to take the words for the Thing or the value.
	Stretch float64
	// Stretched is set when the words are far from the Thing's name, or from the value.
	Stretched bool
	// Agent is set when a verb named the one who does it, as "taught" does the teacher.
	Agent bool
	// Vague is set for a word that many columns have, such as "id" or "name", on its own.
	Vague bool

	// Priced is set when the word was "price", which never adds up.
	Priced bool
	// Values are what a Value matched, or the English forms of a verb. Partial is set when the words are only a part of them.
	Values  []string
	Partial bool

	Number float64
	// Percent and Money tell that a Number had a percent or currency sign.
	Percent, Money bool
	// Yearlike is set for a Number that is far likelier a year.
	Yearlike bool
	// Currency lists the units that a currency in its words may mean.
	Currency []string

	Period query.Period
	// Ahead is set when the length of time in Period starts today, and does not end then.
	Ahead bool
	// Ago is set when the Period is a length of time back from today.
	Ago bool
	// Lacks is the year or the month when a Period did not name it. It then lies in January or the whole of 2000.
	Lacks query.Grain

	// Corrected holds a misspelt word and what it was read as.
	Corrected [2]string
}

// After reports whether any of the marks stood before the term.
func (t Term) After(marks Marks) bool { return t.Marks&marks != 0 }

// Reading is one way to read all the words of a question.
type Reading struct {
	Terms []Term
	Cost  float64
	// Stretch is the part of Cost that comes from words not being the names and values that they are taken for.
	Stretch float64
	// Passed counts the small words and phrases, which make no term.
	Passed int
	// Verbs holds the English forms of the words that were read as mere verbs.
	Verbs []string
	// Trailing marks the small words after the last term.
	Trailing Marks
	// Present is the word, such as "currently", that asks about today, or "".
	Present string
	// RefersBack is set when a word has the ending for "its", and there is an earlier turn.
	RefersBack bool
}
