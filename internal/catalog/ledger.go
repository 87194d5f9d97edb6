package catalog

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/words"
)

// LedgerPart says what a column is in double-entry books.
type LedgerPart string

// The parts of a ledger. A table has a Debit and a Credit, or else a Posted amount, which is signed unless it has a Side.
const (
	Debit       LedgerPart = "debit"
	Credit      LedgerPart = "credit"
	Posted      LedgerPart = "amount"
	Side        LedgerPart = "side"
	AccountType LedgerPart = "account_type"
)

var ledgerParts = []string{string(Debit), string(Credit), string(Posted), string(Side), string(AccountType)}

// LedgerMetrics returns the figures that follow from the columns' parts: the net amount, with each account's natural
// sign where account types are known, and then also revenue, expenses and profit.
func (c *Catalog) LedgerMetrics() (metrics []Metric) {
	books := slices.DeleteFunc(slices.Clone(c.Tables), func(t *Table) bool { net, _ := t.netDebit(); return net == "" })
	for _, t := range books {
		net, amount := t.netDebit()
		add := func(name, expression, description string) {
			m := Metric{Name: name, Table: t.Name, Expression: "sum(" + expression + ")", Unit: amount.Unit,
				Description: description, Inferred: true}
			if len(books) > 1 {
				m.Name, m.Synonyms = words.Plain(t.Name)+" "+name, []string{name}
			}
			metrics = append(metrics, m)
		}
		kind, written := c.accountType(t)
		if kind == nil {
			add("net amount", net, "Debits less credits.")
			continue
		}
		signed := func(types []string, sign, otherwise string) string {
			return fmt.Sprintf("CASE WHEN %s THEN %s(%s) ELSE %s END", isAmong(written, types), sign, net, otherwise)
		}
		add("net amount", signed(kind.Credits, "-", net), "Each account has its natural sign.")
		if len(kind.Income) > 0 {
			add("revenue", signed(kind.Income, "-", "0"), "")
		}
		if len(kind.Expenses) > 0 {
			add("expenses", signed(kind.Expenses, "", "0"), "")
		}
		if len(kind.Income) > 0 && len(kind.Expenses) > 0 {
			add("profit", signed(slices.Concat(kind.Income, kind.Expenses), "-", "0"), "")
		}
	}
	return metrics
}

func (t *Table) ledgerColumn(part LedgerPart) *Column {
	if i := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Ledger == part }); i >= 0 {
		return t.Columns[i]
	}
	return nil
}

// netDebit returns a row's debit less its credit as SQL, or "", and the column that gives its unit.
func (t *Table) netDebit() (string, *Column) {
	debit, credit, amount, side := t.ledgerColumn(Debit), t.ledgerColumn(Credit), t.ledgerColumn(Posted), t.ledgerColumn(Side)
	switch {
	case debit != nil && credit != nil:
		return fmt.Sprintf("coalesce(%s, 0) - coalesce(%s, 0)", sqltree.QuoteName(debit.Name), sqltree.QuoteName(credit.Name)), debit
	case amount != nil && side != nil:
		return fmt.Sprintf("CASE WHEN %s THEN -%s ELSE %[2]s END", isAmong(sqltree.QuoteName(side.Name), side.Credits),
			sqltree.QuoteName(amount.Name)), amount
	case amount != nil:
		return sqltree.QuoteName(amount.Name), amount
	}
	return "", nil
}

// accountType returns the type of each row's account, in the table or one that it links to, and its name in SQL.
func (c *Catalog) accountType(t *Table) (*Column, string) {
	if kind := t.ledgerColumn(AccountType); kind != nil {
		return kind, sqltree.QuoteName(kind.Name)
	}
	for _, l := range c.Links {
		if l.From != t.Name {
			continue
		}
		if kind := c.Table(l.To).ledgerColumn(AccountType); kind != nil {
			return kind, sqltree.QuoteName(l.To) + "." + sqltree.QuoteName(kind.Name)
		}
	}
	return nil, ""
}

func isAmong(column string, values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = sqltree.QuoteText(value)
	}
	return fmt.Sprintf("%s IN (%s)", column, strings.Join(quoted, ", "))
}

// AddLedgerMetrics adds those of the metrics whose names are free.
func (c *Catalog) AddLedgerMetrics(metrics []Metric) {
	for _, m := range metrics {
		if c.Metric(m.Name) == nil {
			c.Metrics = append(c.Metrics, m)
		}
	}
}

// withLedgersOf returns the catalog with the ledger metrics that an edited one's columns give, in place of its own.
func (c *Catalog) withLedgersOf(edited *Catalog) *Catalog {
	own, copied := c.LedgerMetrics(), *c
	linked := *edited
	linked.Links = c.Links
	wanted := linked.LedgerMetrics()
	if reflect.DeepEqual(own, wanted) {
		return c
	}
	copied.Metrics = slices.DeleteFunc(slices.Clone(c.Metrics), func(m Metric) bool {
		return slices.ContainsFunc(own, func(o Metric) bool { return o.Name == m.Name && o.Expression == m.Expression })
	})
	copied.AddLedgerMetrics(wanted)
	return &copied
}
