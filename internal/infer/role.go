package infer

import (
	"regexp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
	"assay/internal/words"
)

// assignRole decides what the column is for, from its type, its name and its values.
func (c *column) assignRole(p *probe) {
	if c.Role != "" {
		return
	}
	if c.Yes = c.yesValues(); c.Yes != nil {
		c.Role = catalog.Flag
		return
	}
	c.DatePart = c.datePart()
	switch {
	case c.looks().IsTime():
		c.Role = catalog.Time
	case c.DatePart != "":
		c.Role = catalog.Category
	case c.isNamedAsKey():
		c.Role = catalog.Key
	case c.looks().IsNumeric():
		c.Role = c.roleOfNumber(p)
	default:
		c.Role = c.roleOfText(p)
	}
}

// yesValues returns the values that mean yes, or nil unless the column is a flag.
func (c *column) yesValues() []string {
	const mostSpellings = 8
	h := hints()
	switch {
	case c.Type == table.Boolean:
		return []string{"true"}
	case len(c.samples) == 0 || c.Stats.Distinct > mostSpellings || c.says.ends(h.ID):
		return nil
	case c.Type.IsNumeric():
		return c.yesOfNumbers()
	}
	var yes []string
	noes, worded := 0, false
	for _, sample := range c.samples {
		folded := words.Fold(strings.TrimSpace(sample))
		first, _, qualified := strings.Cut(folded, " ")
		switch {
		case slices.Contains(h.Yes, folded):
			yes = append(yes, sample)
		case slices.Contains(h.No, folded):
			noes++
		case folded == "" || qualified && slices.Contains(h.No, first): // "No phone service"
			continue
		default:
			return nil
		}
		worded = worded || len(folded) > 1
	}
	// One letter alone proves nothing: F may be a gender, and NO a country.
	if (len(yes) == 0 || noes == 0) && !c.says.has(h.Flag) && (!worded || c.says.has(h.Category)) {
		return nil
	}
	if len(yes) == 0 && noes > 0 {
		return []string{"Yes"}
	}
	return yes
}

func (c *column) yesOfNumbers() []string {
	h := hints()
	if c.Stats.Min < 0 || c.Stats.Max > 1 {
		return nil
	}
	quantity := c.Unit != "" || c.says.has(h.Count) || c.says.ends(h.Money) && c.says.head() != "paid" || c.says.ends(h.Percent) ||
		c.says.ends(h.Averaged) && !c.says.ends(h.Moment) || c.says.ends(h.WeakID) || c.says.ends(h.Category) || c.duration() != ""
	if c.says.has(h.Flag) || c.Stats.Distinct == 2 && !quantity {
		return []string{"1"}
	}
	return nil
}

func (c *column) datePart() string {
	n := c.says.without(phrases{"number", "no", "name", "id"})
	within := func(least, most float64) bool {
		return c.Type.IsNumeric() && c.whole && c.filled > 0 && c.Stats.Min >= least && c.Stats.Max <= most
	}
	switch {
	case n.has(hints().Year) && within(1000, 2200) && !n.has(hints().Money):
		return "year"
	case within(1900, 2100) && c.holdsYears():
		return "year"
	case isPlural(c.Name) || n.has(phrases{"per", "tenure", "term", "duration", "age"}):
		return ""
	case n.head() == "month" && within(1, 12), n.head() == "period" && within(1, 12) && c.Stats.Max == 12 && c.isBesideYear():
		return "month"
	case n.head() == "quarter" && within(1, 4):
		return "quarter"
	}
	return ""
}

// isBesideYear reports whether the table names a year, and no month, so that twelve periods are its months.
func (c *column) isBesideYear() bool {
	names := func(p phrases) bool {
		return slices.ContainsFunc(c.owner.columns, func(other *column) bool { return other.says.has(p) })
	}
	return names(hints().Year) && !names(phrases{"month"})
}

// holdsYears goes by the values where the name says nothing, as one in another language does: years are
// few, and close together. A lone 2000 is more likely an amount.
func (c *column) holdsYears() bool {
	const mostYears, widestStep, roundNumber = 80, 5, 10
	if c.Unit != "" || c.Stats.Distinct > mostYears || !c.hasStrangeName() || c.isGluedID() {
		return false
	}
	if c.Stats.Distinct == 1 {
		return int(c.Stats.Min)%roundNumber != 0
	}
	return c.Stats.Max-c.Stats.Min <= float64(widestStep*(c.Stats.Distinct-1))
}

func (c *column) isNamedAsKey() bool {
	h := hints()
	switch {
	case c.Type == table.Number && !c.whole && c.filled > 0:
		return false
	case c.says.ends(h.ID):
		return !isPlural(c.Name)
	case c == c.owner.columns[0] && c.Type == table.Integer && c.isUnique() && len(c.says) > 1 && slices.Equal(c.says, c.owner.noun):
		return true
	case c.says.head() == "name" && c.subject.is(h.Document) && c.mostly(isCode):
		return true // web shops call an order's number its name
	case c.says.ends(h.WeakID):
		// A bare "#" or "number" anywhere but in front may be a count.
		bare := len(c.subject) == 0 && c.isUnique() && (c.says.head() == "code" || c == c.owner.columns[0])
		own := len(c.subject) > 0 && c == c.owner.columns[0] && c.isUnique() &&
			(c.owner.noun.endsWith(c.subject) || !c.subject.ends(h.Category) && !c.subject.ends(h.Text))
		named := !c.subject.ends(h.Category) && c.owner.hasNameOf(c.subject)
		return bare || own || named || c.subject.ends(h.Thing) || c.subject.ends(h.Generic) || c.subject.ends(h.Document)
	}
	return c.isGluedID()
}

var gluedID = regexp.MustCompile(`^[a-z]*[^aeiou]id$|^uid$`)

// isGluedID reports whether the first column has a name such as "uid" or "txid", with no known word in it.
func (c *column) isGluedID() bool {
	return c == c.owner.columns[0] && len(c.says) == 1 && gluedID.MatchString(c.says[0]) && !words.IsKnown(c.says[0])
}

func (c *column) roleOfNumber(p *probe) catalog.Role {
	h := hints()
	if c.Unit != "" && c.Unit != table.Code || !c.whole && c.Doubt == nil || isPlural(c.Name) && !c.says.ends(h.Category) {
		return catalog.Measure
	}
	measured := c.says.has(h.Money) || c.says.has(h.Count) || c.says.has(h.Averaged) || c.duration() != ""
	switch {
	case c.says.has(phrases{"phone", "fax"}) && !measured, c.says.ends(h.Name):
		return catalog.Label
	case c.says.ends(h.WeakID) && c.says.head() != "index" && !c.says.is(phrases{"number"}), c.says.ends(h.Category), c.Unit == table.Code:
		return catalog.Category
	case measured:
		return catalog.Measure
	case c.says.ends(h.Code):
		return catalog.Category
	case c.says.is(h.Crowd):
		return catalog.Measure // "pax" is how many, unless a link shows it to be who
	case c.says.is(h.Thing), c.says.is(h.Generic), h.Refers[c.says.String()] != nil, c.countsRows(p):
		return catalog.Key
	}
	return catalog.Measure
}

// countsRows reports whether the column comes first and numbers the rows, as 1, 2, 3 does, or, under a name
// that says nothing, as 24001, 24007, 24013 does.
func (c *column) countsRows(p *probe) bool {
	const fewestRows, fewestCodes = 5, 20
	coded := c.hasStrangeName() && c.filled >= fewestCodes && c.Stats.Max < 2*c.Stats.Min
	if c != c.owner.columns[0] || c.filled < fewestRows || c.Stats.Max-c.Stats.Min+1 != float64(c.owner.Rows) && !coded {
		return false
	}
	p.settle(c)
	return c.identifies()
}

func (c *column) roleOfText(p *probe) catalog.Role {
	const manyValues, varied, longText = 20, 0.7, 60
	h := hints()
	switch {
	case c.says.ends(h.Category), c.subject.ends(h.Category), c.says.head() == "name" && c.subject.ends(h.Moment):
		return catalog.Category
	case c.says.head() == "title" && c.owner.personName() != nil:
		return catalog.Category
	case c.says.ends(h.Name), c.says.ends(h.Text), c.subject.ends(h.Text), c.says.has(phrases{"address"}), c.mostly(isEmail), c.mostly(func(s string) bool { return len(s) > longText }):
		return catalog.Label
	case c.mostly(isCode) && c.says.is(h.Thing):
		return catalog.Key
	case c.mostly(isCode) && (c == c.owner.columns[0] || c.says.ends(h.WeakID)):
		if p.settle(c); c.identifies() && !c.says.ends(h.Code) {
			return catalog.Key
		}
	}
	if c.Stats.Distinct > manyValues && c.variety() > varied {
		return catalog.Label
	}
	return catalog.Category
}

func isCode(text string) bool { return hasDigit(text) && !strings.Contains(text, " ") }

var isEmail = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[^@\s]+$`).MatchString

// finish sets what follows from the role, once links and labels have had their say in it.
func (c *column) finish() {
	if c.Role != catalog.Measure && c.Role != catalog.Flag && c.Type.IsNumeric() {
		c.Unit, c.Averaged, c.WeightedBy, c.CurrencyColumn, c.CurrencyTable = table.Code, false, "", "", ""
	}
	if c.Role == catalog.Category || c.Role == catalog.Flag {
		c.Stats.Common = c.samples[:min(maxCommon, len(c.samples))]
	}
	if c.Role != catalog.Measure && c.Role != catalog.Flag && c.parent == nil {
		c.Personal = c.Personal || c.isNamedAsPersonal() || c.holdsPersonalValues()
	}
}
