package remote

import (
	"context"
	"fmt"
	"slices"
	"time"

	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/cache"
)

// The bounds of the time between copies.
const (
	ShortestInterval = 5 * time.Minute
	LongestInterval  = 7 * 24 * time.Hour
)

// Keep says how a local copy is kept.
type Keep struct {
	EveryMinutes int       `json:"every_minutes" minimum:"5" maximum:"10080" doc:"The time between copies."`
	At           time.Time `json:"at,omitzero" required:"false" doc:"Any moment of the schedule, as for nightly copies."`
	// Incremental is only ever chosen by a person, who knows whether the application keeps the column true.
	Incremental map[string]string `json:"incremental,omitempty" doc:"By table, a column that grows whenever a row is written."`
}

func (k Keep) every() time.Duration { return time.Duration(k.EveryMinutes) * time.Minute }

// Check refuses a schedule that is out of bounds.
func (k Keep) Check() error {
	if k.every() < ShortestInterval || k.every() > LongestInterval {
		return problem.New("A copy cannot be kept on that schedule.", "The time between copies is from 5 minutes to 7 days.",
			"Choose one in that range.").OfKind(problem.Usage).See("docs/copies.md")
	}
	return nil
}

// Next is when the copy is due that follows one which ended at a moment.
func (k Keep) Next(ended time.Time) time.Time {
	if k.At.IsZero() {
		return ended.Add(k.every())
	}
	past := time.Duration(ended.Unix()-k.At.Unix()) % time.Duration(k.EveryMinutes*60) * time.Second
	return ended.Truncate(time.Second).Add(k.every() - (past+k.every())%k.every())
}

// wholeEvery is how long a table may go without a whole copy, which finds the changes that its column missed.
func (k Keep) wholeEvery() time.Duration { return max(24*time.Hour, 7*k.every()) }

// OpenKept is for a command, which has no schedule: it renews the copy if that is due. If that fails, the last
// copy answers, with a warning.
func OpenKept(ctx context.Context, o CopyOptions) (*source.Dataset, error) {
	store, err := o.open()
	if err != nil {
		return nil, err
	}
	key, last := cache.Key(format, o.basis()), new(Copy)
	if store.Load(key, last) && store.Has(last.Name) {
		if o.Last = last; o.Now().Before(o.Keep.Next(last.Taken)) {
			return last.Dataset(store.Path(last.Name), false), nil
		}
	}
	next, err := TakeCopy(ctx, o)
	switch {
	case err != nil && (o.Last == nil || ctx.Err() != nil):
		return nil, err
	case err != nil:
		d := last.Dataset(store.Path(last.Name), true)
		d.Declared.Notes = append(slices.Clip(d.Declared.Notes), "The copy was not renewed."+" "+fmt.Sprint(err))
		return d, nil
	case o.Last != nil:
		store.Retire(last.Name)
	}
	store.Sweep(time.Now())
	return next.Dataset(store.Path(next.Name), false), store.Save(key, next)
}
