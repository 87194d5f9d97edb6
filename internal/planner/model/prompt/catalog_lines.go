package prompt

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/plan"
	"assay/internal/planner/model/mask"
	"assay/internal/query"
	"assay/internal/table"
)

// The most characters of a description and of a sample value, and the most synonyms of one name.
const (
	longestDescription = 200
	longestSample      = 40
	mostSynonyms       = 4
)

var plainName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// name quotes a name that is not one plain word.
func name(text string) string {
	if plainName.MatchString(text) {
		return text
	}
	return JSON(text)
}

func names(all []string) string {
	quoted := make([]string, len(all))
	for i, text := range all {
		quoted[i] = name(text)
	}
	return strings.Join(quoted, "+")
}

// facts is a line under construction.
type facts []string

func (f *facts) add(when bool, format string, args ...any) {
	if when {
		*f = append(*f, fmt.Sprintf(format, args...))
	}
}

// about ends the line with the words that people use for the thing.
func (f *facts) about(synonyms []string, description string) string {
	f.add(len(synonyms) > 0, "aka %s", strings.ReplaceAll(names(synonyms[:min(len(synonyms), mostSynonyms)]), "+", "/"))
	if description != "" {
		*f = append(*f, Quote(description, longestDescription))
	}
	return strings.Join(*f, " ")
}

func (c Catalog) heading(t *catalog.Table) string {
	f := facts{"TABLE", name(t.Name)}
	f.add(t.Live, "live")
	f.add(t.Rows > 0, "%d rows", t.Rows)
	f.add(len(t.Key) > 0, "key %s", names(t.Key))
	f.add(t.Time != "", "dated by %s", name(t.Time))
	f.add(t.Snapshot != "", "snapshots on each %s", name(t.Snapshot))
	f.add(len(t.Rivals) > 0, "never added to %s", names(t.Rivals[:min(len(t.Rivals), mostSynonyms)]))
	return f.about(t.Synonyms, t.Description)
}

// column leaves out the notes and doubts from reading a file, which quote its cells.
func (c Catalog) column(t *catalog.Table, column *catalog.Column) string {
	f := facts{name(column.Name), string(column.Type)}
	f.add(column.Role == catalog.Key || column.Role == catalog.Flag, "%s", column.Role)
	f.add(column.Role == catalog.Category && column.Type.IsNumeric(), "code")
	f.add(column.Unit != "" && column.Unit != table.Code, "%s", name(string(column.Unit)))
	f.add(column.Averaged, "not summed")
	f.add(column.CurrencyColumn != "", "in currency %s", name(column.CurrencyColumn))
	f.add(column.DatePart != "", "holds a %s", column.DatePart)
	f.add(column.Stats.Nulls > 0 && column.Stats.Nulls < t.Rows, "nullable")
	f.add(column.Stats.Nulls > 0 && column.Stats.Nulls == t.Rows, "always null")
	switch {
	case column.IsMasked():
		f.add(true, "masked for this user: it can be listed, and never filtered, sorted, grouped or counted")
	case column.Doubt != nil:
		f.add(true, "of unsure format: use it only in a typed query, and Assay will ask the user")
	case c.Tracer.IsPrivate(column):
		f.add(true, "private")
	default:
		f = append(f, c.values(t, column)...)
	}
	return f.about(column.Synonyms, column.Description)
}

func (c Catalog) values(t *catalog.Table, column *catalog.Column) (f facts) {
	stats := column.Stats
	switch samples := slices.DeleteFunc(slices.Clone(stats.Common), c.isUnfit); {
	case column.Type.IsTime():
		if covered, ok := plan.Covered(c.Catalog, query.Field{Table: t.Name, Column: column.Name}); ok {
			f.add(true, "%s to %s", covered.From, covered.To.AddDate(0, 0, -1).Format(time.DateOnly))
		}
	case column.Type.IsNumeric() && column.Role != catalog.Key:
		f.add(stats.Min != stats.Max, "%s to %s", brief(stats.Min), brief(stats.Max))
	case len(samples) > 0 && column.Type != table.Boolean:
		const enoughOfMany = 3
		if int64(len(samples)) < stats.Distinct {
			f.add(true, "%d values like", stats.Distinct)
			if stats.Distinct > 2*int64(len(samples)) {
				samples = samples[:min(len(samples), enoughOfMany)]
			}
		}
		for _, sample := range samples {
			f = append(f, Quote(sample, longestSample))
		}
	}
	return f
}

// isUnfit reports whether a sample would need a reference, which belongs to one turn and not to the catalog.
func (c Catalog) isUnfit(sample string) bool {
	return mask.HasReference(c.Masker.Vault(nil).Stored(sample))
}

func brief(n float64) string {
	const digits = 4
	if n >= 1000 || n <= -1000 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strconv.FormatFloat(n, 'g', digits, 64)
}

func (c Catalog) link(l catalog.Link) string {
	f := facts{fmt.Sprintf("link %s: %s to one %s.%s", name(l.Name), names(l.FromColumns), name(l.To), names(l.ToColumns))}
	f.add(l.Default, "by default")
	return f.about(l.Synonyms, "")
}

func (c Catalog) entity(e catalog.Entity) string {
	f := facts{"entity", name(e.Name)}
	f.add(e.Repeats, "repeats by %s", names(e.Key))
	f.add(len(e.Label) > 0, "label %s", names(e.Label))
	return f.about(e.Synonyms, "")
}

func (c Catalog) metric(ctx context.Context, m catalog.Metric) string {
	const longestFormula = 400
	formula := strings.Join(strings.Fields(c.Tracer.Formula(ctx, m, "private")), " ")
	f := facts{"metric", name(m.Name), "=", Cut(formula, longestFormula)}
	return f.about(m.Synonyms, m.Description)
}
