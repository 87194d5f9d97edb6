// Package registry keeps an organization's sources: what they hold, who may use them, and the edits to
// their catalogs.
package registry

import (
	"context"
	"database/sql"
	"log/slog"
	"slices"
	"time"

	"assay/internal/auth"
	"assay/internal/blob"
	"assay/internal/egress"
	"assay/internal/jobs"
	"assay/internal/planner/teach"
	"assay/internal/planner/verified"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/source/database"
	"assay/internal/store"
	"assay/internal/workspace"
)

const docsPage = "docs/sources.md"

// Config is what a registry works with.
type Config struct {
	// Home holds the caches. No error names a path under it.
	Home  string
	Files *blob.Store
	Store *store.Store
	Pool  *workspace.Pool
	Jobs  *jobs.Runner
	Demo  workspace.Demo
	Lakes workspace.Lakes
	// UploadQuota is the most bytes that one organization's uploads may hold. Zero means the default.
	UploadQuota int64
	// Databases are the sorts that a source may be. Secrets seals their addresses, and Egress guards those from pages.
	Databases database.Kinds
	Secrets   *secret.Keeper
	Egress    *egress.Guard
	Log       *slog.Logger
	Now       func() time.Time
	// Models and Roster return an organization's models and people.
	Models func(ctx context.Context, organization string) (workspace.Models, error)
	Roster func(ctx context.Context, organization string) ([]auth.Person, error)
}

// Registry is every organization's sources. It is safe for concurrent use, and sees at once what other
// processes change.
type Registry struct {
	config     Config
	imports    jobs.Kind[importJob]
	copies     jobs.Kind[copyJob]
	erasures   jobs.Kind[eraseJob]
	embeddings jobs.Kind[embedJob]
	proposals  jobs.Kind[proposeJob]
	onDelete   []Listener
	watcher    *workspace.Watcher

	onDocumentGone []QuoteListener
}

// Listener removes what a feature keeps about a source, in the transaction that deletes it.
type Listener func(ctx context.Context, tx *sql.Tx, organization, id string) error

// New returns a registry, and registers its job.
func New(c Config) *Registry {
	r := &Registry{config: c, onDelete: []Listener{verified.ForgetSource, teach.ForgetSource}, watcher: c.Pool.Watcher(c.Lakes)}
	r.imports = jobs.Register(c.Jobs, importOptions, r.runImport)
	r.copies = jobs.Register(c.Jobs, copyOptions, r.runCopy)
	c.Jobs.Every("copy databases", dueInterval, r.StartDueCopies)
	r.erasures = jobs.Register(c.Jobs, eraseOptions, r.runErase)
	r.embeddings = jobs.Register(c.Jobs, embedOptions, r.runEmbed)
	r.proposals = jobs.Register(c.Jobs, proposeOptions, r.runPropose)
	c.Jobs.Every("propose for catalogs", proposeInterval, r.FindUnproposed)
	c.Jobs.Every("embed documents", embedInterval, r.findOutdated)
	c.Jobs.Every("empty deleted organizations", stragglerInterval, r.EmptyDeleted)
	c.Jobs.EveryHere("sources.forget", forgetInterval, r.forgetDeleted())
	return r
}

// OnDelete adds a listener. Call it while wiring.
func (r *Registry) OnDelete(l Listener) { r.onDelete = append(r.onDelete, l) }

// Usable lists the ids of the sources that the caller may use, whether or not they are ready.
func (r *Registry) Usable(ctx context.Context, caller auth.Caller) ([]string, error) {
	rows, err := r.visible(ctx, caller, oldestFirst)
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = row.id
	}
	return ids, err
}

// Open opens sources by id, or all that the caller may use. Among all, one that is not ready is left out
// with a warning on every answer; one that is named is an error.
func (r *Registry) Open(ctx context.Context, caller auth.Caller, ids []string) (*workspace.Workspace, error) {
	rows, err := r.visible(ctx, caller, oldestFirst)
	if err != nil {
		return nil, err
	}
	request := workspace.Request{Caller: caller, Tolerant: len(ids) == 0}
	for _, row := range rows {
		if request.Tolerant || slices.Contains(ids, row.id) {
			request.Sources = append(request.Sources, r.live(row))
		}
	}
	if !request.Tolerant && len(request.Sources) < len(slices.Compact(slices.Sorted(slices.Values(ids)))) {
		return nil, problem.Missing("source")
	}
	if request.Models, err = r.config.Models(ctx, caller.Organization); err != nil {
		return nil, err
	}
	w, err := r.config.Pool.Open(ctx, request)
	return w, r.withoutHome(err)
}

func (r *Registry) now() time.Time { return r.config.Now().UTC().Truncate(time.Microsecond) }

func refused(kind problem.Kind, what, cause, remedy string) *problem.Error {
	return problem.New(what, cause, remedy).OfKind(kind).See(docsPage)
}
