// Package monitor runs plans on schedules, keeps what they flag, and tells people what is new.
package monitor

import (
	"context"
	"database/sql"
	"log/slog"
	"time"

	"assay/internal/analysis"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/jobs"
	"assay/internal/notify"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/workspace"
)

const docsPage = "docs/monitors.md"

// The limits.
const (
	// MaxMonitors is the most that one member may own.
	MaxMonitors = 100
	// MaxRuns is how many a monitor keeps, besides its last good one.
	MaxRuns = 100
	// MaxFindings is how many rows of one run may open a finding. The others are only counted.
	MaxFindings = 5000
)

// Config is what a Service works with.
type Config struct {
	Store         *store.Store
	Jobs          *jobs.Runner
	Workspaces    workspace.Opener
	Conversations *conversation.Service
	People        conversation.People
	Notify        *notify.Service
	Analyses      *analysis.Service
	Log           *slog.Logger
	Now           func() time.Time
	// IsUploadBefore reports whether a source is an upload to which no file has come since some moment.
	IsUploadBefore func(ctx context.Context, organization, source string, moment time.Time) (bool, error)
}

// Auditor is the pack behind audits: monitors that belong to a source, and are seen by all who may use it.
type Auditor interface {
	// Allow returns a Forbidden error while audits are off for a member, or with no ID for their organization.
	Allow(ctx context.Context, caller auth.Caller) error
	// Lend gives work a runner on all of a source, with the audits' tools.
	Lend(ctx context.Context, organization, source string, zone *time.Location, work func(plan.Runner) error) error
}

// Service is safe for concurrent use, and by several processes.
type Service struct {
	// Auditor must be set while wiring, before any audit is added.
	Auditor Auditor

	config Config
	runs   jobs.Kind[runJob]
	audits jobs.Kind[auditJob]
}

// New registers the jobs, and the threads about findings.
func New(c Config) *Service {
	s := &Service{config: c}
	s.runs = jobs.Register(c.Jobs, jobs.Options{Queue: jobs.Queue{Name: "monitors", Workers: 2}, Attempts: mostAttempts,
		Unique: true},
		s.work)
	s.audits = jobs.Register(c.Jobs, jobs.Options{Queue: AuditQueue, Attempts: mostAttempts, Unique: true},
		func(ctx context.Context, job auditJob) error {
			return Gently(ctx, func() error { return s.work(ctx, runJob(job)) })
		})
	c.Jobs.Every("monitors.due", dueInterval, s.StartDue)
	c.Conversations.Register(conversation.Kind{Name: findingSubject, Open: s.bind})
	return s
}

func (s *Service) now() time.Time { return s.config.Now().UTC().Truncate(time.Microsecond) }

// execute runs statements that take the same arguments.
func execute(ctx context.Context, tx *sql.Tx, args []any, statements ...string) error {
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

func text(into *string) []any { return []any{into} }

func refused(kind problem.Kind, what, cause, remedy string) *problem.Error {
	return problem.New(what, cause, remedy).OfKind(kind).See(docsPage)
}
