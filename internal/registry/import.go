package registry

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"assay/internal/auth"
	"assay/internal/blob"
	"assay/internal/jobs"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/source/file"
)

// A second worker keeps a small upload from waiting behind one of 2 GB.
var importOptions = jobs.Options{Queue: jobs.Queue{Name: "imports", Workers: 2}, Timeout: 2 * time.Hour}

// importJob makes one revision of a source the live one. It does nothing if a later one is wanted.
type importJob struct {
	Organization string `json:"organization"`
	Source       string `json:"source"`
	Revision     int64  `json:"revision"`
}

func (importJob) Kind() string { return "source.import" }

// revise records what a source should hold next, and starts its import.
func (r *Registry) revise(ctx context.Context, caller auth.Caller, id string, next func(row) (string, error)) error {
	var before, after row
	err := r.change(ctx, caller, id, func(tx *sql.Tx, s row) (err error) {
		before, after = s, s
		if after.wanted, err = next(s); err != nil {
			return err
		}
		return r.want(ctx, tx, s, after.wanted)
	})
	if err == nil {
		r.dropUnused(ctx, before, after)
	}
	return err
}

// want needs the row's lock.
func (r *Registry) want(ctx context.Context, tx *sql.Tx, s row, wanted string) error {
	if err := s.set(ctx, tx, "wanted = $3, revision = revision + 1, progress = 0, problem = ''", wanted); err != nil {
		return err
	}
	return r.startImport(ctx, tx, importJob{s.organization, s.id, s.revision + 1}, wanted)
}

// Retry imports a source again, as after a failure that was not the files' fault.
func (r *Registry) Retry(ctx context.Context, caller auth.Caller, id string) (Detail, error) {
	return r.changed(ctx, caller, id, r.revise(ctx, caller, id, func(s row) (string, error) { return s.wanted, nil }))
}

// Revert gives up the changes that have not been imported, and goes back to the data that answers.
func (r *Registry) Revert(ctx context.Context, caller auth.Caller, id string) (Detail, error) {
	return r.changed(ctx, caller, id, r.revise(ctx, caller, id, func(s row) (string, error) {
		if s.liveRevision == 0 {
			return "", refused(problem.Conflict, "There is nothing to go back to.", "The source has never been imported.",
				"Replace or correct its files, or delete it.")
		}
		return s.live, nil
	}))
}

func (r *Registry) runImport(ctx context.Context, job importJob) error {
	rows, err := r.wanting(ctx, job)
	if err != nil || len(rows) == 0 {
		return err
	}
	if jobs.IsOvertime(ctx) {
		return r.conclude(ctx, job, "", refused(problem.Failed, "The import did not finish.",
			"The server stopped each time that it was tried. The files may need more memory than it has.",
			"Try again, or upload smaller files."), nil)
	}
	reports, failure := r.prepare(ctx, rows[0])
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err() // A shutdown: the job runs again after it.
	}
	if errors.Is(failure, blob.ErrOutOfReach) && !jobs.IsLastAttempt(ctx) {
		return failure
	}
	if err := r.conclude(context.WithoutCancel(ctx), job, reports, failure, nil); err != nil {
		return err
	}
	if failure == nil && databaseIn(rows[0].live).Copy.Name != "" {
		return r.dropLastCopies(ctx, rows[0])
	}
	return nil
}

// prepare imports, infers and indexes, so that the first question is quick. It returns the files' reports.
func (r *Registry) prepare(ctx context.Context, s row) (_ string, err error) {
	defer problem.Recover(&err)
	c, err := decode(s.wanted)
	if err != nil {
		return "", err
	}
	next := r.at(s, s.wanted, s.revision)
	importing, indexing := dividing(r.progressOf(ctx, s), c.Files)
	next.Progress = importing
	if err := r.config.Pool.Prepare(ctx, s.organization, next); err != nil {
		return "", err
	}
	next.Progress = indexing
	if err := r.index(ctx, s, next); err != nil || s.kind != Upload {
		return "{}", err
	}
	files := r.filesOf(s.id, c)
	says := speakerOfUploads(files)
	byPath, err := file.Explain(ctx, files.Paths, files.OptionsFor(r.config.Pool.Reading(s.organization, next)))
	if err != nil {
		return "", says.problem(err)
	}
	byID := map[string]file.Report{}
	for _, f := range c.Files {
		report, ok := byPath[r.pathOf(s.id, f)]
		if !ok {
			report = file.Report{Notes: []string{"Left out: it is an identical copy of another file."}, Sheets: []file.SheetReport{}}
		}
		says.report(report)
		byID[f.ID] = report
	}
	return encode(byID)
}

func (r *Registry) progressOf(ctx context.Context, s row) source.Progress {
	// Inferring the catalog and indexing its values take the rest.
	const readingShare = 0.9
	sometimes := &rate.Sometimes{Interval: 300 * time.Millisecond}
	return func(_ string, done, total int64) {
		sometimes.Do(func() {
			// A figure that is lost is made up for by the next.
			_, _ = r.config.Store.Change(ctx, `UPDATE sources SET progress = $4
				WHERE organization = $1 AND id = $2 AND revision = $3 AND progress < $4`,
				s.organization, s.id, s.revision, readingShare*float64(done)/float64(max(total, 1)))
		})
	}
}

// conclude makes the revision live, or records why it failed and leaves the earlier one answering. First, if set,
// writes what else goes with either.
func (r *Registry) conclude(ctx context.Context, job importJob, reports string, failure error,
	first func(*sql.Tx, row) error) error {
	var rows []row
	err := r.config.Store.Write(ctx, func(tx *sql.Tx) (err error) {
		key := row{organization: job.Organization, id: job.Source}
		if err = key.set(ctx, tx, "updated_at = $3", r.now()); err == nil {
			rows, err = selectRows(ctx, tx, " AND id = $2", job.Organization, job.Source)
		}
		if err != nil || len(rows) == 0 || rows[0].revision != job.Revision {
			return err
		}
		if first != nil {
			err = first(tx, rows[0])
		}
		switch {
		case err != nil:
			return err
		case failure == nil:
			if err := r.forgetQuotes(ctx, tx, rows[0]); err != nil {
				return err
			}
			return key.set(ctx, tx, "live = wanted, live_revision = revision, reports = $3, progress = 1, problem = ''", reports)
		}
		shown := problem.From(r.withoutHome(failure))
		shown.TraceID = rand.Text()
		r.config.Log.Warn("An import failed.", "trace_id", shown.TraceID, "source", job.Source, "cause", failure, "internal",
			errors.Unwrap(shown))
		text, err := encode(shown)
		if err != nil {
			return err
		}
		return key.set(ctx, tx, "problem = $3", text)
	})
	switch {
	case err != nil:
	case len(rows) == 0:
		r.erase(ctx, job.Organization, job.Source) // It was deleted meanwhile, and the import filled its cache again.
	case failure == nil && rows[0].revision == job.Revision:
		after := rows[0]
		after.live = after.wanted
		r.dropUnused(ctx, rows[0], after)
	}
	return err
}
