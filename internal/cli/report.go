package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"assay/internal/analysis/study"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/report"
	"assay/internal/report/format"
)

type reportCommand struct {
	Objective string   `required:"" placeholder:"TEXT" help:"What the analysis is for."`
	Questions []string `name:"question" sep:"none" placeholder:"QUESTION" help:"A business question. Repeat the flag for each."`
	Title     string   `placeholder:"TEXT" help:"The report's title. By default, the start of the objective."`
	Language  string   `enum:"en,id" default:"en" help:"The report's language: ${enum}."`
	File      string   `name:"output" short:"o" required:"" placeholder:"FILE" help:"The file to write: .md, .html, .pdf or .xlsx."`
	dataFlags
	plannerFlags
}

func (c *reportCommand) run() int {
	var out output
	goal, err := report.Goal{Title: c.Title, Objective: c.Objective, Questions: c.Questions,
		Language: locale.Language(c.Language)}.Tidy()
	if err != nil {
		return out.refuse(c.Home, err)
	}
	kind, err := c.format()
	if err != nil {
		return out.refuse(c.Home, err)
	}
	return withSession(c.settings(out, c.plannerFlags), out, func(s session) int {
		var readiness report.Readiness
		s.attend(func(ctx context.Context) {
			var d report.Document
			d, readiness, err = s.Report(ctx, goal, func(p study.Progress) {
				s.progress.End()
				fmt.Fprintf(os.Stderr, "%2d. %s\n", p.Done+1, locale.Printable(p.Text))
			})
			if err == nil {
				err = c.write(kind, d)
			}
		})
		if err != nil && problem.From(err).Kind == problem.Conflict {
			out.show(s.Fail(err))
			return exitUnanswered
		} else if err != nil {
			return out.show(s.Fail(err))
		}
		fmt.Println(locale.Printable(c.File))
		for _, line := range readiness.Missing {
			fmt.Fprintln(os.Stderr, line)
		}
		if len(readiness.Missing) > 0 {
			return exitUnanswered
		}
		return exitAnswered
	})
}

// format refuses, before any work is done, a file that cannot be written or that is one of the sources.
func (c *reportCommand) format() (format.Format, error) {
	const what = "The report cannot be written there."
	kind, ok := format.Named(strings.ToLower(strings.TrimPrefix(filepath.Ext(c.File), ".")))
	if !ok {
		return kind, usage(what, "The file's extension names no format.", "End its name in .md, .html, .pdf or .xlsx.")
	}
	if folder, err := os.Stat(filepath.Dir(c.File)); err != nil || !folder.IsDir() {
		return kind, usage(what, "Its folder does not exist.", "Make the folder, or name another.")
	}
	existing, err := os.Stat(c.File)
	for _, path := range c.Sources {
		if source, other := os.Stat(path); err == nil && other == nil && os.SameFile(existing, source) {
			return kind, usage(what, "That file is one of the sources.", "Name another file.")
		}
	}
	return kind, nil
}

// write replaces the file by a rename, so that it is never seen half written.
func (c *reportCommand) write(kind format.Format, d report.Document) error {
	const readable = 0o644
	draft, err := os.CreateTemp(filepath.Dir(c.File), ".assay-report-*")
	if err == nil {
		defer func() { _ = os.Remove(draft.Name()) }()
		if err = errors.Join(kind.Write(draft, d), draft.Chmod(readable), draft.Sync(), draft.Close()); err == nil {
			err = os.Rename(draft.Name(), c.File)
		}
	}
	if err != nil {
		return problem.New("The report was not written.", sentence(err), "Check the folder's permissions and its free space.").
			See("docs/analyses.md#reports").Because(err)
	}
	return nil
}
