// Package workspace opens sources for one caller: their catalog, their session and their planners.
package workspace

import (
	"context"
	"sync"
	"time"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/llm"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/documents"
	"assay/internal/planner/teach"
	"assay/internal/planner/verified"
	"assay/internal/planner/verified/router"
	"assay/internal/source"
	"assay/internal/values"
)

// Opener is how a feature reaches data. It is safe for concurrent use.
type Opener interface {
	// Open opens sources by id, as they now stand, or all that the caller may use if ids is empty. An id
	// that the caller may not use is NotFound, and is never left out quietly.
	Open(ctx context.Context, caller auth.Caller, ids []string) (*Workspace, error)
	// Usable lists the ids of the sources that the caller may use.
	Usable(ctx context.Context, caller auth.Caller) ([]string, error)
	// Grants says how much of each they may read. It decides whether something that was stored opens for them.
	Grants(ctx context.Context, caller auth.Caller) (access.Grants, error)
}

// Workspace is some sources as one catalog, for one request. Its fields may be changed for that request.
type Workspace struct {
	// Sources are the ids that were opened.
	Sources []string
	// Parts are the same sources, each as it is alone.
	Parts  []Part
	Runner plan.Runner
	// Planners are those that the settings choose, cheapest first.
	Planners []planner.Planner
	// Verified keeps what is confirmed, whichever planner answered.
	Verified *verified.Planner
	Values   *values.Index
	Models   Models
	// Library holds the sources' documents.
	Library *documents.Library
	// Gaps holds, by id, the warning that every answer gets about a source that was left out or is not whole.
	Gaps map[string]locale.Message
	// Marks holds those of the sources that are limited for the caller, whether or not they opened.
	Marks access.Grants

	leases *leases
	// holders gives the source of each table, by its name in lower case, when several are open.
	holders map[string]string
}

// Part is one source of a workspace.
type Part struct {
	// Name differs from that of every other part.
	ID, Name string
	// Catalog and Values hold only what the caller may see.
	Catalog   *catalog.Catalog
	Values    *values.Index
	Documents []plan.Document
	// Words holds what members taught. It is nil when the instant planner is off.
	Words *teach.Planner

	files []source.Document
}

// Ask words a question so that it is put to this source alone, whichever others are open.
func (p Part) Ask(question string) string { return p.Name + ": " + question }

// Release ends the request's leases.
func (w *Workspace) Release() {
	w.Runner.Session.Release()
	w.leases.release()
}

// leases are the sessions that a request took on single parts.
type leases struct {
	mu   sync.Mutex
	held []*engine.Session
}

func (l *leases) add(s *engine.Session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held = append(l.held, s)
}

func (l *leases) release() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.held {
		s.Release()
	}
}

// Models are an organization's clients. Each is nil when it is not used.
type Models struct {
	Planner    llm.Model
	Router     router.Judge
	RouterName string
	Timeout    time.Duration
	HideValues bool
	// Embeddings counts the calls to the embedding model, if it is set.
	Embeddings llm.Meter
	// Spent is set in place of Planner once the budget is. It is the error of a question that would need it.
	Spent error
	// Revision changes whenever any of the above does.
	Revision string
}
