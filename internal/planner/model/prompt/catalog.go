package prompt

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/planner/model/focus"
	"assay/internal/planner/model/lineage"
	"assay/internal/planner/model/mask"
)

// Catalog describes a catalog to a model, with nothing about the values of its private columns.
type Catalog struct {
	*catalog.Catalog
	Tracer *lineage.Tracer
	Masker *mask.Masker
}

// line is one column, link, entity or metric of a table.
type line struct {
	name, text string
	// backbone marks what joins, dates or names the rows, which any question may need.
	backbone bool
}

// Whole describes every table, or returns "" if that takes more than so many tokens.
func (c Catalog) Whole(ctx context.Context, tokens int) string {
	// Describing a column costs a scan of its samples, so a catalog that cannot fit is not begun.
	const leastForColumn = 3 // its name, its type and a line break
	columns := 0
	for _, t := range c.Tables {
		columns += len(t.Columns)
	}
	if columns*leastForColumn > tokens {
		return ""
	}
	var text strings.Builder
	for _, t := range c.Tables {
		described := c.table(ctx, t, nil, tokens)
		if tokens -= Tokens(described.text); described.isCut || tokens < 0 {
			return ""
		}
		text.WriteString(described.text)
	}
	return text.String() + c.fiscal() + c.live() + c.unsynced()
}

func (c Catalog) fiscal() string {
	if c.FiscalYearStart == 0 {
		return ""
	}
	named := map[bool]string{true: "starts", false: "ends"}[c.FiscalYearNamedByStart]
	return fmt.Sprintf("The fiscal year starts in month %d, and is named by the year in which it %s.\n", c.FiscalYearStart, named)
}

func (c Catalog) live() string {
	if c.HasLive() {
		return Notice().Live + "\n"
	}
	return ""
}

func (c Catalog) unsynced() string {
	if names := c.Unsynced(); len(names) > 0 {
		return "NOT SYNCED (if a question needs one, say so; never answer zero or none): " + strings.Join(names, ", ") + "\n"
	}
	return ""
}

// Chosen describes the leading tables of a ranking in at most so many tokens, and names the next.
func (c Catalog) Chosen(ctx context.Context, r focus.Ranking, tokens int) string {
	const leastForTable, mostForNames, forNote = 120, 500, 40
	forNames := min(tokens/8, mostForNames)
	tokens -= forNames + forNote
	var text strings.Builder
	shown := 0
	for ; shown < len(r.Tables) && tokens >= leastForTable; shown++ {
		room := tokens
		if shown+1 < r.Relevant {
			room = max(tokens/3, leastForTable) // a wide table must leave room for the next
		}
		described := c.table(ctx, r.Tables[shown], r.Parts, room)
		if tokens -= Tokens(described.text); tokens < 0 {
			break
		}
		text.WriteString(described.text)
	}
	var others []string
	for _, t := range r.Tables[shown:] {
		others = append(others, name(t.Name))
	}
	if len(others) > 0 {
		fmt.Fprintf(&text, "Search for the %d other tables, such as: %s\n", len(others), strings.Join(fitting(others, forNames), ", "))
	}
	return text.String() + c.fiscal() + c.live() + c.unsynced()
}

type description struct {
	text  string
	isCut bool
}

// table describes a table in about so many tokens. When it cannot all fit, the best scored lines stay.
func (c Catalog) table(ctx context.Context, t *catalog.Table, scores map[focus.Part]float64, tokens int) description {
	const forNote, backboneScore = 20, 0.3
	heading, lines := c.heading(t), c.lines(ctx, t)
	score := func(i int) float64 {
		if lines[i].backbone {
			return scores[focus.Part{Table: t.Name, Name: lines[i].name}] + backboneScore
		}
		return scores[focus.Part{Table: t.Name, Name: lines[i].name}]
	}
	order, worth := make([]int, len(lines)), make([]float64, len(lines))
	for i := range order {
		order[i], worth[i] = i, score(i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worth[b], worth[a]) })
	texts := make([]string, len(lines))
	for place, i := range order {
		texts[place] = lines[i].text
	}
	kept := order[:len(fitting(texts, tokens-Tokens(heading)-forNote))]
	slices.Sort(kept)
	var text strings.Builder
	text.WriteString(heading + "\n")
	for _, i := range kept {
		text.WriteString(" " + lines[i].text + "\n")
	}
	if left := len(lines) - len(kept); left > 0 {
		fmt.Fprintf(&text, " (%d more are not shown: search)\n", left)
	}
	return description{text.String(), len(kept) < len(lines)}
}

func (c Catalog) lines(ctx context.Context, t *catalog.Table) []line {
	var lines []line
	backbone := slices.Concat(t.Key, []string{t.Time, t.Snapshot})
	for _, l := range c.Links {
		if l.From == t.Name {
			backbone = append(backbone, l.FromColumns...)
			lines = append(lines, line{l.Name, c.link(l), true})
		}
	}
	for _, e := range c.Entities {
		if e.Table == t.Name {
			backbone = slices.Concat(backbone, e.Key, e.Label)
			lines = append(lines, line{e.Name, c.entity(e), true})
		}
	}
	for _, m := range c.Metrics {
		if m.Table == t.Name {
			lines = append(lines, line{m.Name, c.metric(ctx, m), true})
		}
	}
	columns := make([]line, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = line{column.Name, c.column(t, column), slices.Contains(backbone, column.Name)}
	}
	return append(columns, lines...)
}
