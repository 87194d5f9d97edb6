package analysis

import (
	"cmp"
	"context"
	"database/sql"
	"strconv"
	"time"

	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/report"
	"assay/internal/store"
)

// Edition is one version of a report, without its contents.
type Edition struct {
	Version    int       `json:"version"`
	CreatedAt  time.Time `json:"created_at"`
	AuthorName string    `json:"author_name"`
	RefreshOf  int       `json:"refresh_of" doc:"The version whose plans it ran again, or zero."`
	Locked     bool      `json:"locked" doc:"It read more than the caller may see, or was erased."`

	sources []string
}

// stored is what a version was made from.
type stored struct {
	basis                           report.Basis
	sources                         []string
	analysisVersion, outlineVersion int
}

// Reports lists the versions, the newest first.
func (s *Service) Reports(ctx context.Context, caller auth.Caller, id string) ([]Edition, error) {
	a, err := s.Get(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	all, err := store.Rows(ctx, s.config.Store, func(e *Edition) []any {
		return []any{&e.Version, store.Micros(&e.CreatedAt), &e.AuthorName, &e.RefreshOf, store.JSON(&e.sources), &e.Locked}
	}, `SELECT version, created_at, author_name, refresh_of, sources, document = '' FROM reports
		WHERE organization = $1 AND analysis = $2 ORDER BY version DESC`, caller.Organization, a.ID)
	if err != nil {
		return nil, err
	}
	for i := range all {
		all[i].Locked = all[i].Locked || !a.grants.Cover(all[i].sources)
	}
	return append([]Edition{}, all...), nil
}

// Report returns a version, or the latest for zero, to a caller who may see all that its author could.
func (s *Service) Report(ctx context.Context, caller auth.Caller, id string, version int) (d report.Document, _ error) {
	a, err := s.Get(ctx, caller, id)
	if err != nil {
		return d, err
	}
	var sources []string
	if err := s.scan(ctx, caller, a, version, "sources, document", store.JSON(&sources), store.JSON(&d)); err != nil {
		return d, err
	}
	if err := a.requireCover(sources); err != nil {
		return report.Document{}, err
	}
	if d.Version == 0 {
		return d, refused(problem.Forbidden, "This report was erased.", "It quoted a passage that has since been changed or removed.",
			"Ask its questions again, and make a new version.")
	}
	return d, nil
}

func (a Analysis) requireCover(reading []string) error {
	if a.grants.Cover(reading) {
		return nil
	}
	return refused(problem.Forbidden, "This report is closed to you.",
		"It read a source that was deleted, or data that you may not see.",
		"Run the analysis to make a version of your own, or ask the source's owner to share it.")
}

func (s *Service) scan(ctx context.Context, caller auth.Caller, a Analysis, version int, columns string, into ...any) error {
	found, err := store.Rows(ctx, s.config.Store, func(*struct{}) []any { return into },
		"SELECT "+columns+" FROM reports WHERE organization = $1 AND analysis = $2 AND version = $3",
		caller.Organization, a.ID, cmp.Or(version, a.LatestReport))
	if err == nil && len(found) == 0 {
		return problem.Missing("report")
	}
	return err
}

func (s *Service) stored(ctx context.Context, caller auth.Caller, a Analysis, version int) (v stored, _ error) {
	err := s.scan(ctx, caller, a, version, "basis, sources, analysis_version, outline_version", store.JSON(&v.basis),
		store.JSON(&v.sources), &v.analysisVersion, &v.outlineVersion)
	return v, err
}

// ForgetSource erases the reports that read a source, in the transaction that deletes it. Their numbers stay taken.
func ForgetSource(ctx context.Context, tx *sql.Tx, organization, source string) error {
	_, err := tx.ExecContext(ctx, `UPDATE reports SET document = '', basis = ''
		WHERE organization = $1 AND sources LIKE $2 ESCAPE '\'`,
		organization, store.Containing(strconv.Quote(source)))
	return err
}
