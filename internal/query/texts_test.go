package query_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"

	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/query/querytest"
)

var must = querytest.Must

// TestTexts covers all that a user reads besides the rows. Run it with -rewrite to regenerate.
func TestTexts(t *testing.T) {
	t.Parallel()
	datadriven.Walk(t, "testdata/texts", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			compiled, err := querytest.CompileCase(t, d, querytest.Shop(t), query.DuckDB)
			switch {
			case (err != nil) != (d.Cmd == "refuse"):
				t.Fatalf("%s: the error is %v", d.Pos, err)
			case err != nil:
				kinds := map[problem.Kind]string{problem.Usage: "usage", problem.Unanswerable: "unanswerable", problem.Ambiguous: "ambiguous"}
				return fmt.Sprintf("[%s] %v", kinds[problem.From(err).Kind], problem.From(err))
			case d.Cmd == "sql":
				return fmt.Sprintf("%s\n%v", compiled.SQL, compiled.Args)
			}
			return description(compiled)
		})
	})
}

func description(c *query.Compiled) string {
	var text strings.Builder
	for _, out := range c.Outputs {
		fmt.Fprintf(&text, "%s: %s unit=%s grain=%s additive=%t\n", out.Name, out.Type, out.Unit, out.Grain, out.Additive)
	}
	fmt.Fprintln(&text, "used:", c.Used.Tables, c.Used.Links, c.Used.Columns)
	for _, language := range locale.Languages {
		for _, f := range c.Used.Formulas {
			fmt.Fprintln(&text, f.Name, "=", language.Say(f.Text))
		}
		for _, warning := range c.Warnings {
			fmt.Fprintln(&text, "!", language.Say(warning))
		}
	}
	return text.String()
}
