package monitor

import (
	"cmp"
	"context"
	"slices"
	"time"

	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/monitor/condition"
	"assay/internal/monitor/schedule"
	"assay/internal/paging"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/store"
	"assay/internal/table"
)

// Kind is what a monitor runs.
type Kind string

// The kinds.
const (
	OfAnswer Kind = "answer"
	OfReport Kind = "report"
	OfAudit  Kind = "audit"
)

// Settings are what can be edited. An audit keeps its title and its condition.
type Settings struct {
	Title           string               `json:"title,omitempty" doc:"By default, the question or the analysis's title."`
	Schedule        schedule.Schedule    `json:"schedule"`
	Condition       *condition.Condition `json:"condition,omitempty" doc:"An answer needs one."`
	Period          query.Grain          `json:"period,omitempty" enum:"day,week,month,quarter,year" doc:"For a report."`
	StaleAfterHours *int                 `json:"stale_after_hours,omitempty" minimum:"0" maximum:"100000" doc:"0 means never."`
	Members         []string             `json:"members,omitempty" maxItems:"100" doc:"Who else sees it, and gets its notices."`
	Channels        []string             `json:"channels,omitempty" maxItems:"20"`
}

// Monitor is a monitor as one caller sees it.
type Monitor struct {
	ID        string         `json:"id"`
	Kind      Kind           `json:"kind" enum:"answer,report,audit"`
	Title     string         `json:"title"`
	Settings  Settings       `json:"settings"`
	When      string         `json:"when" doc:"The schedule in words."`
	Watching  string         `json:"watching" doc:"The condition in words."`
	Question  string         `json:"question,omitempty"`
	Columns   []table.Column `json:"columns,omitempty" doc:"Those that a condition can name."`
	Analysis  string         `json:"analysis_id,omitempty"`
	Sources   []string       `json:"sources" nullable:"false"`
	OwnerName string         `json:"owner_name,omitempty"`
	CanManage bool           `json:"can_manage"`
	Locked    bool           `json:"locked,omitempty" doc:"Its owner may no longer use a source, so what it found is closed."`
	// StaleHours is the limit in force.
	StaleHours int       `json:"stale_hours"`
	Paused     bool      `json:"paused"`
	NextRun    time.Time `json:"next_run,omitzero"`
	Running    bool      `json:"running"`
	LastRun    *Run      `json:"last_run,omitempty" doc:"The last that ended."`
}

// target is what a monitor runs. It is a copy, so the monitor outlives the thread that it came from.
type target struct {
	Plan     plan.Plan      `json:"plan"`
	Question string         `json:"question,omitempty"`
	Columns  []table.Column `json:"columns,omitempty"`
	// Quotes are the sentences that the plan takes figures from. Once one is gone, so is the plan.
	Quotes []exhibit.Citation `json:"quotes,omitempty"`
	// Marks are the answer's. Its question and its plan may quote the data.
	Marks []string `json:"marks,omitempty"`
	// Language is the answer's, since an analysis names its columns in it.
	Language locale.Language `json:"language,omitempty"`
	// Subject is set when the plan calls a tool that only that subject's threads have.
	Subject  *conversation.Subject `json:"subject,omitempty"`
	Analysis string                `json:"analysis,omitempty"`
	Audit    *Audit                `json:"audit,omitempty"`
}

// record is a monitor as it is stored. An audit has its source's name and owner as its title and owner.
type record struct {
	Settings
	id, organization, owner, ownerName string
	kind                               Kind
	target                             target
	sources                            []string
	nextRun, created                   time.Time
	lastRun, lastGood                  string
	isRunning                          bool
}

const selectMonitors = `SELECT id, organization, kind, owner, target, sources, settings, next_run, last_run, last_good,
	created_at, coalesce((SELECT name FROM members p WHERE p.organization = m.organization AND p.id = m.owner), ''),
	EXISTS (SELECT 1 FROM monitor_runs r WHERE r.monitor = m.id AND r.state = 'waiting') FROM monitors m WHERE `

func (m *record) fields() []any {
	return []any{&m.id, &m.organization, &m.kind, &m.owner, store.JSON(&m.target), store.JSON(&m.sources), store.JSON(&m.Settings),
		store.Micros(&m.nextRun), &m.lastRun, &m.lastGood, store.Micros(&m.created), &m.ownerName, &m.isRunning}
}

func (s *Service) load(ctx context.Context, organization, id string) (record, error) {
	found, err := store.Rows(ctx, s.config.Store, (*record).fields, selectMonitors+"organization = $1 AND id = $2",
		organization, store.Text(id))
	if len(found) == 0 {
		return record{}, cmp.Or(err, error(problem.Missing("monitor")))
	}
	return found[0], err
}

func (m record) title(l locale.Language) string {
	if a := m.target.Audit; a != nil {
		return l.Say(locale.M(a.Title, "source", m.Title))
	}
	return m.Title
}

func (m record) watching(l locale.Language) string {
	switch m.kind {
	case OfReport:
		return l.Template("monitor.report.period." + string(cmp.Or(m.Period, "own")))
	case OfAudit:
		return l.Template(m.target.Audit.Title + ".watching")
	}
	var unit table.Unit
	if at := (table.Table{Columns: m.target.Columns}).Index(m.Condition.Column); at >= 0 {
		unit = m.target.Columns[at].Unit
	}
	return m.Condition.Message(l, unit)
}

// staleAfter outlasts a long weekend by default, and one missed sync of data that comes as often as the runs do.
func (m record) staleAfter(t schedule.Timetable) time.Duration {
	if m.StaleAfterHours != nil {
		return time.Duration(*m.StaleAfterHours) * time.Hour
	}
	return max(4*24*time.Hour, 2*t.LongestGap)
}

func (s *Service) show(ctx context.Context, v view) (Monitor, error) {
	timetable, err := v.Schedule.Parse()
	l := v.language()
	m := Monitor{ID: v.id, Kind: v.kind, Title: v.title(l), Settings: v.Settings, When: v.Schedule.In(l), Watching: v.watching(l),
		Question: v.target.Question, Columns: v.target.Columns, Analysis: v.target.Analysis, Sources: append([]string{}, v.sources...),
		CanManage: v.canManage(), Locked: v.isLocked, StaleHours: int(v.staleAfter(timetable).Hours()),
		Paused: v.nextRun.IsZero(), NextRun: v.nextRun, Running: v.isRunning}
	if v.kind != OfAudit {
		m.OwnerName = v.ownerName
	}
	if err != nil || v.lastRun == "" {
		return m, err
	}
	last, err := s.loadRun(ctx, v.organization, v.lastRun)
	m.LastRun = new(v.showRun(last))
	return m, err
}

// Get returns one monitor.
func (s *Service) Get(ctx context.Context, caller auth.Caller, id string) (Monitor, error) {
	v, err := s.open(ctx, caller, id)
	if err != nil {
		return Monitor{}, err
	}
	return s.show(ctx, v)
}

// List returns the audits that the caller sees, or their other monitors, newest first.
func (s *Service) List(ctx context.Context, caller auth.Caller, audits bool, page paging.Request) (paging.Page[Monitor], error) {
	after, err := page.Cursor()
	views, viewErr := s.visible(ctx, caller, audits)
	if err = cmp.Or(viewErr, err); err != nil {
		return paging.Page[Monitor]{}, err
	}
	views = slices.DeleteFunc(views, func(v view) bool {
		return cmp.Or(cmp.Compare(v.created.UnixMicro(), after.At), cmp.Compare(v.id, after.ID)) >= 0
	})
	slices.SortFunc(views, func(a, b view) int { return cmp.Or(b.created.Compare(a.created), cmp.Compare(b.id, a.id)) })
	some := paging.Of(page, views, func(v view) string { return paging.Cursor{At: v.created.UnixMicro(), ID: v.id}.String() })
	shown := paging.Page[Monitor]{Items: make([]Monitor, len(some.Items)), Next: some.Next}
	for i := 0; i < len(some.Items) && err == nil; i++ {
		shown.Items[i], err = s.show(ctx, some.Items[i])
	}
	return shown, err
}
