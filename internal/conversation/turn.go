package conversation

import (
	"context"
	"slices"
	"time"

	"assay/internal/access"
	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/store"
)

// State is how far a turn has got.
type State string

// The states.
const (
	Running State = "running"
	Done    State = "done"
	Failed  State = "failed"
	// wasStopped is stored apart from Failed, so that a retried request does not undo a stop.
	wasStopped State = "stopped"
)

// Turn is a question and what came of it. Its id is also that of its answer.
type Turn struct {
	ID          string    `json:"id"`
	Sequence    int64     `json:"sequence"`
	Question    string    `json:"question"`
	AskedBy     string    `json:"asked_by"`
	AskedByName string    `json:"asked_by_name"`
	AskedAt     time.Time `json:"asked_at"`
	State       State     `json:"state" enum:"running,done,failed"`
	// Answer has its Plan, Access and Language.
	Answer       *answer.Answer `json:"answer" doc:"Null unless the turn is done and not locked."`
	Error        *problem.Error `json:"error,omitempty"`
	Locked       bool           `json:"locked,omitempty" doc:"The answer read more than the caller may see, or was erased."`
	Confirmed    bool           `json:"confirmed,omitempty"`
	WhatWasWrong string         `json:"what_was_wrong,omitempty"`

	memory memory
	quotes []string
}

// Today is the day that the answer's relative periods counted from.
func (t Turn) Today() query.Date { return t.memory.Today }

// Transcript is a thread with its turns in order.
type Transcript struct {
	Thread
	Turns []Turn `json:"turns" nullable:"false"`
}

// failure is an error as it is stored.
type failure struct {
	Kind  problem.Kind   `json:"kind"`
	Error *problem.Error `json:"error"`
}

type turnRow struct {
	Turn
	thread            string
	asked, aliveUntil int64
	failure           failure
	sources           []string
}

const selectTurns = `SELECT id, thread, coalesce(sequence, 0), question, asker, asked_at, state, alive_until, error, sources,
	quotes, confirmed, complaint,
	memory, answer, coalesce((SELECT name FROM members m WHERE m.organization = $1 AND m.id = asker), '')
	FROM turns WHERE organization = $1 `

func (r *turnRow) fields() []any {
	return []any{&r.ID, &r.thread, &r.Sequence, &r.Question, &r.AskedBy, &r.asked, &r.State, &r.aliveUntil, store.JSON(&r.failure),
		store.JSON(&r.sources), store.JSON(&r.quotes), &r.Confirmed, &r.WhatWasWrong,
		store.JSON(&r.memory), store.JSON(&r.Answer), &r.AskedByName}
}

// shown returns the turn as it stands for a caller who has some grants.
func (r *turnRow) shown(caller auth.Caller, grants access.Grants, now int64) Turn {
	t := r.Turn
	t.AskedAt, t.memory.Read = timeOf(r.asked), r.sources
	// Whoever asked about a source that is closed to them is told so.
	isOwnRefusal := t.AskedBy == caller.ID && len(outside(access.SourcesIn(r.sources), grants.Sources())) > 0
	if !grants.Cover(t.quotes) {
		t.Question = caller.Speaks().Template("conversation.withheld.question")
	}
	switch {
	case t.State == Running && r.aliveUntil < now:
		t.State, t.Error = Failed, interrupted()
	case t.State == wasStopped:
		t.State, t.Error = Failed, stopped()
	case t.State == Failed && (r.failure.Error == nil || !isOwnRefusal && !grants.Cover(r.sources)):
		// An error can quote the data, so it is erased with its source.
		t.Error = refused(problem.Failed, "The question was not answered.", "It failed on a source that you may not use.",
			"Ask its author.")
	case t.State == Failed:
		t.Error = r.failure.Error.OfKind(r.failure.Kind)
	case t.State == Done && (t.Answer == nil || !t.memory.opensFor(grants)):
		t.Answer, t.memory, t.WhatWasWrong, t.Locked = nil, memory{}, "", true
	case t.State == Done:
		t.memory.withhold(t.Answer, grants)
		t.Answer.Plan, t.Answer.Access, t.Answer.Language = t.memory.Ran, t.memory.Access, t.memory.Language
	}
	return t
}

// Transcript returns a thread with all its turns.
func (s *Service) Transcript(ctx context.Context, caller auth.Caller, id string) (Transcript, error) {
	t, err := s.thread(ctx, caller, id)
	if err != nil {
		return Transcript{}, err
	}
	rows, err := store.Rows(ctx, s.config.Store, (*turnRow).fields,
		selectTurns+"AND thread = $2 AND sequence IS NOT NULL ORDER BY sequence",
		caller.Organization, t.ID)
	if err != nil {
		return Transcript{}, err
	}
	turns, err := s.show(ctx, caller, rows)
	return Transcript{t, turns}, err
}

func (s *Service) show(ctx context.Context, caller auth.Caller, rows []turnRow) ([]Turn, error) {
	grants, err := s.config.Workspaces.Grants(ctx, caller)
	if err != nil {
		return nil, err
	}
	turns := make([]Turn, len(rows))
	for i := range rows {
		turns[i] = rows[i].shown(caller, grants, s.now())
	}
	return turns, nil
}

// Turn returns one turn, such as the one whose stream was lost.
func (s *Service) Turn(ctx context.Context, caller auth.Caller, id string) (Turn, error) {
	turn, _, err := s.turn(ctx, caller, id)
	return turn, err
}

// turn also finds a refreshed copy, for the member who made it.
func (s *Service) turn(ctx context.Context, caller auth.Caller, id string) (Turn, Thread, error) {
	rows, err := store.Rows(ctx, s.config.Store, (*turnRow).fields, selectTurns+"AND id = $2 AND (copy_of IS NULL OR asker = $3)",
		caller.Organization, store.Text(id), caller.ID)
	if err != nil {
		return Turn{}, Thread{}, err
	}
	var t Thread
	if len(rows) > 0 {
		t, err = s.thread(ctx, caller, rows[0].thread)
	}
	if len(rows) == 0 || IsDenied(err) {
		err = problem.Missing("answer")
	}
	if err != nil {
		return Turn{}, Thread{}, err
	}
	turns, err := s.show(ctx, caller, rows)
	if err != nil {
		return Turn{}, Thread{}, err
	}
	return turns[0], t, nil
}

// Stored is an answer with its turn and its thread.
type Stored struct {
	answer.Answer
	Turn   Turn
	Thread Thread
}

// Answer returns a stored answer, to a caller who may open its thread and see all that it read.
func (s *Service) Answer(ctx context.Context, caller auth.Caller, id string) (Stored, error) {
	turn, t, err := s.turn(ctx, caller, id)
	switch {
	case err != nil:
		return Stored{}, err
	case turn.Locked:
		return Stored{}, locked()
	case turn.State != Done:
		return Stored{}, refused(problem.NotFound, "There is no such answer.", "Its question is still being answered, or it failed.",
			"Fetch the turn with the same id to see which.")
	}
	return Stored{*turn.Answer, turn, t}, nil
}

// Whole is Answer with all the rows that were kept. A table that was too large to keep is still cut.
// Its rows are shared, and must not be changed.
func (s *Service) Whole(ctx context.Context, caller auth.Caller, id string) (Stored, error) {
	a, err := s.Answer(ctx, caller, id)
	a.Tables = slices.Clone(a.Tables)
	for i := 0; err == nil && i < len(a.Tables); i++ {
		a.Tables[i], err = s.wholeTable(ctx, a, i)
	}
	return a, err
}

func locked() error {
	return refused(problem.Forbidden, "This answer is closed to you.",
		"It read a source or a passage that is gone, or data that you may not see.",
		"Ask the question again, or ask the source's owner to share it.")
}

// WasInterrupted reports whether a turn failed only because its server stopped. Its request can be sent again.
func WasInterrupted(a answer.Answer) bool {
	return a.Error != nil && a.Error.Cause == interrupted().Cause
}

func interrupted() *problem.Error {
	return refused(problem.Failed, "The question was not answered.", "The server stopped while it was working on it.", "Ask again.")
}

func stopped() *problem.Error {
	return refused(problem.Conflict, "The question was stopped.", "Someone stopped it before it was answered.",
		"Ask again when you are ready.")
}
