package monitor

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/table"
)

// State is how far a run has got.
type State string

// The states.
const (
	Waiting State = "waiting"
	Done    State = "done"
	Failed  State = "failed"
)

// Counts are of a run's findings.
type Counts struct {
	New        int `json:"new"`
	Continuing int `json:"continuing"`
	Resolved   int `json:"resolved"`
	Unlisted   int `json:"unlisted" doc:"Rows that were flagged past the limit of findings."`
}

// Run is one run as a caller sees it.
type Run struct {
	ID         string         `json:"id"`
	MonitorID  string         `json:"monitor_id"`
	Title      string         `json:"title"`
	State      State          `json:"state" enum:"waiting,done,failed"`
	CreatedAt  time.Time      `json:"created_at"`
	FinishedAt time.Time      `json:"finished_at,omitzero"`
	Summary    string         `json:"summary"`
	Counts     *Counts        `json:"counts,omitempty" doc:"Only a run that judged the data has them."`
	Money      *float64       `json:"money,omitempty" doc:"What is at stake in all that an audit flagged."`
	MoneyText  string         `json:"money_text,omitempty"`
	Text       string         `json:"text,omitempty" doc:"What the plan's answer said."`
	ReadAs     string         `json:"read_as,omitempty" doc:"With the dates that its periods had in this run."`
	Warnings   []string       `json:"warnings,omitempty"`
	ReportPath string         `json:"report_path,omitempty" doc:"The page of the version that it made."`
	Error      *problem.Error `json:"error,omitempty"`
}

// result is what is stored of a run that has ended.
type result struct {
	Counts
	Error      *problem.Error `json:"error,omitempty"`
	Text       string         `json:"text,omitempty"`
	ReadAs     string         `json:"read_as,omitempty"`
	Warnings   []string       `json:"warnings,omitempty"`
	IsLearning bool           `json:"learning,omitempty"`
	Money      *float64       `json:"money,omitempty"`
	Report     int            `json:"report,omitempty"`
	// Read is the reading that a reader's access must cover.
	Read []string `json:"read,omitempty"`
	// Columns are those of its findings. Labels point to the ones that name a finding, and Figure names the one that was judged.
	Columns []table.Column `json:"columns,omitempty"`
	Labels  []int          `json:"labels,omitempty"`
	Figure  string         `json:"figure,omitempty"`
	// Added is how many of the last columns are the condition's.
	Added int `json:"added,omitempty"`
}

type runRecord struct {
	result
	id, monitor       string
	state             State
	created, finished time.Time
}

const selectRuns = "SELECT id, monitor, state, result, created_at, finished_at FROM monitor_runs WHERE organization = $1 AND "

func (r *runRecord) fields() []any {
	return []any{&r.id, &r.monitor, &r.state, store.JSON(&r.result), store.Micros(&r.created), store.Micros(&r.finished)}
}

func readRun(ctx context.Context, from store.Querier, organization, id string) (runRecord, error) {
	found, err := store.Collect(ctx, from, (*runRecord).fields, selectRuns+"id = $2", organization, store.Text(id))
	if len(found) == 0 {
		return runRecord{}, cmp.Or(err, error(problem.Missing("run")))
	}
	return found[0], err
}

func (s *Service) loadRun(ctx context.Context, organization, id string) (r runRecord, err error) {
	err = s.config.Store.Read(ctx, func(db *sql.DB) error {
		r, err = readRun(ctx, db, organization, id)
		return err
	})
	return r, err
}

// table reads stored rows.
func (r result) table(cells ...string) (t table.Table, _ error) {
	columns, err := json.Marshal(r.Columns)
	if err == nil {
		err = json.Unmarshal(fmt.Appendf(nil, `{"columns":%s,"rows":[%s]}`, columns, strings.Join(cells, ",")), &t)
	}
	return t, err
}

func (r result) figure() int { return table.Table{Columns: r.Columns}.Index(r.Figure) }

func (r result) money(l locale.Language) string {
	if r.Money == nil {
		return ""
	}
	return l.Cell(r.Columns[r.figure()], *r.Money)
}

func (r result) summary(l locale.Language) string {
	switch {
	case r.Error != nil:
		return r.Error.Problem
	case r.Report > 0:
		return l.Say(locale.M("monitor.run.report", "version", r.Report))
	case r.IsLearning:
		return l.Template("monitor.run.learning")
	case r.Counts == Counts{}:
		return l.Template("monitor.run.clean")
	}
	text := l.Say(locale.M("monitor.run.counts", "new", r.New, "continuing", r.Continuing, "resolved", r.Resolved))
	if r.Unlisted > 0 {
		text += " " + l.Say(locale.M("monitor.run.unlisted", "count", r.Unlisted))
	}
	return text
}

func (m record) path() string {
	if m.kind == OfAudit {
		return "/audits/" + m.id
	}
	return "/monitors/" + m.id
}

func (m record) reportPath(version int) string {
	return fmt.Sprintf("/analyses/%s/reports/%d", m.target.Analysis, version)
}

func (v view) showRun(r runRecord) Run {
	l := v.language()
	run := Run{ID: r.id, MonitorID: v.id, Title: v.title(l), State: r.state, CreatedAt: r.created, FinishedAt: r.finished}
	switch {
	case r.state == Waiting:
		run.Summary = l.Template("monitor.run.waiting")
	case v.isClosed(r) && r.state == Failed: // an error can quote the data
		run.Error, run.Summary = lostAccess(), lostAccess().Problem
	case v.isClosed(r):
		run.Summary = l.Template("monitor.run.locked")
	default:
		run.Summary, run.Error, run.Text, run.Warnings = r.summary(l), r.Error, r.Text, r.Warnings
		run.ReadAs, run.Money, run.MoneyText = r.ReadAs, r.Money, r.money(l)
		if r.Report > 0 {
			run.ReportPath = v.reportPath(r.Report)
		} else if r.state == Done && !r.IsLearning {
			run.Counts = &r.Counts
		}
	}
	return run
}

// Run returns one run.
func (s *Service) Run(ctx context.Context, caller auth.Caller, id string) (Run, error) {
	r, err := s.loadRun(ctx, caller.Organization, id)
	if err != nil {
		return Run{}, err
	}
	v, err := s.open(ctx, caller, r.monitor)
	if err != nil {
		return Run{}, missingAs("run", err)
	}
	return v.showRun(r), nil
}

// Runs lists a monitor's runs, newest first.
func (s *Service) Runs(ctx context.Context, caller auth.Caller, monitor string, page paging.Request) (paging.Page[Run], error) {
	v, err := s.open(ctx, caller, monitor)
	if err != nil {
		return paging.Page[Run]{}, err
	}
	return s.runsOf(ctx, []view{v}, page)
}

// AuditRuns lists the runs of all the audits that the caller sees, newest first.
func (s *Service) AuditRuns(ctx context.Context, caller auth.Caller, page paging.Request) (paging.Page[Run], error) {
	views, err := s.visible(ctx, caller, true)
	if err != nil || len(views) == 0 {
		return paging.Page[Run]{Items: []Run{}}, err
	}
	return s.runsOf(ctx, views, page)
}

func (s *Service) runsOf(ctx context.Context, views []view, page paging.Request) (paging.Page[Run], error) {
	after, err := page.Cursor()
	if err != nil {
		return paging.Page[Run]{}, err
	}
	args, byID := []any{views[0].organization, after.At, after.ID, page.Size() + 1}, map[string]view{}
	var slots []string
	for _, v := range views {
		args, byID[v.id] = append(args, v.id), v
		slots = append(slots, fmt.Sprint("$", len(args)))
	}
	records, err := store.Rows(ctx, s.config.Store, (*runRecord).fields, selectRuns+"monitor IN ("+strings.Join(slots, ", ")+
		") AND (created_at, id) < ($2, $3) ORDER BY created_at DESC, id DESC LIMIT $4", args...)
	runs := make([]Run, len(records))
	for i, r := range records {
		runs[i] = byID[r.monitor].showRun(r)
	}
	return paging.Of(page, runs, func(r Run) string { return paging.Cursor{At: r.CreatedAt.UnixMicro(), ID: r.ID}.String() }), err
}
