package jobs

import (
	"context"
	"testing"
	"time"

	"assay/internal/store/storetest"
)

func TestARunnerThatLosesPostgresForAMomentKeepsItsJob(t *testing.T) {
	t.Parallel()
	direct := storetest.PostgresURL(t)
	address, relay := storetest.Relayed(t, direct)
	r, other, began := open(t, storetest.At(t, address)), open(t, storetest.At(t, direct)), make(chan bool, 1)
	kind := Register(r, Options{}, func(ctx context.Context, _ slow) error {
		began <- true
		<-ctx.Done()
		return nil
	})
	start(t, r)
	must(t, kind.Enqueue(t.Context(), slow{}))
	receive(t, began)
	lookUntil := func(suspects int) {
		for must(t, other.rescue(t.Context(), looksToBeSure)); len(other.suspects) != suspects; {
			time.Sleep(rescueInterval / 2)
			must(t, other.rescue(t.Context(), looksToBeSure))
		}
	}
	relay.Cut()
	lookUntil(1)
	relay.Restore()
	lookUntil(0)
	if stored(t, other, "state = 'running' AND attempt = 1") != 1 {
		t.Error("the job was taken from a runner that lives")
	}
}

func TestAJobWhoseEndWasNeverRecordedRunsAgain(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, database storetest.Opener) {
		r := open(t, database)
		r.lookEvery = 200 * time.Millisecond
		kind, heard := notes(r, Options{})
		start(t, r)
		must(t, kind.Enqueue(t.Context(), note{"once more"}))
		receive(t, heard)
		for isUndone := false; !isUndone; time.Sleep(10 * time.Millisecond) {
			var err error
			isUndone, err = r.store.Change(t.Context(),
				"UPDATE river_job SET state = 'running', finalized_at = NULL WHERE state = 'completed'")
			must(t, err)
		}
		receive(t, heard)
	})
}
