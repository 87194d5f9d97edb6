// Package policy keeps what admins give of a source, and to whom: its rows, its columns and its documents.
package policy

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/sqltree"
	"assay/internal/store"
)

// Terms say who gets a source, and what is kept from them.
type Terms struct {
	Name      string          `json:"name" minLength:"1" maxLength:"100"`
	Source    string          `json:"source_id" maxLength:"200"`
	Roles     []auth.Role     `json:"roles,omitempty" enum:"viewer,member,admin" maxItems:"3" doc:"Not those above them."`
	Groups    []string        `json:"groups,omitempty" maxItems:"200" doc:"As the identity provider writes them."`
	Members   []string        `json:"members,omitempty" maxItems:"1000" doc:"Members' ids."`
	Filters   []Filter        `json:"filters,omitempty" maxItems:"50" doc:"A row must pass them all."`
	Hidden    []access.Column `json:"hidden,omitempty" maxItems:"1000"`
	Masked    []access.Mask   `json:"masked,omitempty" maxItems:"1000"`
	Documents bool            `json:"documents,omitempty" doc:"Gives the source's documents, whole, despite the limits."`
}

// Filter keeps some rows of a table. It has a column with values or an attribute, or else a condition.
type Filter struct {
	Table     string   `json:"table" maxLength:"500"`
	Column    string   `json:"column,omitempty" maxLength:"500"`
	Values    []string `json:"values,omitempty" maxItems:"200" doc:"The column must hold one of these."`
	Attribute string   `json:"attribute,omitempty" maxLength:"40" doc:"email, groups, or one that an admin set."`
	Condition string   `json:"condition,omitempty" maxLength:"4000" doc:"SQL over the table's own columns."`
}

// basis is the source as it was when a policy was saved.
type basis struct {
	Tables  []string            `json:"tables"`
	Columns map[string][]string `json:"columns,omitempty"`
	Links   []access.Link       `json:"links"`
}

// record is a policy as it is stored.
type record struct {
	Terms
	id      string
	version int64
	basis   basis
}

const selectPolicies = "SELECT id, version, terms, basis FROM policies p WHERE p.organization = $1"

func (r *record) fields() []any {
	return []any{&r.id, &r.version, store.JSON(&r.Terms), store.JSON(&r.basis)}
}

// limits returns those of a member who has some attributes.
func (r record) limits(valuesOf func(attribute string) []string) access.Limits {
	if len(r.Filters)+len(r.Hidden)+len(r.Masked) == 0 {
		return access.Limits{}
	}
	l := access.Limits{Limited: true, Tables: r.basis.Tables, Columns: r.basis.Columns, Links: r.basis.Links,
		Hidden: r.Hidden, Masked: r.Masked, NoDocuments: !r.Documents}
	for _, f := range r.Filters {
		if f.Attribute != "" {
			if f.Values = valuesOf(f.Attribute); len(f.Values) == 0 {
				l.Denial = refused(problem.Forbidden, "Access is denied.",
					fmt.Sprintf("Your rows of this source go by your attribute %q, which has no value.", f.Attribute),
					"Ask an admin to set it. Groups come with your next single sign-on.")
			}
		}
		l.RowFilters = append(l.RowFilters, access.RowFilter{Table: f.Table, Condition: f.sql()})
	}
	return l
}

// sql compares as text, so that one attribute serves columns of any type.
func (f Filter) sql() string {
	if f.Condition != "" {
		return f.Condition
	}
	column := "CAST(" + sqltree.QuoteName(f.Column) + " AS VARCHAR)"
	if f.Attribute == email {
		column = "lower(" + column + ")"
	}
	quoted := slices.Compact(slices.Sorted(slices.Values(f.Values)))
	for i, value := range quoted {
		quoted[i] = sqltree.QuoteText(value)
	}
	return column + " IN (" + strings.Join(quoted, ", ") + ")"
}

func refused(kind problem.Kind, what, cause, remedy string) *problem.Error {
	return problem.New(what, cause, remedy).OfKind(kind).See("docs/access.md")
}
