package terminal

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"assay/internal/eval"
	"assay/internal/locale"
	"assay/internal/table"
)

// Report draws an evaluation: the results whose outcome is in show, the figures, and what has changed.
func (s Screen) Report(r eval.Report, show []eval.Outcome) string {
	var parts []string
	for _, result := range r.Results {
		if slices.Contains(show, result.Outcome) {
			parts = append(parts, s.evalResult(result))
		}
	}
	kinds := figuresTable("kind")
	for _, kind := range slices.Sorted(maps.Keys(r.Kinds)) {
		kinds.Rows = append(kinds.Rows, figuresRow(kind, r.Kinds[kind]))
	}
	kinds.Rows = append(kinds.Rows, figuresRow("all", r.Total))
	parts = append(parts, s.grid(wordColumns(kinds, locale.English)))
	for _, set := range r.Sets {
		parts = append(parts, s.evalSet(set))
	}
	return paragraphs(append(parts, s.warnings(r.Warnings), s.evalTotal(r))...)
}

func figuresTable(name string) table.Table {
	columns := []table.Column{{Name: name, Type: table.Text}}
	for _, outcome := range eval.Outcomes {
		columns = append(columns, table.Column{Name: string(outcome), Type: table.Integer})
	}
	return table.Table{Columns: append(columns,
		table.Column{Name: "precision", Type: table.Number, Unit: table.Fraction},
		table.Column{Name: "coverage", Type: table.Number, Unit: table.Fraction},
		table.Column{Name: "calls", Type: table.Integer},
		table.Column{Name: "tokens", Type: table.Integer},
		table.Column{Name: "median ms", Type: table.Integer})}
}

func figuresRow(name string, f eval.Figures) []any {
	row := []any{name}
	for _, outcome := range eval.Outcomes {
		row = append(row, int64(f.Outcomes[outcome]))
	}
	for _, share := range []*float64{f.Precision, f.Coverage} {
		if share == nil {
			row = append(row, nil)
		} else {
			row = append(row, *share)
		}
	}
	return append(row, int64(f.Calls), f.Tokens.Input+f.Tokens.Output, int64(f.MedianMS))
}

func (s Screen) evalResult(r eval.Result) string {
	got, want := r.Text, "a refusal"
	if r.Got != nil {
		got = compact(r.Got)
	}
	if r.Answerable {
		want = compact(r.Want)
	}
	text := s.hang("", s.paint(strong, locale.Printable(fmt.Sprintf("%s %s:", r.Outcome, r.ID)))+" "+turns(r.Ask))
	for _, line := range [][2]string{{"read as", r.ReadAs}, {"got", got}, {"want", want}} {
		if line[1] != "" {
			text += s.hang(margin+s.paint(quiet, padRight(line[0], len("read as")))+gap, locale.Printable(line[1]))
		}
	}
	return text
}

func (s Screen) evalSet(set eval.SetReport) string {
	text := s.hang("", s.paint(strong, locale.Printable(set.Name)+":")+" "+shares(set.Figures))
	since := set.Since
	if since == nil {
		return text + s.hang(margin, s.paint(quiet, "There is no earlier run to compare with."))
	}
	text += s.hang(margin, s.paint(quiet, locale.Printable(fmt.Sprintf("Last run, %s, with %s: %s, %s. Since then %d changed, %d added, %d removed.",
		since.At.Format("2006-01-02 15:04"), since.Setup, shares(since.Figures), spending(since.Figures), len(since.Changes), since.Added, since.Removed))))
	for _, change := range since.Changes {
		text += s.hang(margin+s.paint(accent, locale.Printable(fmt.Sprintf("%s → %s", change.From, change.To)))+gap,
			locale.Printable(change.ID)+": "+turns(change.Ask))
	}
	return text
}

func (s Screen) evalTotal(r eval.Report) string {
	wall := (time.Duration(r.WallMS) * time.Millisecond).Round(10 * time.Millisecond)
	return s.hang("", locale.Printable(fmt.Sprintf("With %s: %s, in %s.", r.Setup, spending(r.Total), wall))) +
		s.hang("", s.paint(strong, fmt.Sprintf("%d asked: %s, failed %d", r.Total.Questions, shares(r.Total), r.Total.Outcomes[eval.Failed])))
}

func shares(f eval.Figures) string {
	percent := func(share *float64) string {
		if share == nil {
			return "n/a"
		}
		return fmt.Sprintf("%.1f%%", 100**share)
	}
	return fmt.Sprintf("precision %s, coverage %s, refused %s", percent(f.Precision), percent(f.Coverage), percent(f.Refused))
}

func spending(f eval.Figures) string {
	if f.Calls == 0 {
		return fmt.Sprintf("no model calls, median %.0f ms", f.MedianMS)
	}
	count := locale.English.Integer
	return fmt.Sprintf("model calls %s (median %g), tokens %s in (%s cached) and %s out, median %.0f ms", count(int64(f.Calls)),
		f.MedianCalls, count(f.Tokens.Input), count(f.Tokens.Cached), count(f.Tokens.Output), f.MedianMS)
}

func turns(questions []string) string { return locale.Printable(strings.Join(questions, " / ")) }

func compact(rows [][]any) string {
	var text strings.Builder
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	_ = out.Encode(rows) // the cells are JSON's own
	return strings.TrimSpace(text.String())
}
