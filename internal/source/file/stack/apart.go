package stack

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/source/file/vocabulary"
	"assay/internal/table"
	"assay/internal/words"
)

// whyApart returns the reason not to add a family's parts together, or "" when they stack.
func (b *bench) whyApart(ctx context.Context, family []*Part, common overlaps) (string, error) {
	lists, first := vocabulary.Words(), family[0]
	if x, y, count := common.largest(family); count > 0 {
		return fmt.Sprintf("%s and %s have rows in common (%d in all)", x.Label(), y.Label(), count), nil
	}
	periods, lengths := map[string]bool{}, map[int]bool{}
	for _, part := range family {
		_, period := part.split()
		if periods[strings.Join(period, " ")] = true; len(period) > 0 {
			lengths[len(period)] = true
		}
	}
	if isVersioned(first) || len(periods) < len(family) {
		return "their names look like versions of the same figures", nil
	}
	dates, err := b.spans(ctx, family)
	if err != nil {
		return "", err
	}
	holdsState := !first.says(lists.Flows) && (first.says(lists.Snapshots) || hasBalance(first))
	switch {
	case holdsState && !dates.areRanges:
		return "they look like snapshots of the same things at different times", nil
	case dates.areRanges || dates.areSeparate && holdsFlows(first):
		return "", nil
	case len(lengths) > 1 && !dates.areSeparate:
		return "their names give periods of different lengths, and one may cover another", nil
	}
	return b.whyKeysRepeat(ctx, family, dates)
}

// isVersioned reports whether a name numbers a version, as "plan v2" and "scenario 1" do.
func isVersioned(p *Part) bool {
	tokens := tokenPattern.FindAllString(strings.Join(words.OfName(strings.Join(p.names(), " ")), " "), -1)
	for i, token := range tokens[:max(len(tokens)-1, 0)] {
		before := strings.Fields(token)
		if len(before) > 0 && vocabulary.Words().Versions.Has(before[len(before)-1]) && len(tokens[i+1]) <= 2 {
			return true
		}
	}
	return false
}

func hasBalance(p *Part) bool {
	for _, column := range p.Table.Columns {
		concepts := words.Concepts(column.Name)
		if column.Type != table.Text && vocabulary.Words().Balances.Has(concepts...) && !vocabulary.Words().Keys.Has(concepts...) {
			return true
		}
	}
	return false
}

func holdsFlows(p *Part) bool {
	flows := vocabulary.Words().Flows
	return p.says(flows) || slices.ContainsFunc(p.Table.Columns, func(c *catalog.Column) bool {
		return c.Type.IsNumeric() && flows.Has(words.Concepts(c.Name)...)
	})
}

// spans is what the date columns say about the time that each part covers.
type spans struct {
	// areSeparate is set when, by some column, no two parts' dates meet; and areRanges when, by that
	// column, a part covers more than one moment.
	exist, areSeparate, areRanges bool
}

func (b *bench) spans(ctx context.Context, family []*Part) (spans, error) {
	var found spans
	for _, name := range family[0].columnNames() {
		if !commonType(family, name).IsTime() {
			continue
		}
		var ranges [][2]sql.NullTime
		for _, part := range family {
			var r [2]sql.NullTime
			query := fmt.Sprintf("SELECT min(%[1]s), max(%[1]s) FROM %[2]s", part.read(name, "TIMESTAMP"), part.relation)
			if err := b.db.QueryRowContext(ctx, query).Scan(&r[0], &r[1]); err != nil {
				return found, err
			}
			if part.Table.Rows > 0 {
				ranges = append(ranges, r)
			}
		}
		slices.SortFunc(ranges, func(a, b [2]sql.NullTime) int { return a[0].Time.Compare(b[0].Time) })
		separate, wide := true, false
		for i, r := range ranges {
			separate = separate && r[0].Valid && (i == 0 || r[0].Time.After(ranges[i-1][1].Time))
			wide = wide || r[1].Time.After(r[0].Time)
		}
		found = spans{true, found.areSeparate || separate, found.areRanges || separate && wide}
	}
	return found, nil
}

// whyKeysRepeat looks for the same things in several parts, with other values: a later export of the same
// orders, or the same products counted again.
func (b *bench) whyKeysRepeat(ctx context.Context, family []*Part, dates spans) (string, error) {
	lists := vocabulary.Words()
	key, isID := likelyKey(family)
	if key == "" {
		return "", nil
	}
	// Sales by product for each month repeat the products, and do add up.
	concepts := words.Concepts(key)
	isPaper := lists.Papers.Has(concepts...) || isID && len(concepts) == 1 && concepts[0] == "id"
	if !isPaper && !dates.exist && holdsFlows(family[0]) {
		return "", nil
	}
	for _, part := range family {
		var unique bool
		query := fmt.Sprintf("SELECT count(DISTINCT %s) = count(*) FROM %s", part.read(key, "VARCHAR"), part.relation)
		if err := b.db.QueryRowContext(ctx, query).Scan(&unique); err != nil || !unique {
			return "", err
		}
	}
	common, err := b.overlaps(ctx, family, []string{key})
	x, y, count := common.largest(family)
	if err != nil || count == 0 || !isPaper && (count*2 < min(x.Table.Rows, y.Table.Rows) || dates.exist && !isID) {
		return "", err
	}
	return fmt.Sprintf("%s and %s describe the same things: they share values of %q (%d in all)", x.Label(), y.Label(), key, count), nil
}

// likelyKey returns the first column named as an id is, or else the first column of text.
func likelyKey(family []*Part) (name string, isID bool) {
	for _, candidate := range family[0].columnNames() {
		concepts := words.Concepts(candidate)
		// A column called just "No" numbers the lines of each file afresh.
		if len(concepts) == 0 || len(concepts) == 1 && (concepts[0] == "no" || concepts[0] == "number") {
			continue
		}
		if last := concepts[len(concepts)-1]; vocabulary.Words().Keys.Has(last) {
			return candidate, true
		}
		if name == "" && commonType(family, candidate) == table.Text {
			name = candidate
		}
	}
	return name, false
}
