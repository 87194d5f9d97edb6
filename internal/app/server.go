package app

import (
	"context"
	"database/sql"
	"log/slog"
	"slices"
	"time"

	"assay/internal/backup"
	"assay/internal/blob"
	"assay/internal/egress"
	"assay/internal/jobs"
	"assay/internal/secret"
)

const sweepInterval = 5 * time.Minute

// Server is every feature, wired for many organizations and many requests at once. Each feature keeps
// its parts and its wiring in a file of its own.
type Server struct {
	*services
	settings Settings

	Serving Serving
	Log     *slog.Logger
	Now     func() time.Time
	Secrets *secret.Keeper
	Egress  *egress.Guard
	Jobs    *jobs.Runner
	Files   *blob.Store

	// visitor is the member that a stranger acts as in the demo.
	visitor string
	stops   []func(context.Context)
	backups backup.Home

	oversightParts
	accountParts
	sourceParts
	conversationParts
	teamParts
	analysisParts
	monitorParts
	inboxParts
	orderParts
	slackParts
}

// NewServer checks the settings, brings the store up to date and wires the features. Nothing runs in the
// background until Start. Close it either way.
func NewServer(ctx context.Context, settings Settings, serving Serving) (*Server, error) {
	shared, err := newServices(settings)
	if err != nil {
		return nil, err
	}
	serving.replace(shared)
	s := &Server{services: shared, settings: settings, Serving: serving, Log: shared.log, Now: shared.now}
	for _, wire := range []func(context.Context) error{s.wireCore, s.wireOversight, s.wireAccounts, s.wireSources,
		s.wireConversations, s.wireNotices, s.wireTeam, s.wireAnalyses, s.wireMonitors, s.wireInbox, s.wireOrders, s.wireBackups,
		s.wireSlack} {
		if err := wire(ctx); err != nil {
			s.Close(ctx)
			return nil, err
		}
	}
	return s, nil
}

func (s *Server) wireCore(ctx context.Context) (err error) {
	if s.Files, err = s.settings.Shared.files(s.home); err != nil {
		return err
	}
	if err := s.checkShared(); err != nil {
		return err
	}
	if s.Secrets, err = secret.New(s.home, s.Serving.SecretKeys); err != nil {
		return err
	}
	if s.Egress, err = egress.New(s.Serving.AllowNetworks); err != nil {
		return err
	}
	if s.Jobs, err = jobs.Open(ctx, s.store, s.log); err != nil {
		return err
	}
	s.Jobs.EveryHere("sweep", sweepInterval, s.sweep)
	if !s.isShared() {
		return nil
	}
	return s.joinShared(ctx)
}

// onStop adds to what Close does after jobs have stopped, the last added first. Stop may wait for work in
// progress until its context ends.
func (s *Server) onStop(stop func(context.Context)) { s.stops = append(s.stops, stop) }

// Start takes in the sources that the settings name, and begins the background work.
func (s *Server) Start(ctx context.Context) error {
	if err := s.backups.NoteServing(); err != nil {
		return err
	}
	if err := s.AdoptSources(ctx); err != nil {
		return err
	}
	if s.Serving.NoJobs {
		return s.Jobs.StartIdle(ctx)
	}
	return s.Jobs.Start(ctx)
}

// Check returns an error if the server cannot reach its database.
func (s *Server) Check(ctx context.Context) error {
	return s.store.Read(ctx, func(db *sql.DB) error { return db.PingContext(ctx) })
}

// Close lets jobs and turns finish until ctx ends, and frees all that the server holds. Errors are only logged.
func (s *Server) Close(ctx context.Context) {
	if s.Jobs != nil {
		if err := s.Jobs.Stop(ctx); err != nil {
			s.log.Warn("A job did not stop in time.", "internal", err)
		}
	}
	for _, stop := range slices.Backward(s.stops) {
		stop(ctx)
	}
	if err := s.store.Close(); err != nil {
		s.log.Warn("The store did not close cleanly.", "internal", err)
	}
	s.tracer.Close()
}
