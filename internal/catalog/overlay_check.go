package catalog

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // Time zones are checked on machines that have no list of their own.

	"go.yaml.in/yaml/v3"

	"assay/internal/problem"
	"assay/internal/table"
)

func fileError(cause, remedy string) error {
	return problem.New("The catalog file cannot be used.", cause, remedy).See(EditingPage)
}

func notYAML(err error) error {
	return fileError(fmt.Sprintf("It is not valid YAML: %s.", strings.TrimPrefix(err.Error(), "yaml: ")), "Check the indentation and quotes near there.")
}

func lineError(at *yaml.Node, cause, remedy string) error {
	return fileError(fmt.Sprintf("At line %d, %s", at.Line, cause), remedy)
}

func unknown(at *yaml.Node, kind, name string, known []string) error {
	const mostListed = 40
	remedy := "Use one of: " + strings.Join(known[:min(len(known), mostListed)], ", ") + "."
	switch {
	case len(known) == 0:
		remedy = "Delete that entry."
	case len(known) > mostListed:
		remedy += " Run assay catalog to see the rest."
	}
	return lineError(at, fmt.Sprintf("there is no %s %q.", kind, name), remedy)
}

func checkTimeZone(root *yaml.Node, zone string) error {
	if _, err := time.LoadLocation(zone); err != nil || zone == "Local" {
		return lineError(fieldOf(root, "time_zone"), fmt.Sprintf("there is no time zone %q.", zone), "Use an IANA name, such as Asia/Jakarta or America/New_York.")
	}
	return nil
}

func checkFiscalYear(root *yaml.Node, start int) error {
	if start < 0 || start > int(time.December) {
		return lineError(fieldOf(root, "fiscal_year_start"), fmt.Sprintf("there is no month %d.", start), "Use a number from 1 to 12.")
	}
	return nil
}

func fieldOf(mapping *yaml.Node, name string) *yaml.Node {
	return mapping.Content[max(0, slices.IndexFunc(mapping.Content, func(n *yaml.Node) bool { return n.Value == name }))]
}

// respell checks that each name is empty or a column of the table, and spells it as the table does.
func (t *Table) respell(at *yaml.Node, names ...*string) error {
	for _, name := range names {
		if column := t.Column(*name); column != nil {
			*name = column.Name
		} else if *name != "" {
			return t.noColumn(at, *name)
		}
	}
	return nil
}

func (t *Table) respellAll(at *yaml.Node, lists ...[]string) error {
	for _, list := range lists {
		for i, name := range list {
			column := t.Column(name)
			if column == nil {
				return t.noColumn(at, name)
			}
			list[i] = column.Name
		}
	}
	return nil
}

func (t *Table) noColumn(at *yaml.Node, name string) error {
	return unknown(at, "column of "+t.Name+" named", name, namesOf(t.Columns, func(c *Column) string { return c.Name }))
}

// home checks that a name is a table, and spells it as the catalog does.
func (c *Catalog) home(at *yaml.Node, field string, name *string) (*Table, error) {
	t, known := c.Table(*name), namesOf(c.Tables, func(t *Table) string { return t.Name })
	switch {
	case *name == "":
		return nil, lineError(at, fmt.Sprintf("%q is missing.", field), "Name one of these tables: "+strings.Join(known, ", ")+".")
	case t == nil:
		return nil, unknown(at, "table", *name, known)
	}
	*name = t.Name
	return t, nil
}

func (t *Table) check(at *yaml.Node) error {
	if err := errors.Join(t.respellAll(at, t.Key), t.respell(at, &t.Time, &t.Snapshot)); err != nil {
		return err
	}
	for _, name := range []string{t.Time, t.Snapshot} {
		if c := t.Column(name); name != "" && !c.looks().IsTime() && c.DatePart != "year" {
			return lineError(at, fmt.Sprintf("%s.%s holds no dates.", t.Name, name), `Give time and snapshot a date column, or "".`)
		}
	}
	return nil
}

func (c *Column) looks() table.Type {
	if c.Doubt != nil {
		return c.Doubt.Looks
	}
	return c.Type
}

var (
	roles     = []string{string(Key), string(Label), string(Category), string(Measure), string(Time), string(Flag)}
	dateParts = []string{"year", "quarter", "month"}
)

func (t *Table) checkColumn(at *yaml.Node, c *Column) error {
	switch {
	case !slices.Contains(roles, string(c.Role)):
		return unknown(at, "role", string(c.Role), roles)
	case c.DatePart != "" && !slices.Contains(dateParts, c.DatePart):
		return unknown(at, "date part", c.DatePart, dateParts)
	case c.Role == Measure && !c.looks().IsNumeric(), c.Role == Time && !c.looks().IsTime():
		return lineError(at, fmt.Sprintf("%s is of type %s, so its role cannot be %s.", c.Name, c.Type, c.Role), "Choose another role, or correct the values in the data.")
	case c.Ledger != "" && !slices.Contains(ledgerParts, string(c.Ledger)):
		return unknown(at, "ledger part", string(c.Ledger), ledgerParts)
	case (c.Ledger == Side || c.Ledger == AccountType) && len(c.Credits) == 0:
		return lineError(at, fmt.Sprintf("%s does not say which values are credits.", c.Name), `Add a line such as "credits: [CR]".`)
	case c.Role == Flag && len(c.Yes) == 0:
		return lineError(at, fmt.Sprintf("the flag %s does not say which values mean yes.", c.Name), `Add a line such as "yes: [Y]".`)
	case c.Role == Measure && c.Unit == table.Code:
		c.Unit = ""
	}
	if c.Role != Flag {
		c.Yes = nil
	}
	if err := t.respell(at, &c.WeightedBy); err != nil {
		return err
	}
	if c.WeightedBy != "" && !t.Column(c.WeightedBy).looks().IsNumeric() {
		return lineError(at, fmt.Sprintf("%s holds no numbers.", c.WeightedBy), "Give weighted_by a quantity column.")
	}
	return nil
}

func (c *Catalog) checkCurrency(at *yaml.Node, holder *Table, amount *Column) (err error) {
	if amount.CurrencyColumn == "" {
		amount.CurrencyTable = ""
	}
	if amount.CurrencyTable != "" {
		if holder, err = c.home(at, "currency_table", &amount.CurrencyTable); err != nil {
			return err
		}
	}
	return holder.respell(at, &amount.CurrencyColumn)
}

func (c *Catalog) checkLink(at *yaml.Node, l *Link) error {
	from, fromErr := c.home(at, "from", &l.From)
	to, toErr := c.home(at, "to", &l.To)
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	if c.Table(l.Name) != nil {
		return lineError(at, fmt.Sprintf("the link %q has the name of a table.", l.Name), "Give it another name.")
	}
	return errors.Join(from.respellAll(at, l.FromColumns), to.respellAll(at, l.ToColumns))
}

func (c *Catalog) checkEntity(at *yaml.Node, e *Entity) error {
	t, err := c.home(at, "table", &e.Table)
	if err != nil {
		return err
	}
	return t.respellAll(at, e.Key, e.Label)
}

func (c *Catalog) checkMetric(at *yaml.Node, m *Metric) error {
	if m.Table == "" && len(c.Tables) == 1 {
		m.Table = c.Tables[0].Name
	}
	t, err := c.home(at, "table", &m.Table)
	if err != nil {
		return err
	}
	if strings.TrimSpace(m.Expression) == "" {
		return lineError(at, fmt.Sprintf("the metric %q has no expression.", m.Name), `Add a line such as "expression: sum(amount)".`)
	}
	return t.respell(at, &m.Reversals)
}
