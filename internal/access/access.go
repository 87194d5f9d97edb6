// Package access says what one caller may read.
package access

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"assay/internal/problem"
)

// Access is required by the compiler, the engine, the value index and every cache key.
// Its zero value denies everything.
type Access struct {
	Organization string      `json:"organization"`
	Sources      []string    `json:"sources"`
	RowFilters   []RowFilter `json:"row_filters,omitempty"`
	Hidden       []Column    `json:"hidden,omitempty"`
	Masked       []Mask      `json:"masked,omitempty"`
	// Marks holds one for each source that a policy limits.
	Marks []string `json:"marks,omitempty"`
}

// RowFilter keeps only the rows of Table for which Condition, a SQL expression over that table's
// columns, is true. A table that links to it keeps only the rows that lead to those.
type RowFilter struct {
	Table     string `json:"table"`
	Condition string `json:"condition"`
}

// Column names a column that the caller may not see. With no name it stands for its whole table.
type Column struct {
	Table string `json:"table" maxLength:"500"`
	Name  string `json:"name,omitempty" maxLength:"500" doc:"The column. Without one, the whole table is hidden."`
}

// Mask is a column that the caller sees as stars, and cannot compute with.
type Mask struct {
	Column
	LastFour bool `json:"last_four,omitempty" doc:"Shows the last four characters of a value that has eight or more."`
}

// Full grants every row and column of the given sources.
func Full(organization string, sources ...string) Access {
	a := Access{Organization: organization}
	for _, source := range sources {
		a.Sources = append(a.Sources, Parts(source)...)
	}
	return a
}

// Joint is the id of several sources read as one. It is granted only when each of them is.
func Joint(sources ...string) string { return strings.Join(slices.Sorted(slices.Values(sources)), "+") }

// Parts undoes Joint.
func Parts(source string) []string { return strings.Split(source, "+") }

// Require returns an error unless the caller may use the source.
func (a Access) Require(source string) error {
	denied := func(part string) bool { return part == "" || !slices.Contains(a.Sources, part) }
	if a.Organization != "" && !slices.ContainsFunc(Parts(source), denied) {
		return nil
	}
	return problem.New("Access is denied.", "You have not been given this source.", "Ask an admin for access to it.")
}

// IsRestricted reports whether some rows or columns are kept from the caller.
func (a Access) IsRestricted() bool {
	return len(a.RowFilters) > 0 || len(a.Hidden) > 0 || len(a.Masked) > 0
}

// Hides reports whether the column is kept from the caller. Like SQL, it ignores letter case.
func (a Access) Hides(table, column string) bool {
	return slices.ContainsFunc(a.Hidden, func(c Column) bool {
		return strings.EqualFold(c.Table, table) && (c.Name == "" || strings.EqualFold(c.Name, column))
	})
}

// Masks returns the strictest mask that a column has.
func (a Access) Masks(table, column string) (strictest Mask, isMasked bool) {
	for _, m := range a.Masked {
		if strings.EqualFold(m.Table, table) && strings.EqualFold(m.Name, column) && (!isMasked || !m.LastFour) {
			strictest, isMasked = m, true
		}
	}
	return strictest, isMasked
}

// Conceals reports whether a column is hidden or masked.
func (a Access) Conceals(table, column string) bool {
	_, isMasked := a.Masks(table, column)
	return isMasked || a.Hides(table, column)
}

// Key is equal for two values only when they grant the same. It is safe in a file name.
func (a Access) Key() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", a.Organization, slices.Sorted(slices.Values(a.Sources)), a.RowFilters,
		a.Hidden))
	if len(a.Masked)+len(a.Marks) > 0 {
		sum = sha256.Sum256(fmt.Appendf(sum[:], "%#v %q", a.Masked, a.Marks))
	}
	return hex.EncodeToString(sum[:16])
}
