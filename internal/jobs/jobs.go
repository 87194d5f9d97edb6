// Package jobs runs work in the background, on River in Assay's own database. A job outlives a restart, and
// may run more than once, so its work must be safe to repeat.
package jobs

import (
	"context"
	"crypto/rand"
	"database/sql"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"assay/internal/store"
)

const (
	// A new job wakes its queue. Polling finds retries, and on Postgres the jobs that a transaction added.
	pollInterval  = 500 * time.Millisecond
	fetchCooldown = 10 * time.Millisecond
	// River's own rescue goes by age alone, so it must wait out the longest job. See rescue.
	rescueByAge = 24 * time.Hour
	// cancelWait is how long a job that was cancelled has to return.
	cancelWait = 5 * time.Second
)

// Runner holds the kinds of job, and works them once it is started.
type Runner struct {
	store   *store.Store
	log     *slog.Logger
	client  *river.Client[*sql.Tx]
	workers *river.Workers
	queues  map[Queue]bool
	chores  map[string]func(context.Context) error
	local   []localChore
	// locksLapse is set where a runner that lives can lose its lock for a moment.
	locksLapse bool
	// working holds the attempts that this process is at, and suspects counts the looks that found nobody at others.
	working   sync.Map
	suspects  map[attempt]int
	lookEvery time.Duration
	// leave ends the local chores, and gives up the lock that tells others that this runner is alive.
	leave func()
}

// Open brings River's tables up to date. Jobs can be added from then on.
func Open(ctx context.Context, s *store.Store, log *slog.Logger) (*Runner, error) {
	db, isPostgres, err := s.Lend(ctx)
	if err != nil {
		return nil, err
	}
	var driver riverdriver.Driver[*sql.Tx] = riversqlite.New(db)
	if isPostgres {
		driver = riverdatabasesql.New(db)
	}
	if err := migrate(ctx, s, driver); err != nil {
		return nil, err
	}
	r := &Runner{store: s, log: log, workers: river.NewWorkers(), queues: map[Queue]bool{Chores: true},
		chores: map[string]func(context.Context) error{}, locksLapse: isPostgres, lookEvery: rescueInterval}
	r.client, err = river.NewClient(driver, &river.Config{
		ID: rand.Text(), Logger: slog.New(warnings{log.Handler()}), Workers: r.workers,
		Queues:        map[string]river.QueueConfig{Chores.Name: {MaxWorkers: Chores.Workers}},
		FetchCooldown: fetchCooldown, FetchPollInterval: pollInterval, RescueStuckJobsAfter: rescueByAge,
	})
	if err != nil {
		return nil, err
	}
	Register(r, choreOptions, r.doChore)
	return r, nil
}

func migrate(ctx context.Context, s *store.Store, driver riverdriver.Driver[*sql.Tx]) error {
	unlock, err := s.Lock(ctx, "jobs")
	if err != nil {
		return err
	}
	defer unlock()
	return applyMigrations(ctx, driver)
}

func applyMigrations(ctx context.Context, driver riverdriver.Driver[*sql.Tx]) error {
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// Start works jobs until Stop, beginning with those that a killed process left. Register every kind first.
func (r *Runner) Start(ctx context.Context) error {
	if !r.locksLapse {
		if err := r.rescue(ctx, 1); err != nil {
			return err
		}
	}
	r.EveryHere("jobs.rescue", r.lookEvery, func(ctx context.Context) error { return r.rescue(ctx, looksToBeSure) })
	if err := r.StartIdle(ctx); err != nil {
		return err
	}
	return r.client.Start(context.WithoutCancel(ctx))
}

// StartIdle is Start for a process that leaves the jobs to others, and does only its local chores.
func (r *Runner) StartIdle(ctx context.Context) error {
	unlock, err := r.store.Lock(ctx, presence(r.client.ID()))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var chores sync.WaitGroup
	for _, c := range r.local {
		chores.Go(func() { r.repeat(ctx, c) })
	}
	r.leave = sync.OnceFunc(func() {
		cancel()
		chores.Wait()
		unlock()
	})
	return nil
}

// Stop lets running jobs finish until ctx ends, and then cancels them. Those run again after the next start.
func (r *Runner) Stop(ctx context.Context) error {
	if r.leave == nil {
		return nil
	}
	defer r.leave()
	if r.client.Stop(ctx) == nil {
		return nil
	}
	cancelling, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelWait)
	defer cancel()
	return r.client.StopAndCancel(cancelling)
}

// warnings leaves out River's routine entries, of which it writes one every few seconds.
type warnings struct{ slog.Handler }

func (warnings) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
