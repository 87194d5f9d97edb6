package infer

import (
	"regexp"

	"assay/internal/catalog"
	"assay/internal/table"
)

// isNamedAsPersonal goes by the column's name. One that is called after a person, such as "sales rep"
// or "approved by", holds people's names however often they repeat.
func (c *column) isNamedAsPersonal() bool {
	h := hints()
	isPerson := c.says.ends(h.Person) || c.says.ends(h.Actor) || c.subject.ends(h.Actor) && c.says.head() == "name"
	return c.says.ends(h.Personal) || c.subject.ends(h.Personal) && c.says.head() != "id" || c.says.has(h.Birth) ||
		c.Role == catalog.Label && c.subject.ends(h.Person) ||
		c.Type == table.Text && c.Role != catalog.Key && (isPerson || isDoneBy(c.Name))
}

var (
	isDoneBy = regexp.MustCompile(`(?i:[ _-](by|oleh))$|[a-z]By$`).MatchString
	isStreet = regexp.MustCompile(`(?i)^\d+\w? .+ (street|st|road|rd|avenue|ave|lane|ln|drive|dr|blvd)\b|^(jl|jalan)\.? `).MatchString
)

func (c *column) holdsPersonalValues() bool { return c.mostly(isEmail) || c.mostly(isStreet) }
