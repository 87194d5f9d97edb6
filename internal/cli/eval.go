package cli

import (
	"context"
	"fmt"
	"os"

	"assay/internal/app"
	"assay/internal/cli/terminal"
	"assay/internal/eval"
)

type evalCommand struct {
	Paths []string `arg:"" optional:"" name:"set" sep:"none" help:"Question sets, or sources with --verified."`

	Verified     bool           `xor:"cases" group:"Evaluation" help:"Ask the sources' verified questions afresh, in place of sets."`
	Data         string         `xor:"cases" placeholder:"DIR" group:"Evaluation" help:"The folder that the sets' data paths start from."`
	Jobs         count          `default:"2" group:"Evaluation" help:"How many questions to ask at once."`
	Show         []eval.Outcome `enum:"right,wrong,declined,refused,failed" placeholder:"OUTCOME" group:"Evaluation" help:"Also print each question with this outcome: ${enum}."`
	MinPrecision fraction       `placeholder:"0" group:"Evaluation" help:"Exit with 1 if fewer of the answers given are right."`
	MinCoverage  fraction       `placeholder:"0" group:"Evaluation" help:"Exit with 1 if fewer of the answerable questions are right."`
	MinRefused   fraction       `placeholder:"0" group:"Evaluation" help:"Exit with 1 if fewer of the unanswerable ones are declined."`
	jsonFlag
	readFlags
	plannerFlags
}

func (c *evalCommand) run() int {
	data, rows := dataFlags{readFlags: c.readFlags}, output{MaxRows: eval.MaxRows}
	if c.Verified {
		data.Sources = c.Paths
		return c.report(app.New, data.settings(rows, c.plannerFlags), func(ctx context.Context, s session) (eval.Report, error) {
			return s.EvaluateVerified(ctx, int(c.Jobs))
		})
	}
	sets, err := c.readSets()
	if err != nil {
		return c.output().refuse(c.Home, err)
	}
	return c.report(app.NewBare, data.settings(rows, c.plannerFlags), func(ctx context.Context, s session) (eval.Report, error) {
		return s.Evaluate(ctx, sets, int(c.Jobs))
	})
}

func (c *evalCommand) readSets() ([]eval.Set, error) {
	if c.Demo || len(c.Paths) == 0 {
		return nil, usage("There is nothing to evaluate.", "Question sets name their own data, and only --verified takes sources or --demo.",
			"Name one or more sets, or use --verified with the sources.").See("docs/eval.md")
	}
	var sets []eval.Set
	for _, path := range c.Paths {
		set, err := eval.ReadSet(path, c.Data)
		if err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	return sets, nil
}

func (c *evalCommand) report(open opener, settings app.Settings, evaluate func(context.Context, session) (eval.Report, error)) int {
	return withApp(open, settings, c.output(), func(s session) int {
		var report eval.Report
		code := s.try(c.output(), func(ctx context.Context) (err error) {
			report, err = evaluate(ctx, s)
			return err
		})
		if code != exitAnswered {
			return code
		}
		err := c.writeEither(report, func(screen terminal.Screen) string { return screen.Report(report, c.Show) })
		least := eval.Minimums{Precision: float64(c.MinPrecision), Coverage: float64(c.MinCoverage), Refused: float64(c.MinRefused)}
		for _, shortfall := range report.Total.Shortfalls(least) {
			fmt.Fprintln(os.Stderr, shortfall)
			code = exitFailed
		}
		return afterWriting(code, err)
	})
}
