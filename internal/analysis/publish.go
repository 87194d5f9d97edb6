package analysis

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/report"
	"assay/internal/store"
)

// MaxVersions is the most versions of one report.
const MaxVersions = 5000

// Refresh asks for a version's plans to run again.
type Refresh struct {
	// Version is the latest unless it is set.
	Version int           `json:"-"`
	Period  *query.Period `json:"period,omitempty" doc:"Takes the place of each plan's own period."`
	// Key makes a repeat of the request return the first one's version.
	Key string `json:"-"`
}

// CreateReport makes the next version from the stored answers. A repeat with the same key, if it has one, returns the first.
func (s *Service) CreateReport(ctx context.Context, caller auth.Caller, id, key string) (report.Document, error) {
	return s.publish(ctx, caller, id, key, func(a Analysis, b report.Builder) (report.Draft, int, error) {
		st, err := s.state(ctx, caller, a)
		if err != nil {
			return report.Draft{}, 0, err
		}
		draft, err := b.Create(ctx, a.Goal, st.entries)
		return draft, 0, err
	})
}

// Refresh makes the next version by running an earlier one's plans again, with no planning call.
func (s *Service) Refresh(ctx context.Context, caller auth.Caller, id string, r Refresh) (report.Document, error) {
	return s.publish(ctx, caller, id, r.Key, func(a Analysis, b report.Builder) (report.Draft, int, error) {
		version := cmp.Or(r.Version, a.LatestReport)
		earlier, err := s.stored(ctx, caller, a, version)
		if err = cmp.Or(err, a.requireCover(earlier.sources)); err != nil {
			return report.Draft{}, 0, err
		}
		draft, err := b.Refresh(ctx, earlier.basis, version, r.Period)
		return draft, version, err
	})
}

// publish drafts outside the transaction, and numbers the draft inside it. Draft also returns the version that it refreshed.
func (s *Service) publish(ctx context.Context, caller auth.Caller, id, key string,
	draft func(Analysis, report.Builder) (report.Draft, int, error)) (none report.Document, _ error) {
	a, err := s.workable(ctx, caller, id)
	if err != nil {
		return none, err
	}
	v := newVersion{caller: caller, analysis: a, key: sql.NullString{String: store.Text(key), Valid: key != ""}}
	if err := s.config.Store.Read(ctx, func(db *sql.DB) error { return v.findRepeat(ctx, db) }); err != nil {
		return none, err
	}
	if v.number == 0 {
		if v.draft, v.refreshOf, err = draft(a, report.Builder{Open: s.opener(caller, a), Log: s.config.Log}); err != nil {
			return none, err
		}
		// The version is marked with the limits that its author had at the start, so those must still be all that they see.
		if now, err := s.config.Workspaces.Grants(ctx, caller); err != nil || !a.grants.Cover(now.Reading(a.Sources...)) {
			return none, cmp.Or(err, stale("The report was not made."))
		}
		v.at = s.config.Now().In(cmp.Or(caller.Zone, time.UTC))
		if err := s.editOutline(ctx, caller, a.ID, func(tx *sql.Tx, o *outline) error { return v.insert(ctx, tx, o) }); err != nil {
			return none, err
		}
	}
	return s.Report(ctx, caller, id, v.number)
}

type newVersion struct {
	caller            auth.Caller
	analysis          Analysis
	key               sql.NullString
	draft             report.Draft
	at                time.Time
	number, refreshOf int
}

func (v *newVersion) findRepeat(ctx context.Context, from store.Querier) error {
	_, err := store.Collect(ctx, from, func(*struct{}) []any { return []any{&v.number} },
		"SELECT version FROM reports WHERE organization = $1 AND analysis = $2 AND retry_key = $3", v.caller.Organization,
		v.analysis.ID, v.key)
	return err
}

func (v *newVersion) insert(ctx context.Context, tx *sql.Tx, o *outline) error {
	if err := v.findRepeat(ctx, tx); err != nil || v.number > 0 {
		return err
	}
	organization, a := v.caller.Organization, v.analysis
	err := tx.QueryRowContext(ctx, "SELECT coalesce(max(version), 0) + 1 FROM reports WHERE organization = $1 AND analysis = $2",
		organization, a.ID).Scan(&v.number)
	if err != nil {
		return err
	} else if v.number > MaxVersions {
		return refused(problem.Conflict, "This report has no room for another version.",
			fmt.Sprintf("A report has at most %d.", MaxVersions), "Start a new analysis.")
	}
	// New commentary is about the figures that its writer saw, which a refresh replaces.
	for i, section := range o.Sections {
		if section.Commentary != "" && section.WrittenFor == 0 {
			o.Sections[i].WrittenFor = v.number - min(v.refreshOf, 1)
		}
	}
	sources := a.Sources
	for _, e := range v.draft.Entries {
		sources = distinct(slices.Concat(sources, e.Sources))
	}
	if v.refreshOf > 0 {
		// It keeps the goal and the choice of answers that its original had.
		err = tx.QueryRowContext(ctx, "SELECT analysis_version FROM reports WHERE organization = $1 AND analysis = $2 AND version = $3",
			organization, a.ID, v.refreshOf).Scan(&a.Version)
	}
	if err != nil {
		return err
	}
	document := v.draft.Document(report.Stamp{Version: v.number, Author: v.caller.Name, At: v.at, Sections: o.readBy(a)})
	_, err = tx.ExecContext(ctx, `INSERT INTO reports (organization, analysis, version, author_name, created_at, refresh_of,
		retry_key,
		sources, analysis_version, outline_version, document, basis) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
		organization, a.ID, v.number, v.caller.Name, v.at.UnixMicro(), v.refreshOf, v.key,
		store.JSON(a.grants.Reading(sources...)), a.Version,
		a.outlineVersion, store.JSON(document), store.JSON(v.draft.Basis))
	return err
}
