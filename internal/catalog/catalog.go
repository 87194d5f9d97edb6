// Package catalog describes a source as plain data: its tables, columns, links, entities and metrics.
package catalog

import (
	"time"

	"assay/internal/table"
)

const (
	// PlainRow names the entity of a table whose name and columns do not tell what a row is.
	PlainRow = "row"
	// SourceFile is the column that tells which file a row of a stacked table came from.
	SourceFile = "source_file"
)

// Catalog is everything that planners and the compiler know about one source.
type Catalog struct {
	// Source is the id that an access value must grant.
	Source string `yaml:"-"`
	// TimeZone is the IANA zone in which instants become days. Empty means UTC.
	TimeZone string `yaml:"time_zone,omitempty"`
	// FiscalYearStart is the first month of the fiscal year, from 1 to 12, or 0 while it is not known.
	FiscalYearStart int `yaml:"fiscal_year_start,omitempty"`
	// FiscalYearNamedByStart is set where FY2024 starts in 2024. Otherwise it ends in 2024.
	FiscalYearNamedByStart bool `yaml:"fiscal_year_named_by_start,omitempty"`
	// Mapping is the user's, and has already made its tables.
	Mapping  []Mapping `yaml:"mapping,omitempty"`
	Tables   []*Table  `yaml:"tables"`
	Links    []Link    `yaml:"links,omitempty"`
	Entities []Entity  `yaml:"entities,omitempty"`
	Metrics  []Metric  `yaml:"metrics,omitempty"`
	// Notes are facts about the whole source, such as files that were left out.
	Notes []string `yaml:"notes,omitempty"`
	// StandIns holds what a source of this kind should have, and this one lacks. One of its tables that is
	// not Unsynced lists the missing columns of a real one. It is never changed, so copies share it.
	StandIns *Catalog `yaml:"-"`
}

// Table is one table of a source.
type Table struct {
	Name        string   `yaml:"name"`
	Description string   `yaml:"description,omitempty"`
	Synonyms    []string `yaml:"synonyms,omitempty,flow"`
	Rows        int64    `yaml:"rows"`
	// Key holds the columns that identify a row, checked in the data. It is empty when none do.
	Key []string `yaml:"key,omitempty,flow"`
	// Time is the date that a period means when a question names none.
	Time string `yaml:"time,omitempty"`
	// Snapshot names the date column of a table that repeats balances for each date.
	// Such a table is read at the last date of each bucket, and never summed across dates.
	Snapshot string `yaml:"snapshot,omitempty"`
	// Rivals are tables with the same columns that were kept apart, such as budget and actual.
	Rivals  []string  `yaml:"rivals,omitempty,flow"`
	Columns []*Column `yaml:"columns"`
	// Files and Modified tell where the rows came from and how fresh they are.
	Files    []string  `yaml:"-"`
	Modified time.Time `yaml:"-"`
	// Notes say what reading the files did, such as leaving out a totals row.
	Notes []string `yaml:"notes,omitempty"`
	// Warnings are notes that could change a figure. Every answer that reads the table shows them.
	Warnings []string `yaml:"warnings,omitempty"`
	// Live marks a table that is asked in its database, so its rows may have changed since its statistics were taken.
	Live bool `yaml:"-"`
	// Unsynced marks a stand-in.
	Unsynced bool `yaml:"-"`
	// Scrubbed is set once the table tells nothing of what one caller may not see.
	Scrubbed bool `yaml:"-" json:",omitempty"`
	// Physical is set for a table of a database.
	Physical *Physical `yaml:"-" json:",omitempty"`
}

// Role says what a column is for.
type Role string

// The roles of a column.
const (
	Key      Role = "key"      // identifies something; counted, never summed
	Label    Role = "label"    // a name or other free text
	Category Role = "category" // one of a set of values, years and postcodes included
	Measure  Role = "measure"  // a quantity
	Time     Role = "time"     // a date or timestamp
	Flag     Role = "flag"     // yes or no
)

// Column is one column of a table.
type Column struct {
	Name        string     `yaml:"name"`
	Type        table.Type `yaml:"type"`
	Role        Role       `yaml:"role"`
	Unit        table.Unit `yaml:"unit,omitempty"`
	Description string     `yaml:"description,omitempty"`
	Synonyms    []string   `yaml:"synonyms,omitempty,flow"`
	// Averaged marks a measure that does not add up, such as a price, a rate or an age.
	Averaged bool `yaml:"averaged,omitempty"`
	// WeightedBy names the quantity column that also weights this price's average.
	WeightedBy string `yaml:"weighted_by,omitempty"`
	// CurrencyColumn names the column with each amount's currency, when there are several currencies.
	CurrencyColumn string `yaml:"currency_column,omitempty"`
	// CurrencyTable is the table of that column, when it lies on the one side of a link, as an order does.
	CurrencyTable string `yaml:"currency_table,omitempty"`
	// Yes holds the values of a flag that mean yes, as text: "true", "1", "Yes". Other values mean no.
	Yes []string `yaml:"yes,omitempty,flow"`
	// Ledger is the column's part in double-entry books.
	Ledger LedgerPart `yaml:"ledger,omitempty"`
	// Credits are the values that mean a credit, of a side; or of an account type, those whose balance is a credit.
	Credits []string `yaml:"credits,omitempty,flow"`
	// Income and Expenses are the account types that make up profit.
	Income   []string `yaml:"income,omitempty,flow"`
	Expenses []string `yaml:"expenses,omitempty,flow"`
	// DatePart is "year", "quarter" or "month" for a column that holds just that part of a date.
	DatePart string `yaml:"date_part,omitempty"`
	// Instant marks a timestamp in UTC, whose day depends on the catalog's time zone.
	Instant  bool `yaml:"instant,omitempty"`
	Personal bool `yaml:"personal,omitempty"`
	// Avoid keeps a column that would mislead from being picked by a question's plain words.
	Avoid bool `yaml:"avoid,omitempty"`
	// Unsynced marks a stand-in.
	Unsynced bool `yaml:"-"`
	// Physical is the column's name in a database, where that is not Name.
	Physical string `yaml:"-" json:",omitempty"`
	// Native is a database's own name for the type, such as "uuid" or "timestamp with time zone". By it the
	// compiler knows how to read the column as its Type. Of a file's columns, only wide decimals have one.
	Native string `yaml:"-" json:",omitempty"`
	// Nullable is set where a database allows NULL.
	Nullable bool `yaml:"-" json:",omitempty"`
	// Doubt is set when the column could not be read for sure. A query that needs it is refused.
	Doubt *Doubt `yaml:"-"`
	Stats Stats  `yaml:"stats,omitempty,flow"`
}

// Doubt says why a column is held as text though it looks like dates or numbers, and what settles it.
type Doubt struct {
	// Looks is the type that the column would have.
	Looks  table.Type
	Cause  string
	Remedy string
	// Strays is set when the only trouble is a few values of another kind, so that it may rightly be text.
	Strays bool
	// Masked is set when it is a policy that keeps the values back.
	Masked bool `json:",omitempty"`
}

// Stats describes a column's values. Min and Max are set for numbers, First and Last for times.
// In a large table, a Distinct of many thousands may be an estimate.
type Stats struct {
	Nulls    int64     `yaml:"nulls,omitempty"`
	Distinct int64     `yaml:"distinct,omitempty"`
	Min      float64   `yaml:"min,omitempty"`
	Max      float64   `yaml:"max,omitempty"`
	First    time.Time `yaml:"first,omitempty"`
	Last     time.Time `yaml:"last,omitempty"`
	// Common holds a few of the most frequent values of a category or flag, as text.
	Common []string `yaml:"common,omitempty,flow"`
}

// Link joins many rows of From to at most one row of To. ToColumns are unique in the data.
type Link struct {
	// Name is unique in the catalog.
	Name        string   `yaml:"name"`
	From        string   `yaml:"from"`
	FromColumns []string `yaml:"from_columns,flow"`
	To          string   `yaml:"to"`
	ToColumns   []string `yaml:"to_columns,flow"`
	// Default picks this link when several join the same two tables.
	Default  bool     `yaml:"default,omitempty"`
	Synonyms []string `yaml:"synonyms,omitempty,flow"`
	// Bridge marks a link between two sources. No row filter crosses one, or a member's own upload could decide what they see.
	Bridge bool `yaml:"-" json:",omitempty"`
}

// Entity is a kind of thing that people count and rank: grouped by its key and shown by its label.
// It is either a table's own row, or a thing that repeats in a wide table, as a customer does in a
// sheet of order lines.
type Entity struct {
	// Name is a singular noun in lower case, unique in the catalog: "customer", "order line".
	Name  string `yaml:"name"`
	Table string `yaml:"table"`
	// Key is empty for the rows of a table that has no key.
	Key []string `yaml:"key,omitempty,flow"`
	// Label holds the columns that, joined by a space, name the thing. Without any, the key does.
	Label []string `yaml:"label,omitempty,flow"`
	// LabelRepeats is set when two keys share a label, so that the key is shown too.
	LabelRepeats bool `yaml:"label_repeats,omitempty"`
	// Repeats is set when one such thing spans several rows of its table.
	Repeats  bool     `yaml:"repeats,omitempty"`
	Synonyms []string `yaml:"synonyms,omitempty,flow"`
}

// Metric is a named aggregate over its home table, such as sum(quantity * unit_price).
// It may read tables on the one side of a link, as table.column.
type Metric struct {
	Name       string     `yaml:"name"`
	Table      string     `yaml:"table"`
	Expression string     `yaml:"expression"`
	Unit       table.Unit `yaml:"unit,omitempty"`
	// Averaged marks a metric whose groups do not add up to its total, such as a margin.
	Averaged    bool     `yaml:"averaged,omitempty"`
	Description string   `yaml:"description,omitempty"`
	Synonyms    []string `yaml:"synonyms,omitempty,flow"`
	// Inferred metrics always show their formula in an answer.
	Inferred bool `yaml:"inferred,omitempty"`
	// Reversals names a column whose negative values are returns or credits. They are left in.
	Reversals string `yaml:"reversals,omitempty"`
}
