package rollup

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"assay/internal/problem"
	"assay/internal/query"
)

// mostWants bounds what a shelf remembers of its queries.
const mostWants = 256

// want is a need, with what it has cost so far.
type want struct {
	query.Need
	// waited is zero for one that only the catalog suggests.
	waited time.Duration
	order  int
	isDone bool
}

// queue holds what was wanted, by the name of its first shape. The shelf's lock guards it.
type queue struct {
	wants map[string]*want
	// scope is the one that the first slow query had, and suggested is set once its catalog has been read.
	scope     *query.Scope
	suggested *suggestions
	spent     time.Duration
	isWorking bool
}

func (q *queue) add(need query.Need, waited time.Duration) {
	name := need.Shapes[0].Name()
	if q.wants == nil {
		q.wants = map[string]*want{}
	}
	if q.wants[name] == nil && len(q.wants) >= mostWants {
		maps.DeleteFunc(q.wants, func(_ string, w *want) bool { return w.isDone })
	}
	if q.wants[name] == nil && len(q.wants) < mostWants {
		q.wants[name] = &want{Need: need, order: len(q.wants)}
	}
	w := q.wants[name]
	if w == nil {
		return
	}
	// What was too large for a guess may be worth it for a question.
	if w.waited += waited; need.Reads > w.Reads {
		w.Need, w.isDone = need, false
	}
}

// forget lets a rollup that is gone be wanted again.
func (q *queue) forget(name string) {
	maps.DeleteFunc(q.wants, func(_ string, w *want) bool {
		return w.isDone && slices.ContainsFunc(w.Shapes, func(s query.Shape) bool { return s.Name() == name })
	})
}

// next takes a copy of the want that has kept people waiting longest.
func (q *queue) next() *want {
	open := slices.DeleteFunc(slices.Collect(maps.Values(q.wants)), func(w *want) bool { return w.isDone })
	if len(open) == 0 {
		return nil
	}
	w := slices.MinFunc(open, func(a, b *want) int { return cmp.Or(cmp.Compare(b.waited, a.waited), cmp.Compare(a.order, b.order)) })
	w.isDone = true
	return new(*w)
}

// Note hears how long a query took, and builds in the background what it needed.
func (s *Shelf) Note(scope query.Scope, needs []query.Need, took time.Duration) {
	if !s.builder.builds || len(needs) == 0 || took < s.builder.budget.LeastTime {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, need := range needs {
		s.queue.add(need, took)
	}
	if s.queue.scope == nil {
		s.queue.scope = &scope
	}
	if !s.queue.isWorking && s.background.Err() == nil {
		s.queue.isWorking = true
		s.working.Go(s.work)
	}
}

// Inherit takes over what was asked of the shelf for the data before. It is built after the next slow query.
func (s *Shelf) Inherit(earlier *Shelf) {
	var asked []want
	earlier.mu.Lock()
	for _, w := range earlier.queue.wants {
		if w.waited > 0 {
			asked = append(asked, *w)
		}
	}
	earlier.mu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, w := range asked {
		s.queue.add(w.Need, w.waited/2)
	}
}

// Wait returns when nothing is being built. No query may run meanwhile.
func (s *Shelf) Wait() { s.working.Wait() }

func (s *Shelf) work() {
	// Only this goroutine writes suggested and spent, and scope is set before it starts.
	if s.queue.suggested == nil {
		s.queue.suggested = suggest(s.background, *s.queue.scope, s.builder.budget.LeastRows)
		s.mu.Lock()
		for _, need := range s.queue.suggested.needs {
			s.queue.add(need, 0)
		}
		s.mu.Unlock()
	}
	for w := s.take(); w != nil; w = s.take() {
		select {
		case s.builder.turn <- struct{}{}:
			if err := s.meet(w.Need); err != nil && s.background.Err() == nil {
				s.builder.log.Warn("A rollup was not built, so its questions read the whole table.",
					"table", w.Shapes[0].Table, "internal", err)
			}
			<-s.builder.turn
		case <-s.background.Done():
		}
	}
}

func (s *Shelf) take() (w *want) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.background.Err() == nil && s.queue.spent < s.builder.budget.BuildTime {
		w = s.queue.next()
	}
	s.queue.isWorking = w != nil
	return w
}

// meet builds the first of a need's shapes that is worth it.
func (s *Shelf) meet(need query.Need) (err error) {
	defer problem.Recover(&err)
	start := time.Now()
	defer func() { s.queue.spent += time.Since(start) }()
	ctx, cancel := context.WithTimeout(s.background, s.builder.budget.BuildTime-s.queue.spent)
	defer cancel()
	for _, shape := range need.Shapes {
		if isMet, err := s.try(ctx, shape, need.Reads); isMet || err != nil {
			return err
		}
	}
	return nil
}
