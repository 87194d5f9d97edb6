package registry

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"assay/internal/auth"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/source/file"
	"assay/internal/store"
)

// Kind says where a source's data comes from.
type Kind string

// The kinds.
const (
	Upload Kind = "upload"
	Demo   Kind = "demo"
	// Path is files or folders on the server, named on the command line.
	Path Kind = "path"
	// Lake is one tenant of a lake, bound on the command line.
	Lake Kind = "lake"
	// Database is asked where it lies.
	Database Kind = "database"
)

// State says how the latest change to a source's data stands.
type State string

// The states.
const (
	Importing State = "importing"
	Ready     State = "ready"
	Failed    State = "failed"
)

// Source is a source as one caller sees it.
type Source struct {
	ID       string         `json:"id"`
	Name     string         `json:"name"`
	Kind     Kind           `json:"kind" enum:"upload,demo,path,lake,database"`
	State    State          `json:"state" enum:"importing,ready,failed"`
	Progress float64        `json:"progress" doc:"How far the import has come, from 0 to 1."`
	Problem  *problem.Error `json:"problem,omitempty" doc:"Why the import failed."`
	// While a change imports, or after one fails, the earlier data answers.
	Answering bool      `json:"answering" doc:"Whether it takes questions, if only from earlier data."`
	Owner     string    `json:"owner" doc:"A member's id."`
	Everyone  bool      `json:"everyone" doc:"Whether it is shared with the whole organization."`
	CanChange bool      `json:"can_change"`
	CanShare  bool      `json:"can_share"`
	Governed  bool      `json:"governed" doc:"Whether access policies, and not its sharing, decide who may use it."`
	Limited   bool      `json:"limited" doc:"Whether a policy keeps some of it from the caller."`
	FileCount int       `json:"file_count"`
	Bytes     int64     `json:"bytes"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Detail is a source with its files and sharing.
type Detail struct {
	Source
	Files    []File         `json:"files" nullable:"false"`
	Members  []string       `json:"members" nullable:"false" doc:"The ids of those that it is shared with by name."`
	Lake     *Freshness     `json:"lake,omitempty"`
	Database *DatabaseState `json:"database,omitempty"`
}

// File is an uploaded file.
type File struct {
	ID          string           `json:"id"`
	Name        string           `json:"name" doc:"It names the file's tables."`
	UploadedAs  string           `json:"uploaded_as,omitempty" doc:"The name of the file that replaced it, if that differs."`
	Bytes       int64            `json:"bytes"`
	UploadedAt  time.Time        `json:"uploaded_at"`
	Corrections file.Corrections `json:"corrections"`
	Import      *file.Report     `json:"import,omitempty" doc:"What its last good import decided."`
}

func (s row) state() State {
	switch {
	case s.revision == s.liveRevision:
		return Ready
	case s.problem != "":
		return Failed
	}
	return Importing
}

func (s row) detail(caller auth.Caller) (Detail, error) {
	d := Detail{Files: []File{}, Members: []string{}, Source: Source{
		ID: s.id, Name: s.name, Kind: s.kind, State: s.state(), Progress: s.progress, Answering: s.liveRevision > 0,
		Owner: s.owner, Everyone: s.everyone, CanChange: s.isManagedBy(caller), CanShare: s.isSharedBy(caller) && !s.isGoverned,
		Governed: s.isGoverned, Limited: s.limits.Limited,
		CreatedAt: s.createdAt, UpdatedAt: s.updatedAt,
	}}
	wanted, err := decode(s.wanted)
	for _, f := range wanted.Files {
		d.Files, d.FileCount, d.Bytes = append(d.Files, f.File), d.FileCount+1, d.Bytes+f.Bytes
	}
	if d.State == Failed {
		err = errors.Join(err, json.Unmarshal([]byte(s.problem), &d.Problem))
	}
	if d.Limited {
		d.withhold()
	}
	return d, err
}

// List returns the sources that the caller may use, newest first.
func (r *Registry) List(ctx context.Context, caller auth.Caller, page paging.Request) (paging.Page[Source], error) {
	rows, err := r.visible(ctx, caller, " AND ($3 = '' OR id < $3) ORDER BY id DESC LIMIT $4", store.Text(page.After), page.Size()+1)
	var sources []Source
	for _, s := range rows {
		d, damaged := s.detail(caller)
		sources, err = append(sources, d.Source), errors.Join(err, damaged)
	}
	return paging.Of(page, sources, func(s Source) string { return s.ID }), err
}

// Get returns one source.
func (r *Registry) Get(ctx context.Context, caller auth.Caller, id string) (Detail, error) {
	s, err := r.find(ctx, caller, id)
	if err != nil {
		return Detail{}, err
	}
	d, err := s.detail(caller)
	if err == nil && s.kind == Lake {
		d.Lake, err = r.freshness(ctx, s)
	} else if err == nil && s.kind == Database {
		d.Database, err = r.databaseState(ctx, caller, s)
	}
	if d.Limited {
		d.withhold()
	}
	if err != nil {
		return d, err
	}
	var reports map[string]*file.Report
	err = r.config.Store.Read(ctx, func(db *sql.DB) (err error) {
		var text []byte
		err = db.QueryRowContext(ctx, "SELECT reports FROM sources WHERE organization = $1 AND id = $2", s.organization, id).Scan(&text)
		if errors.Is(err, sql.ErrNoRows) {
			return problem.Missing("source")
		}
		if err == nil {
			d.Members, err = s.members(ctx, db)
		}
		if err != nil {
			return err
		}
		return json.Unmarshal(text, &reports)
	})
	for i, f := range d.Files {
		d.Files[i].Import = reports[f.ID]
	}
	return d, err
}

// changed returns a source after a change, unless that failed.
func (r *Registry) changed(ctx context.Context, caller auth.Caller, id string, err error) (Detail, error) {
	if err != nil {
		return Detail{}, err
	}
	return r.Get(ctx, caller, id)
}
