package jobs

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"time"

	"assay/internal/store/storetest"
)

type note struct {
	Text string `json:"text"`
}

func (note) Kind() string { return "test.note" }

type slow struct{}

func (slow) Kind() string { return "test.slow" }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, database storetest.Opener) *Runner {
	t.Helper()
	r, err := Open(t.Context(), database(), slog.New(slog.DiscardHandler))
	must(t, err)
	return r
}

func start(t *testing.T, r *Runner) (stop func()) {
	t.Helper()
	must(t, r.Start(t.Context()))
	stop = sync.OnceFunc(func() {
		now, cancel := context.WithCancel(context.Background())
		cancel()
		must(t, r.Stop(now))
	})
	t.Cleanup(stop)
	return stop
}

// receive gives up only to end a test that is stuck.
func receive[T any](t *testing.T, from chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(time.Minute):
		t.Fatal("no job ran")
	}
	return value
}

func notes(r *Runner, o Options) (Kind[note], chan string) {
	heard := make(chan string, 10)
	return Register(r, o, func(_ context.Context, n note) error {
		heard <- n.Text
		return nil
	}), heard
}

func stored(t *testing.T, r *Runner, where string) (n int) {
	t.Helper()
	must(t, r.store.Read(t.Context(), func(db *sql.DB) error {
		return db.QueryRow("SELECT count(*) FROM river_job WHERE kind LIKE 'test.%' AND " + where).Scan(&n)
	}))
	return n
}

func TestAJobIsAddedOnlyIfItsTransactionCommits(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, database storetest.Opener) {
		r := open(t, database)
		kind, heard := notes(r, Options{})
		start(t, r)
		for text, outcome := range map[string]error{"rolled back": errors.New("no"), "committed": nil} {
			_ = r.store.Write(t.Context(), func(tx *sql.Tx) error {
				must(t, kind.EnqueueTx(t.Context(), tx, note{text}))
				return outcome
			})
		}
		if got, n := receive(t, heard), stored(t, r, "true"); got != "committed" || n != 1 {
			t.Errorf("ran %q, of %d jobs", got, n)
		}
	})
}

func TestAUniqueJobIsDroppedWhileItsLikeWaits(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, database storetest.Opener) {
		r := open(t, database)
		kind, _ := notes(r, Options{Unique: true})
		for _, text := range []string{"a", "a", "b"} {
			must(t, kind.Enqueue(t.Context(), note{text}))
		}
		if n := stored(t, r, "true"); n != 2 {
			t.Errorf("%d jobs wait", n)
		}
	})
}

func TestAPanicIsRetriedAndTheLastAttemptKnowsIt(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, database storetest.Opener) {
		r, last := open(t, database), make(chan bool, 2)
		kind := Register(r, Options{Attempts: 2}, func(ctx context.Context, _ note) error {
			last <- IsLastAttempt(ctx)
			panic("broken")
		})
		start(t, r)
		must(t, kind.Enqueue(t.Context(), note{}))
		if first, second := receive(t, last), receive(t, last); first || !second {
			t.Errorf("last attempt: %v, then %v", first, second)
		}
	})
}

func TestABusyQueueDelaysNoOtherAndItsJobOutlivesAShutdown(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, database storetest.Opener) {
		began := make(chan bool, 1)
		withSlow := func(r *Runner) Kind[slow] {
			return Register(r, Options{Queue: Queue{"slow", 1}, Attempts: 1}, func(ctx context.Context, _ slow) error {
				began <- true
				<-ctx.Done()
				return ctx.Err()
			})
		}
		r := open(t, database)
		blocking := withSlow(r)
		quick, heard := notes(r, Options{})
		stop := start(t, r)
		must(t, blocking.Enqueue(t.Context(), slow{}))
		receive(t, began)
		must(t, quick.Enqueue(t.Context(), note{"quick"}))
		receive(t, heard)

		next := open(t, database)
		must(t, next.rescue(t.Context(), 1))
		if n := stored(t, r, "queue = 'slow' AND state = 'running'"); n != 1 {
			t.Error("a living runner's job was taken from it")
		}
		stop()
		withSlow(next)
		start(t, next)
		receive(t, began)
	})
}

func TestAKilledRunnersJobRunsAgainAtTheNextStart(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, database storetest.Opener) {
		killed, began := open(t, database), make(chan bool, 2)
		kind := Register(killed, Options{Attempts: 1}, func(ctx context.Context, _ note) error {
			began <- true
			<-ctx.Done()
			return nil
		})
		start(t, killed)
		must(t, kind.Enqueue(t.Context(), note{"cut off"}))
		must(t, kind.Enqueue(t.Context(), note{"cut off"})) // with both workers busy, it takes no more
		receive(t, began)
		receive(t, began)
		killed.leave() // what the system does for a process that dies
		killed.leave = func() {}

		next := open(t, database)
		next.lookEvery = 200 * time.Millisecond
		_, heard := notes(next, Options{})
		start(t, next)
		if got := receive(t, heard); got != "cut off" {
			t.Errorf("ran %q", got)
		}
	})
}

func TestRunnersThatStartTogetherMigrateOnceAndDoTheirChores(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, database storetest.Opener) {
		runners, errs := make([]*Runner, 4), make([]error, 4)
		var all sync.WaitGroup
		for i := range runners {
			s := database()
			all.Go(func() { runners[i], errs[i] = Open(t.Context(), s, slog.New(slog.DiscardHandler)) })
		}
		all.Wait()
		must(t, errors.Join(errs...))
		done := make(chan bool, 1)
		runners[0].Every("test", time.Hour, func(context.Context) error {
			done <- true
			return nil
		})
		start(t, runners[0])
		receive(t, done)
	})
}
