package remote

import (
	"fmt"
	"regexp"
	"slices"

	"assay/internal/source/database"
	"assay/internal/table"
	"assay/internal/words"
)

var idName = regexp.MustCompile(`(^|_)(id|no|number|key|code|kode|nomor)$`)

func isView(t *database.Table) bool {
	return t.Form == database.View || t.Form == database.Materialized
}

// withoutRepeats leaves out each view that repeats the tables beside it, unless it was chosen by its name. It would
// give a figure or a name a second meaning, often over fewer rows.
func withoutRepeats(tables []*database.Table, isNamed map[*database.Table]bool) (_ []*database.Table, notes []string) {
	stored := map[string]bool{}
	for _, t := range tables {
		for i := 0; i < len(t.Columns) && !isView(t); i++ {
			stored[words.Snake(t.Columns[i].Name)] = true
		}
	}
	kept := slices.DeleteFunc(tables, func(t *database.Table) bool {
		goes := isView(t) && !isNamed[t] && repeats(t, stored)
		if goes {
			notes = append(notes, fmt.Sprintf("The view %s was left out, since it repeats columns of the tables. Choose it by name to ask it.", t.Name))
		}
		return goes
	})
	return kept, notes
}

// repeats is true of a view that has no id of its own, and takes a figure or most of its columns from the tables.
func repeats(view *database.Table, stored map[string]bool) bool {
	var own, shared int
	var sharesFigure bool
	for _, c := range view.Columns {
		name := words.Snake(c.Name)
		switch isID := idName.MatchString(name); {
		case isTenants(c.Name):
		case stored[name]:
			shared, sharesFigure = shared+1, sharesFigure || c.Type == table.Number || c.Type == table.Integer && !isID
		case isID:
			return false
		default:
			own++
		}
	}
	return sharesFigure || shared > own
}
