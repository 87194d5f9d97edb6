package jobs

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// Queue is a line of jobs with workers of its own, so that one sort of work never waits for another.
// Questions are never jobs, and few workers leave the processors to them.
type Queue struct {
	Name    string
	Workers int
}

// Chores is the queue for short work.
var Chores = Queue{Name: "chores", Workers: 2}

// Args is a job's input, stored as JSON. Kind names the job, such as "source.import", and never changes.
type Args interface{ Kind() string }

// Options say how one kind of job runs.
type Options struct {
	// Queue is Chores unless it is set.
	Queue Queue
	// Attempts is 3 unless it is set. The waits between them are 1 s, 16 s, 81 s and so on.
	Attempts int
	// Timeout bounds one attempt, at 10 minutes unless it is set.
	Timeout time.Duration
	// Unique drops a new job while one with the same Args waits or runs.
	Unique bool
}

const (
	defaultAttempts = 3
	defaultTimeout  = 10 * time.Minute
)

var unfinished = []rivertype.JobState{rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable,
	rivertype.JobStateRunning, rivertype.JobStateScheduled}

func (o Options) insert() *river.InsertOpts {
	opts := &river.InsertOpts{Queue: cmp.Or(o.Queue, Chores).Name, MaxAttempts: cmp.Or(o.Attempts, defaultAttempts)}
	if o.Unique {
		opts.UniqueOpts = river.UniqueOpts{ByArgs: true, ByState: unfinished}
	}
	return opts
}

// Kind adds jobs of one kind.
type Kind[A Args] struct {
	runner  *Runner
	options Options
}

// Register says what works a kind of job. An error or a panic in work means another attempt. Call it while
// wiring, before Start; it panics on a name that is taken or malformed.
func Register[A Args](r *Runner, o Options, work func(context.Context, A) error) Kind[A] {
	if queue := cmp.Or(o.Queue, Chores); !r.queues[queue] {
		if err := r.client.Queues().Add(queue.Name, river.QueueConfig{MaxWorkers: queue.Workers}); err != nil {
			panic(err)
		}
		r.queues[queue] = true
	}
	river.AddWorker(r.workers, &worker[A]{runner: r, work: work, timeout: cmp.Or(o.Timeout, defaultTimeout)})
	return Kind[A]{r, o}
}

// Enqueue adds a job. Within store.Write use EnqueueTx, since SQLite has one writer.
func (k Kind[A]) Enqueue(ctx context.Context, args A) error {
	_, err := k.runner.client.Insert(ctx, args, k.options.insert())
	return err
}

// EnqueueTx adds a job if the store's transaction commits.
func (k Kind[A]) EnqueueTx(ctx context.Context, tx *sql.Tx, args A) error {
	_, err := k.runner.client.InsertTx(ctx, tx, args, k.options.insert())
	return err
}

type attemptsLeftKey struct{}

// IsLastAttempt tells a job that an error now is final, so that it can record its failure.
func IsLastAttempt(ctx context.Context) bool {
	left, isJob := ctx.Value(attemptsLeftKey{}).(int)
	return isJob && left <= 0 && !isShutdown(ctx)
}

// IsOvertime tells a job that its process died during its last attempt. If it does so again the job is dropped, so
// work that may be the cause should only record its failure.
func IsOvertime(ctx context.Context) bool {
	left, _ := ctx.Value(attemptsLeftKey{}).(int)
	return left < 0
}

// Later is what a job returns to run again after a wait. It costs no attempt, so the job must count its own.
func Later(wait time.Duration) error { return river.JobSnooze(wait) }

func isShutdown(ctx context.Context) bool { return errors.Is(ctx.Err(), context.Canceled) }

type worker[A Args] struct {
	river.WorkerDefaults[A]
	runner  *Runner
	work    func(context.Context, A) error
	timeout time.Duration
}

func (w *worker[A]) Timeout(*river.Job[A]) time.Duration { return w.timeout }

func (w *worker[A]) Work(ctx context.Context, job *river.Job[A]) error {
	w.runner.working.Store(attempt{job.ID, job.Attempt}, true)
	defer w.runner.working.Delete(attempt{job.ID, job.Attempt})
	err := w.work(context.WithValue(ctx, attemptsLeftKey{}, job.MaxAttempts-job.Attempt), job.Args)
	switch {
	case err == nil || errors.Is(err, &river.JobSnoozeError{}):
		return err
	case isShutdown(ctx):
		return river.JobSnooze(0) // a shutdown is not the job's fault, and costs it no attempt
	}
	w.runner.log.Warn("A job failed.", "kind", job.Kind, "job", job.ID, "attempt", job.Attempt,
		"cause", err, "internal", errors.Unwrap(err))
	return err
}
