package conversation

import (
	"cmp"
	"context"
	"time"

	"assay/internal/access"
	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/table"
)

// Started is the event "thread": a question has been stored.
type Started struct {
	ThreadID string `json:"thread_id"`
	TurnID   string `json:"turn_id"`
	Sequence int64  `json:"sequence"`
	Title    string `json:"title"`
	Question string `json:"question"`
}

// Progress is the event "status".
type Progress struct {
	Stage string `json:"stage" enum:"waiting,opening,planning,model,running,saving"`
	Text  string `json:"text"`
}

// Piece is the event "text".
type Piece struct {
	Text string `json:"text"`
}

// NumberedTable is the event "table".
type NumberedTable struct {
	Index int `json:"index"`
	table.Encoded
}

// Listener hears the events of a turn. Once it fails it hears no more, and the turn goes on.
type Listener func(event string, data any) error

// Follow waits for a turn that has started, and returns its answer, which may be a failed one. The listener may be nil.
type Follow func(context.Context, Listener) (answer.Answer, error)

// Ask is Start, and waits for the answer.
func (s *Service) Ask(ctx context.Context, caller auth.Caller, request Request) (answer.Answer, error) {
	follow, err := s.Start(ctx, caller, request)
	if err != nil {
		return answer.Answer{}, err
	}
	return follow(ctx, nil)
}

// Start stores a question and sets to work on it. The work outlasts ctx: only Stop and Close end it.
func (s *Service) Start(ctx context.Context, caller auth.Caller, request Request) (Follow, error) {
	if err := cmp.Or(caller.Require(auth.Viewer), request.Check()); err != nil {
		return nil, err
	}
	t, sc, err := s.read(ctx, caller, request)
	if err != nil {
		return nil, err
	}
	if len(sc.quotes) > 0 {
		grants, err := s.config.Workspaces.Grants(ctx, caller)
		if err != nil {
			return nil, err
		}
		sc.quotes = grants.Reading(access.SourcesIn(sc.quotes)...)
	}
	if !s.enter() {
		return nil, interrupted()
	}
	r := s.newRun(caller, t, sc)
	// A caller who left during the commit would leave a turn that nothing runs.
	ctx = context.WithoutCancel(ctx)
	if request.Key == "" && t.CreatedAt.IsZero() && t.Subject == nil {
		return r.follow, r.startEarly(ctx, request)
	}
	isNew, err := r.begin(ctx, request)
	if err != nil || !isNew {
		s.workers.Done()
		return r.followStored, err
	}
	r.launch(ctx)
	return r.follow, nil
}

// enter counts a worker, unless the service is closing.
func (s *Service) enter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing == nil {
		s.workers.Add(1)
	}
	return s.closing == nil
}

// Stop ends a running turn, which then reads as failed. A turn that has ended stays as it is.
func (s *Service) Stop(ctx context.Context, caller auth.Caller, id string) error {
	turn, t, err := s.turn(ctx, caller, id)
	if err != nil {
		return err
	}
	if turn.AskedBy != caller.ID && !t.CanManage {
		return refused(problem.Forbidden, "You cannot stop this question.", "Another member asked it.", "Ask them to stop it.")
	}
	// Another process learns of this when it next renews the turn's lease.
	found, err := s.config.Store.Change(ctx, "UPDATE turns SET state = $3 WHERE organization = $1 AND id = $2 AND state = $4",
		caller.Organization, turn.ID, wasStopped, Running)
	if found {
		s.cancel(stopped(), func(r *run) bool { return r.TurnID == turn.ID })
	}
	return err
}

func (l *Listener) hear(event string, data any) {
	if *l != nil && (*l)(event, data) != nil {
		*l = nil
	}
}

func (r *run) follow(ctx context.Context, l Listener) (answer.Answer, error) {
	l.hear("thread", r.Started)
	for {
		select {
		case e, more := <-r.events:
			if !more {
				return r.result, nil
			}
			l.hear(e.name, e.data)
		case <-ctx.Done():
			return answer.Answer{}, context.Cause(ctx)
		}
	}
}

// followStored follows a turn that an earlier request started, in this process or another.
func (r *run) followStored(ctx context.Context, l Listener) (answer.Answer, error) {
	l.hear("thread", r.Started)
	l.hear("status", r.progress("waiting"))
	var turn Turn
	err := await(ctx, func() (_ bool, err error) {
		turn, err = r.service.Turn(ctx, r.caller, r.TurnID)
		return turn.State != Running, err
	})
	switch {
	case err != nil:
		return answer.Answer{}, err
	case turn.Locked:
		return answer.Answer{}, locked()
	case turn.State == Failed:
		return r.failed(turn.Error), nil
	}
	present(*turn.Answer, l.hear)
	return *turn.Answer, nil
}

func present(a answer.Answer, tell func(event string, data any)) {
	for i, t := range a.Tables {
		tell("table", NumberedTable{i, t.Encode()})
	}
	tell("text", Piece{a.Text})
}

// await asks until it is done, at first often.
func await(ctx context.Context, isDone func() (bool, error)) error {
	const shortest, longest = 5 * time.Millisecond, 250 * time.Millisecond
	for pause := shortest; ; pause = min(2*pause, longest) {
		if done, err := isDone(); done || err != nil {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
