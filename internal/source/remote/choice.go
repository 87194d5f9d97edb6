package remote

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"assay/internal/problem"
	"assay/internal/source/database"
)

// tenantColumn marks a table that holds the rows of several tenants, as a lake's folders do.
const tenantColumn = "connection_id"

// Choice is the part of a database that is read.
type Choice struct {
	// Tables are names, as table or schema.table, in any letter case and with * for any letters. None means all.
	Tables []string `json:"tables,omitempty"`
	// Tenant keeps only the rows whose connection_id it is.
	Tenant string `json:"tenant,omitempty"`
}

// Parse reads a URL that the operator gave, whose tables option chooses tables.
func Parse(kinds database.Kinds, text string) (_ database.Address, tables []string, err error) {
	base, options, _ := strings.Cut(text, "?")
	var others []string
	for option := range strings.SplitSeq(options, "&") {
		list, isTables := strings.CutPrefix(option, "tables=")
		// The address's own parser refuses what looks like a piece of a password.
		if list, err = url.QueryUnescape(list); !isTables || err != nil || strings.ContainsAny(option, "@#") {
			others = append(others, option)
			continue
		}
		tables = append(tables, strings.Split(list, ",")...)
	}
	address, err := kinds.Parse(base+"?"+strings.Join(others, "&"), database.Operator)
	return address, tables, err
}

// chosen returns the tables to read, and a note on each that is left out though it was chosen.
func (c Choice) chosen(schema *database.Schema) (tables []*database.Table, notes []string, _ error) {
	named, isChosen, isNamed := finder(schema.Tables), map[*database.Table]bool{}, map[*database.Table]bool{}
	for _, pattern := range c.Tables {
		found := named(pattern)
		if len(found) == 0 {
			notes = append(notes, noSuchTable(pattern))
		}
		for _, t := range found {
			isChosen[t], isNamed[t] = true, isNamed[t] || !strings.Contains(pattern, "*")
		}
	}
	tables = slices.DeleteFunc(slices.Clone(schema.Tables), func(t *database.Table) bool { return len(c.Tables) > 0 && !isChosen[t] })
	shared := slices.IndexFunc(tables, func(t *database.Table) bool { return tenantOf(t) != nil })
	unreadable := slices.IndexFunc(tables, func(t *database.Table) bool { return t.Omits(tenantColumn) })
	switch {
	case len(schema.Tables) == 0:
		return nil, nil, problem.New("The database has no table to read.", "It is empty, or this user may read none of its tables.",
			"Check the database's name, or grant the user SELECT on its tables.").See(manual)
	case len(tables) == 0:
		return nil, nil, misuse("None of the chosen tables was found.", strings.Join(notes, " "),
			"Check their names, or choose none to read them all.", "#choosing-tables")
	case unreadable >= 0:
		return nil, nil, misuse("The database's tenants cannot be told apart.",
			fmt.Sprintf("The table %s has a connection_id column that Assay cannot read.", tables[unreadable].Name),
			"Choose a view that gives it as text, or only tables that lack that column.", "#tenants")
	case c.Tenant == "" && shared >= 0:
		return nil, nil, misuse("The database holds several tenants, and none was named.",
			fmt.Sprintf("The table %s has a connection_id column, and its tenants must not be mixed.", tables[shared].Name),
			"Pass --tenant with the tenant's connection_id, or choose only tables that lack that column. "+
				"On a page, the tenant is under More options.", "#tenants")
	case c.Tenant != "" && shared < 0:
		// Answering from every row would look as if the tenant had been applied.
		return nil, nil, misuse("--tenant does not apply here.", "No table of the database has a connection_id column.",
			"Leave out --tenant and ASSAY_TENANT. On a page, the tenant is under More options.", "#tenants")
	}
	tables = slices.DeleteFunc(tables, func(t *database.Table) bool {
		goes := c.Tenant != "" && tenantOf(t) == nil
		if goes {
			notes = append(notes, fmt.Sprintf("The table %s was left out: with no connection_id column, its rows may be any tenant's.", t.Name))
		}
		return goes
	})
	tables, repeated := withoutRepeats(tables, isNamed)
	return tables, append(notes, repeated...), nil
}

func noSuchTable(pattern string) string {
	return fmt.Sprintf("No table that this user may read is named %s.", pattern)
}

// finder looks tables up by a name or a pattern. A page may give thousands of names, so those take no search.
func finder(tables []*database.Table) func(pattern string) []*database.Table {
	byName := map[string][]*database.Table{}
	for _, t := range tables {
		for _, name := range []string{strings.ToLower(t.Name), strings.ToLower(fullName(t))} {
			byName[name] = append(byName[name], t)
		}
	}
	return func(pattern string) (found []*database.Table) {
		if pattern = strings.ToLower(strings.TrimSpace(pattern)); len(byName[pattern]) > 0 || !strings.ContainsAny(pattern, "*?[") {
			return byName[pattern]
		}
		for name, named := range byName {
			if fits, _ := path.Match(pattern, name); fits {
				found = append(found, named...)
			}
		}
		return found
	}
}

func fullName(t *database.Table) string { return t.Schema + "." + t.Name }

func isTenants(column string) bool { return strings.EqualFold(column, tenantColumn) }

func tenantOf(t *database.Table) *database.Column {
	if i := slices.IndexFunc(t.Columns, func(c database.Column) bool { return isTenants(c.Name) }); i >= 0 {
		return &t.Columns[i]
	}
	return nil
}

func misuse(what, cause, remedy, section string) error {
	return problem.New(what, cause, remedy).OfKind(problem.Usage).See(manual + section)
}
