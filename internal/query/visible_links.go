package query

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/table"
)

// In this file, below lists the tables that led to a row, which ends a cycle of links.

// visibility holds for a row that leads to a row of every filtered table that its links can reach, and to none that fails
// a filter. So one link may be empty, as an order's promotion is, while another says whose the row is.
func (r *row) visibility(below []string) []expr {
	links, next := r.linksToward(below, r.hasFilter)
	if len(links) == 1 { // The same, with one look at the other table.
		isVisible := func(parent *row) []expr { return parent.visibility(next) }
		return append(r.filters(), r.exists(catalog.Hop{Link: links[0]}, isVisible))
	}
	conditions := r.failsNoFilter(below)
	for _, t := range r.cat.Tables {
		if r.hasFilter(t.Name) {
			conditions = append(conditions, r.arrivesAt(t.Name, below)...)
		}
	}
	return conditions
}

// failsNoFilter holds for a row that passes its table's filters, as do all the rows that it leads to.
func (r *row) failsNoFilter(below []string) []expr {
	conditions := r.filters()
	links, next := r.linksToward(below, r.hasFilter)
	for _, link := range links {
		conditions = append(conditions, untrue(r.exists(catalog.Hop{Link: link}, func(parent *row) []expr {
			return []expr{untrue(and(parent.failsNoFilter(next)...))}
		})))
	}
	return conditions
}

// arrivesAt holds for a row from which some way leads to a row of a table. It is empty where no link leads there.
func (r *row) arrivesAt(end string, below []string) []expr {
	links, next := r.linksToward(below, func(table string) bool { return table == end })
	if len(links) == 0 {
		return nil
	}
	return []expr{or(mapped(links, func(link *catalog.Link) expr {
		return r.exists(catalog.Hop{Link: link}, func(parent *row) []expr { return parent.arrivesAt(end, next) })
	})...)}
}

func (r *row) filters() (conditions []expr) {
	for _, f := range r.scope.Access.RowFilters {
		if strings.EqualFold(f.Table, r.table.Name) {
			conditions = append(conditions, r.limit(f.Condition, table.Boolean))
		}
	}
	return conditions
}

func (s *schema) hasFilter(table string) bool {
	for _, f := range s.scope.Access.RowFilters {
		if strings.EqualFold(f.Table, table) {
			return true
		}
	}
	return false
}

// linksToward returns the row's links that lead to some tables, and what is below the rows at their ends.
func (r *row) linksToward(below []string, isEnd func(string) bool) (links []*catalog.Link, next []string) {
	next = append(slices.Clone(below), r.table.Name)
	for i := range r.cat.Links {
		link, seen := &r.cat.Links[i], map[string]bool{}
		for _, name := range next {
			seen[name] = true
		}
		if link.From == r.table.Name && !link.Bridge && r.leadsTo(link.To, isEnd, seen) {
			links = append(links, link)
		}
	}
	return links, next
}

// leadsTo reports whether a table is one of some or leads to one, other than through those seen.
func (s *schema) leadsTo(table string, isEnd func(string) bool, seen map[string]bool) bool {
	if seen[table] {
		return false
	}
	seen[table] = true
	return isEnd(table) || slices.ContainsFunc(s.cat.Links, func(l catalog.Link) bool {
		return l.From == table && !l.Bridge && s.leadsTo(l.To, isEnd, seen)
	})
}
