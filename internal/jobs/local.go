package jobs

import (
	"context"
	"errors"
	"time"
)

type localChore struct {
	name     string
	interval time.Duration
	work     func(context.Context) error
}

// EveryHere runs short work at the start and then at an interval in this process, even if it works no jobs. It is for
// what each process keeps for itself. Call it before Start.
func (r *Runner) EveryHere(name string, interval time.Duration, work func(context.Context) error) {
	r.local = append(r.local, localChore{name, interval, work})
}

func (r *Runner) repeat(ctx context.Context, c localChore) {
	var wasFailing bool
	for {
		err := c.work(ctx)
		if err != nil && ctx.Err() == nil && !wasFailing {
			r.log.Warn("A chore failed.", "name", c.name, "cause", err, "internal", errors.Unwrap(err))
		}
		wasFailing = err != nil
		select {
		case <-time.After(c.interval):
		case <-ctx.Done():
			return
		}
	}
}
