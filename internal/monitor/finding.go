package monitor

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/table"
)

// Mark is how a finding stands in one run.
type Mark string

// The marks.
const (
	Fresh      Mark = "new"
	Continuing Mark = "continuing"
	Resolved   Mark = "resolved"
)

// Finding is one flagged thing, as one run saw it. Its id is the same in every run.
type Finding struct {
	ID             string    `json:"id"`
	Mark           Mark      `json:"mark" enum:"new,continuing,resolved"`
	Label          string    `json:"label"`
	Cells          []any     `json:"cells" nullable:"false" doc:"A resolved finding has those that it was last flagged with."`
	Text           []string  `json:"text" nullable:"false" doc:"The cells in the caller's language."`
	FirstSeen      time.Time `json:"first_seen"`
	AcknowledgedBy string    `json:"acknowledged_by,omitempty" doc:"A member's name."`
	SnoozedUntil   time.Time `json:"snoozed_until,omitzero"`
}

// Findings is a page of a run's findings, in the order of its result and with the resolved ones last.
type Findings struct {
	Columns []table.Column `json:"columns" nullable:"false"`
	paging.Page[Finding]
}

// Detail is a finding as it was last seen.
type Detail struct {
	Finding
	Columns     []table.Column `json:"columns" nullable:"false"`
	Run         Run            `json:"run"`
	MonitorPath string         `json:"monitor_path" doc:"The page of its monitor."`
	Sources     []string       `json:"sources" nullable:"false"`
}

type sighting struct {
	Finding
	monitor, run, cells string
	position            int
}

const (
	thisFinding     = " WHERE organization = $1 AND id = $2"
	selectSightings = `SELECT f.id, f.monitor, s.run, s.position, s.mark, s.cells, f.first_seen, f.snoozed_until,
		coalesce((SELECT name FROM members p WHERE p.organization = $1 AND p.id = f.acknowledged_by), '')
		FROM sightings s JOIN findings f ON f.id = s.finding JOIN monitor_runs r ON r.id = s.run WHERE f.organization = $1 AND `
)

func (s *sighting) fields() []any {
	return []any{&s.ID, &s.monitor, &s.run, &s.position, &s.Mark, &s.cells, store.Micros(&s.FirstSeen),
		store.Micros(&s.SnoozedUntil),
		&s.AcknowledgedBy}
}

// label names a row by its first few labels.
func (r result) label(l locale.Language, row []any) string {
	const mostLabels = 3
	var parts []string
	for _, at := range r.Labels[:min(len(r.Labels), mostLabels)] {
		parts = append(parts, l.Full(r.Columns[at], row[at]))
	}
	return strings.Join(parts, " · ")
}

// line is a row's label, with the figure that was judged, or else its first one.
func (r result) line(l locale.Language, row []any) string {
	label, at := r.label(l, row), r.figure()
	for i := 0; at < 0 && i < len(row); i++ {
		if r.Columns[i].Type.IsNumeric() && r.Columns[i].Unit != table.Code && !slices.Contains(r.Labels, i) {
			at = i
		}
	}
	if at < 0 {
		return label
	}
	// A condition adds its own columns, such as the figure before.
	var figures []string
	for i, c := range r.Columns {
		if i == at || i >= len(r.Columns)-r.Added {
			figures = append(figures, c.Name+" "+l.Full(c, row[i]))
		}
	}
	return strings.TrimPrefix(label+": "+strings.Join(figures, ", "), ": ")
}

// showFindings also returns their rows.
func (s *Service) showFindings(v view, r runRecord, sightings []sighting) ([]Finding, table.Table, error) {
	cells := make([]string, len(sightings))
	for i, seen := range sightings {
		cells[i] = seen.cells
	}
	t, err := r.table(cells...)
	l, portable, findings := v.language(), t.Encode().Rows, make([]Finding, len(t.Rows))
	for i, row := range t.Rows {
		f := sightings[i].Finding
		f.Label, f.Cells = cmp.Or(r.label(l, row), v.title(l)), portable[i]
		for at, cell := range row {
			f.Text = append(f.Text, l.Cell(t.Columns[at], cell))
		}
		if !f.SnoozedUntil.After(s.now()) {
			f.SnoozedUntil = time.Time{}
		}
		findings[i] = f
	}
	return findings, t, err
}

// Findings lists those of a run, or only those with a mark.
func (s *Service) Findings(ctx context.Context, caller auth.Caller, run string, mark Mark, page paging.Request) (Findings,
	error) {
	after, err := page.Cursor()
	r, runErr := s.loadRun(ctx, caller.Organization, run)
	if err = cmp.Or(runErr, err); err != nil {
		return Findings{}, err
	}
	v, err := s.openFindings(ctx, caller, r, "run")
	switch {
	case err != nil:
		return Findings{}, err
	case r.state != Done:
		return Findings{}, refused(problem.Conflict, "The run has no findings to list.", "It failed, or has not ended.",
			"Fetch the run to see which.")
	case page.After == "":
		after.At = 0
	}
	all, err := store.Rows(ctx, s.config.Store, (*sighting).fields,
		selectSightings+"s.run = $2 AND $3 IN ('', s.mark) AND s.position > CAST($4 AS BIGINT) ORDER BY s.position LIMIT $5",
		v.organization, r.id, mark, after.At, page.Size()+1)
	if err != nil {
		return Findings{}, err
	}
	some := paging.Of(page, all, func(seen sighting) string { return strconv.Itoa(seen.position) })
	items, _, err := s.showFindings(v, r, some.Items)
	return Findings{append([]table.Column{}, r.Columns...), paging.Page[Finding]{Items: items, Next: some.Next}}, err
}

// opened is a finding that a caller may read, with its row.
type opened struct {
	Detail
	view view
	run  runRecord
	row  table.Table
}

func (s *Service) openFinding(ctx context.Context, caller auth.Caller, id string) (o opened, _ error) {
	last, err := store.Rows(ctx, s.config.Store, (*sighting).fields, selectSightings+"f.id = $2 ORDER BY r.created_at DESC LIMIT 1",
		caller.Organization, store.Text(id))
	if len(last) == 0 {
		return o, cmp.Or(err, error(problem.Missing("finding")))
	}
	if o.run, err = s.loadRun(ctx, caller.Organization, last[0].run); err != nil {
		return o, err
	}
	if o.view, err = s.openFindings(ctx, caller, o.run, "finding"); err != nil {
		return o, err
	}
	shown, row, err := s.showFindings(o.view, o.run, last)
	if err == nil {
		o.row, o.Detail = row, Detail{shown[0], row.Columns, o.view.showRun(o.run), o.view.path(),
			append([]string{}, o.view.sources...)}
	}
	return o, err
}

// Finding returns one finding.
func (s *Service) Finding(ctx context.Context, caller auth.Caller, id string) (Detail, error) {
	o, err := s.openFinding(ctx, caller, id)
	return o.Detail, err
}

// Handling changes what it names of a finding, for all who see it.
type Handling struct {
	Acknowledged *bool `json:"acknowledged,omitempty" doc:"It lasts until the finding is new again."`
	SnoozeDays   *int  `json:"snooze_days,omitempty" minimum:"0" maximum:"365" doc:"0 ends a snooze."`
}

// Handle acknowledges or snoozes a finding.
func (s *Service) Handle(ctx context.Context, caller auth.Caller, id string, h Handling) (Detail, error) {
	_, err := s.openFinding(ctx, caller, id)
	if err = cmp.Or(caller.Require(auth.Member), err); err == nil && h.Acknowledged != nil {
		_, err = s.config.Store.Change(ctx, "UPDATE findings SET acknowledged_by = $3"+thisFinding, caller.Organization, id,
			map[bool]string{true: caller.ID}[*h.Acknowledged])
	}
	if err == nil && h.SnoozeDays != nil {
		_, err = s.config.Store.Change(ctx, "UPDATE findings SET snoozed_until = $3"+thisFinding, caller.Organization, id,
			sql.NullInt64{Int64: s.now().AddDate(0, 0, *h.SnoozeDays).UnixMicro(), Valid: *h.SnoozeDays > 0})
	}
	if err != nil {
		return Detail{}, err
	}
	return s.Finding(ctx, caller, id)
}
