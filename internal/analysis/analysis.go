package analysis

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/report"
	"assay/internal/store"
)

// Analysis is a goal with its sources, as one caller sees it.
type Analysis struct {
	ID string `json:"id"`
	report.Goal
	Sources        []string              `json:"sources" nullable:"false"`
	MissingSources []string              `json:"missing_sources" nullable:"false" doc:"Bound, and deleted or closed to the caller."`
	Version        int                   `json:"version" doc:"Send it back with a change."`
	Archived       bool                  `json:"archived"`
	Owner          string                `json:"owner"`
	OwnerName      string                `json:"owner_name"`
	Mine           bool                  `json:"mine"`
	CanEdit        bool                  `json:"can_edit" doc:"The caller may change it, ask, run it and make reports."`
	CanManage      bool                  `json:"can_manage" doc:"The caller may share, archive and delete it."`
	Sharing        conversation.Audience `json:"sharing"`
	ThreadID       string                `json:"thread_id" doc:"Empty until the first question."`
	LatestReport   int                   `json:"latest_report" doc:"Zero before the first."`
	CreatedAt      time.Time             `json:"created_at"`
	UpdatedAt      time.Time             `json:"updated_at"`

	outline        outline
	outlineVersion int
	// grants are the caller's.
	grants access.Grants
}

// The caller's organization is $1 and their id is $2. An admin has no special right.
const selectAnalyses = `SELECT a.id, a.goal, a.sources, a.version, a.archived, a.owner, coalesce(m.name, ''), a.open_to_all,
	a.created_at, a.updated_at, a.outline, a.outline_version,
	coalesce((SELECT max(id) FROM threads t WHERE t.organization = $1 AND subject_kind = '` + Kind + `' AND subject_id = a.id), ''),
	coalesce((SELECT max(version) FROM reports r WHERE r.analysis = a.id), 0),
	coalesce((SELECT string_agg(member, ' ') FROM analysis_members s WHERE s.analysis = a.id), '')
	FROM analyses a LEFT JOIN members m ON m.organization = a.organization AND m.id = a.owner WHERE a.organization = $1
	AND (a.owner = $2 OR a.open_to_all OR EXISTS (SELECT 1 FROM analysis_members s WHERE s.analysis = a.id AND s.member = $2)) `

type row struct {
	Analysis
	members string
}

func (r *row) fields() []any {
	return []any{&r.ID, store.JSON(&r.Goal), store.JSON(&r.Sources), &r.Version, &r.Archived, &r.Owner, &r.OwnerName,
		&r.Sharing.Organization, store.Micros(&r.CreatedAt), store.Micros(&r.UpdatedAt), store.JSON(&r.outline), &r.outlineVersion,
		&r.ThreadID, &r.LatestReport, &r.members}
}

func (s *Service) read(ctx context.Context, caller auth.Caller, rest string, args ...any) ([]Analysis, error) {
	if err := caller.Require(auth.Viewer); err != nil {
		return nil, err
	}
	rows, err := store.Rows(ctx, s.config.Store, (*row).fields, selectAnalyses+rest,
		slices.Concat([]any{caller.Organization, caller.ID}, args)...)
	if err != nil {
		return nil, err
	}
	grants, err := s.config.Workspaces.Grants(ctx, caller)
	all := make([]Analysis, len(rows))
	for i, r := range rows {
		a := r.Analysis
		a.Mine, a.MissingSources, a.grants = a.Owner == caller.ID, without(a.Sources, grants.Sources()), grants
		a.Sharing.Members = without(distinct(strings.Fields(r.members)), nil)
		a.CanEdit, a.CanManage = caller.Is(auth.Member) && !a.Archived, a.Mine && caller.Is(auth.Member)
		all[i] = a
	}
	return all, err
}

// Get returns an analysis to its owner, and to those it is shared with.
func (s *Service) Get(ctx context.Context, caller auth.Caller, id string) (Analysis, error) {
	found, err := s.read(ctx, caller, "AND a.id = $3", store.Text(id))
	if err != nil {
		return Analysis{}, err
	} else if len(found) == 0 {
		return Analysis{}, problem.Missing("analysis")
	}
	return found[0], nil
}

// List returns the archived analyses or the others, the last to be changed first.
func (s *Service) List(ctx context.Context, caller auth.Caller, archived bool, page paging.Request) (paging.Page[Analysis],
	error) {
	after, err := page.Cursor()
	if err != nil {
		return paging.Page[Analysis]{}, err
	}
	found, err := s.read(ctx, caller, `AND a.archived = $3 AND (a.updated_at, a.id) < ($4, $5)
		ORDER BY a.updated_at DESC, a.id DESC LIMIT $6`,
		archived, after.At, after.ID, page.Size()+1)
	return paging.Of(page, found, func(a Analysis) string {
		return paging.Cursor{At: a.UpdatedAt.UnixMicro(), ID: a.ID}.String()
	}), err
}

func (s *Service) editable(ctx context.Context, caller auth.Caller, id string) (Analysis, error) {
	a, err := s.Get(ctx, caller, id)
	if err = cmp.Or(err, caller.Require(auth.Member)); err == nil && a.Archived {
		err = refused(problem.Conflict, "This analysis is archived.", "An archived analysis can only be read.", "Restore it first.")
	}
	return a, err
}

// workable is editable, for work that reads the sources.
func (s *Service) workable(ctx context.Context, caller auth.Caller, id string) (Analysis, error) {
	a, err := s.editable(ctx, caller, id)
	if err == nil && len(a.MissingSources) > 0 {
		err = errSourceMissing()
	}
	return a, err
}

func errSourceMissing() *problem.Error {
	return refused(problem.Conflict, "A source of this analysis is missing.", "It was deleted, or is not shared with you.",
		"Change the analysis's sources, or ask the source's owner to share it.")
}

func (s *Service) managed(ctx context.Context, caller auth.Caller, id string) (Analysis, error) {
	a, err := s.Get(ctx, caller, id)
	if err = cmp.Or(err, caller.Require(auth.Member)); err == nil && !a.CanManage {
		err = refused(problem.Forbidden, "You cannot do this to the analysis.", "It belongs to another member.", "Ask its owner.")
	}
	return a, err
}

func (a Analysis) subject() *conversation.Subject { return &conversation.Subject{Kind: Kind, ID: a.ID} }
