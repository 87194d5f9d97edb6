package rollup

import (
	"cmp"
	"log/slog"
	"time"
)

// Budget bounds the rollups of one shelf. A zero field means its default.
type Budget struct {
	// LeastRows is the size of the smallest table that gets any.
	LeastRows int64
	// LeastTime is how long a query must take before it gets one of its own.
	LeastTime time.Duration
	// Count and Bytes bound what is kept, and BuildTime what is spent on building in one process.
	Count     int
	Bytes     int64
	BuildTime time.Duration
}

func (b Budget) withDefaults() Budget {
	return Budget{
		LeastRows: cmp.Or(b.LeastRows, 200_000), LeastTime: cmp.Or(b.LeastTime, 3*time.Millisecond),
		Count: cmp.Or(b.Count, 64), Bytes: cmp.Or(b.Bytes, 1<<30), BuildTime: cmp.Or(b.BuildTime, 10*time.Minute),
	}
}

// Options configure a Builder.
type Options struct {
	// Builds is set for a process that will see many questions. Any other only reads the rollups that it finds.
	Builds bool
	Budget Budget
	Log    *slog.Logger
}

// Builder builds for all shelves, one rollup at a time.
type Builder struct {
	builds bool
	budget Budget
	log    *slog.Logger
	turn   chan struct{}
}

// Builds reports whether the process expects many questions.
func (b *Builder) Builds() bool { return b.builds }

// NewBuilder returns a builder. It starts nothing.
func NewBuilder(o Options) *Builder {
	return &Builder{builds: o.Builds, budget: o.Budget.withDefaults(), log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)),
		turn: make(chan struct{}, 1)}
}
