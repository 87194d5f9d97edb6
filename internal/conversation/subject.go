package conversation

import (
	"context"
	"database/sql"
	"fmt"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/workspace"
)

// Subject is what a thread is about, such as one order. A chat has none.
type Subject struct {
	Kind string `json:"kind" maxLength:"50"`
	ID   string `json:"id" maxLength:"200"`
}

// Kind is a kind of subject. Its threads are open to whoever may open the subject, and cannot be shared.
type Kind struct {
	Name    string
	Surface planner.Surface
	// Many starts a new thread for each question that names the subject. Otherwise they all join one.
	Many bool
	// Private keeps each thread to the member who started it, and out of the admins' review.
	Private bool
	// Open is asked on every request. An error of kind NotFound or Forbidden closes the threads to the caller.
	Open func(ctx context.Context, caller auth.Caller, id string) (Binding, error)
}

// Binding is what a subject's threads are to one caller.
type Binding struct {
	// Title names a new thread. Without one, its first question does.
	Title string
	// Sources are all that a turn sees. With none it sees no data, and has only what Prepare gives it.
	Sources []string
	// AllSources takes the place of Sources: as in a chat, a turn sees all that its asker may use.
	AllSources bool
	// ReadOnly lets the caller read, and not ask.
	ReadOnly bool
	// Prepare, if set, adds tools and planners to a turn's workspace. It also runs before a stored plan runs again.
	Prepare func(context.Context, *workspace.Workspace) error
}

// Register adds a kind of subject. Call it while wiring, before the first request.
func (s *Service) Register(k Kind) { s.kinds[k.Name] = k }

// DeleteSubject deletes a subject's threads, in the transaction that deletes the subject.
func DeleteSubject(ctx context.Context, tx *sql.Tx, organization string, subject Subject) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM threads WHERE organization = $1 AND subject_kind = $2 AND subject_id = $3
		AND subject_kind <> ''`, organization, subject.Kind, subject.ID)
	return err
}

func (s *Service) bind(ctx context.Context, caller auth.Caller, subject Subject) (Kind, Binding, error) {
	kind, ok := s.kinds[subject.Kind]
	if !ok {
		return kind, Binding{}, problem.Missing("subject")
	}
	binding, err := kind.Open(ctx, caller, subject.ID)
	// Others read such a thread, and viewing as a member must change nothing for them.
	binding.ReadOnly = binding.ReadOnly || caller.Viewing.ID != ""
	return kind, binding, err
}

// place is equal for two threads of a subject that must be one.
func (t Thread) place() string {
	switch {
	case t.Subject == nil || t.kind.Many:
		return t.ID
	case t.kind.Private:
		return t.Owner
	}
	return ""
}

// requireBound refuses the sources that a subject's turn may not see.
func (t Thread) requireBound(sources []string) error {
	if other := outside(sources, t.Sources); t.isBound && len(other) > 0 {
		return refused(problem.Conflict, "A source is not part of this thread.",
			fmt.Sprintf("The thread's subject is not bound to the source %q.", other[0]), "Ask again without it, or start a chat.")
	}
	return nil
}

// workspace opens some of the sources that a thread's turns see, or with none named all of them.
func (s *Service) workspace(ctx context.Context, caller auth.Caller, t Thread, sources []string) (w *workspace.Workspace,
	err error) {
	if err := t.requireBound(sources); err != nil {
		return nil, err
	}
	if len(sources) == 0 {
		sources = t.Sources
	}
	if t.isBound && len(sources) == 0 {
		w = s.emptyWorkspace(caller)
	} else if w, err = s.config.Workspaces.Open(ctx, caller, sources); err != nil {
		return nil, err
	}
	return s.equip(ctx, caller, t, w)
}

func (s *Service) emptyWorkspace(caller auth.Caller) *workspace.Workspace {
	now := s.config.Now()
	if caller.Zone != nil {
		now = now.In(caller.Zone)
	}
	scope := query.Scope{Catalog: &catalog.Catalog{}, Access: access.Full(caller.Organization), Today: query.DateOf(now)}
	return &workspace.Workspace{Runner: plan.Runner{Scope: scope}}
}

func release(w *workspace.Workspace) {
	if w != nil && w.Runner.Session != nil {
		w.Release()
	}
}
