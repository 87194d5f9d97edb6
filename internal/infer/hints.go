package infer

import (
	"bytes"
	_ "embed"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"assay/internal/words"
)

//go:embed hints.yaml
var hintsFile []byte

// phrases are runs of singular English words.
type phrases []string

// UnmarshalYAML reads each phrase as a name is read, so that both sides get the same spelling.
func (p *phrases) UnmarshalYAML(node *yaml.Node) error {
	err := node.Decode((*[]string)(p))
	for i, phrase := range *p {
		(*p)[i] = strings.Join(words.Concepts(phrase), " ")
	}
	return err
}

// hintSet mirrors hints.yaml, which says what each list means.
type hintSet struct {
	Filler, ID, Generic, Line, Thing, Product, Customer, Supplier, Person, Document, Happening phrases
	Category, Code, Name, Detail, Text, Personal, Actor, Flag                                  phrases
	Year, Birth, Audit, Event, Start, Planned, Visit, Later, Moment, Snapshot, Level, Movement phrases
	Money, Count, Percent, Ratio, Averaged, Summed, Currency                                   phrases
	Plain, Sales, Amount, Quantity, Price, Discount, Cost, Profit, Stock                       phrases
	Selling, Buying, Storing, Pricing, Spending, Foreign, Elapsed, Charged, Billed, Paid       phrases

	Books, Crowd, Occasion, Served, Takings phrases
	NotTakings                              phrases `yaml:"not_takings"`
	TellingID                               phrases `yaml:"telling_id"`
	DebitSide                               phrases `yaml:"debit_side"`
	CreditSide                              phrases `yaml:"credit_side"`
	IncomeTypes                             phrases `yaml:"income_types"`
	ExpenseTypes                            phrases `yaml:"expense_types"`
	DebitTypes                              phrases `yaml:"debit_types"`
	CreditTypes                             phrases `yaml:"credit_types"`
	WeakID                                  phrases `yaml:"weak_id"`
	NamedThing                              phrases `yaml:"named_thing"`
	FirstName                               phrases `yaml:"first_name"`
	LastName                                phrases `yaml:"last_name"`
	MoneyTable                              phrases `yaml:"money_table"`
	LineTotal                               phrases `yaml:"line_total"`
	UnitCost                                phrases `yaml:"unit_cost"`
	NotSelling                              phrases `yaml:"not_selling"`

	Beside, Outlay, Service, Extra phrases

	Yes, No, Days         []string
	Refers                map[string]phrases
	Duration, Unit, Short map[string]string
	ShortDuration         map[string]string `yaml:"short_duration"`
}

// hints is read on first use, so that a cached start does not pay for it.
var hints = sync.OnceValue(func() *hintSet {
	var h hintSet
	decoder := yaml.NewDecoder(bytes.NewReader(hintsFile))
	decoder.KnownFields(true)
	if err := decoder.Decode(&h); err != nil {
		panic("infer: hints.yaml: " + err.Error())
	}
	return &h
})
