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

// chosen returns the tables to read, and a note on each that is left out for lack of a tenant's column.
func (c Choice) chosen(schema *database.Schema) (tables []*database.Table, notes []string, _ error) {
	for _, pattern := range c.Tables {
		if !slices.ContainsFunc(schema.Tables, func(t *database.Table) bool { return matches(pattern, t) }) {
			notes = append(notes, fmt.Sprintf("No table that this user may read is named %s.", pattern))
		}
	}
	tables = slices.DeleteFunc(slices.Clone(schema.Tables), func(t *database.Table) bool {
		return len(c.Tables) > 0 && !slices.ContainsFunc(c.Tables, func(pattern string) bool { return matches(pattern, t) })
	})
	shared := slices.IndexFunc(tables, func(t *database.Table) bool { return tenantOf(t) != nil })
	switch {
	case len(schema.Tables) == 0:
		return nil, nil, problem.New("The database has no table to read.", "It is empty, or this user may read none of its tables.",
			"Check the database's name, or grant the user SELECT on its tables.").See(manual)
	case len(tables) == 0:
		return nil, nil, misuse("None of the chosen tables was found.", strings.Join(notes, " "),
			"Check their names, or choose none to read them all.", "#choosing-tables")
	case c.Tenant == "" && shared >= 0:
		return nil, nil, misuse("The database holds several tenants, and none was named.",
			fmt.Sprintf("The table %s has a connection_id column, and its tenants must not be mixed.", tables[shared].Name),
			"Pass --tenant with the tenant's connection_id, or choose only tables that lack that column.", "#tenants")
	case c.Tenant != "" && shared < 0:
		// Answering from every row would look as if the tenant had been applied.
		return nil, nil, misuse("--tenant does not apply here.", "No table of the database has a connection_id column.",
			"Leave out --tenant and ASSAY_TENANT.", "#tenants")
	case c.Tenant == "":
		return tables, notes, nil
	}
	return slices.DeleteFunc(tables, func(t *database.Table) bool {
		if tenantOf(t) == nil {
			notes = append(notes, fmt.Sprintf("The table %s was left out: with no connection_id column, its rows may be any tenant's.", t.Name))
		}
		return tenantOf(t) == nil
	}), notes, nil
}

func matches(pattern string, t *database.Table) bool {
	pattern = strings.ToLower(strings.TrimSpace(pattern))
	return slices.ContainsFunc([]string{t.Name, t.Schema + "." + t.Name}, func(name string) bool {
		fits, _ := path.Match(pattern, strings.ToLower(name)) // A malformed pattern may still be a name.
		return fits || pattern == strings.ToLower(name)
	})
}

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
