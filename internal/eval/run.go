package eval

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"assay/internal/answer"
	"assay/internal/problem"
	"assay/internal/query"
)

// Subject answers questions about one opened source. It is safe for concurrent use.
type Subject interface {
	// Converse asks the turns in a new thread, and returns an answer for each.
	Converse(ctx context.Context, today query.Date, turns []string) []answer.Answer
	Close()
}

// Runner runs sets.
type Runner struct {
	// Open opens a case's Data. It is called once for each source.
	Open func(ctx context.Context, data string) (Subject, error)
	// Jobs is how many cases run at once. It is at least one.
	Jobs    int
	History History
	// Setup names the planner and the model, so that a later run can say what it is compared with.
	Setup    string
	Progress func(done, total int64)
	Now      func() time.Time
}

// Run asks every case, and compares each set with its last run. A run that ctx ends leaves no record.
func (r Runner) Run(ctx context.Context, sets []Set) (Report, error) {
	start := r.Now()
	var cases []Case
	for _, set := range sets {
		cases = append(cases, set.Cases...)
	}
	results := r.ask(ctx, cases)
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}
	report := Report{Setup: r.Setup, WallMS: r.Now().Sub(start).Milliseconds(), Results: results}
	for _, set := range sets {
		own := results[:len(set.Cases)]
		results = results[len(own):]
		for i := range own {
			own[i].Set = set.Name
		}
		since, err := r.History.advance(set, record{At: start, Setup: r.Setup}, own)
		if err != nil {
			report.Warnings = append(report.Warnings, err.Error())
		}
		report.Sets = append(report.Sets, SetReport{Name: set.Name, Figures: figuresOf(own), Since: since})
	}
	report.Total, report.Kinds = figuresOf(report.Results), figuresByKind(report.Results)
	return report, nil
}

// shared is a source that its first case opens and its last case closes.
type shared struct {
	open    func() (Subject, error)
	pending atomic.Int64
}

// ask takes the cases source by source, so that no more sources are open than there are jobs.
func (r Runner) ask(ctx context.Context, cases []Case) []Result {
	sources := map[string]*shared{}
	order := make([]int, len(cases))
	for i, c := range cases {
		if sources[c.Data] == nil {
			sources[c.Data] = &shared{open: sync.OnceValues(func() (Subject, error) { return r.Open(ctx, c.Data) })}
		}
		sources[c.Data].pending.Add(1)
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(cases[a].Data, cases[b].Data) })

	results := make([]Result, len(cases))
	var done atomic.Int64
	var jobs errgroup.Group
	jobs.SetLimit(r.Jobs)
	for _, i := range order {
		jobs.Go(func() error {
			results[i] = sources[cases[i].Data].ask(ctx, cases[i])
			r.Progress(done.Add(1), int64(len(cases)))
			return nil
		})
	}
	_ = jobs.Wait() // a failure is a result
	return results
}

func (s *shared) ask(ctx context.Context, c Case) Result {
	subject, err := s.open()
	if err != nil {
		return c.failure(problem.From(err).Error())
	}
	defer func() {
		if s.pending.Add(-1) == 0 {
			subject.Close()
		}
	}()
	if c.Unjudged != "" || ctx.Err() != nil {
		return c.failure(c.Unjudged)
	}
	return c.judge(subject.Converse(ctx, c.Today, c.Ask))
}
