package mask

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"assay/internal/plan"
	"assay/internal/planner/model/lineage"
	"assay/internal/problem"
)

// Steps returns the steps of an earlier or a verified plan, with references for the constants that they
// test private values against. Names may hold values too, so whatever prints the steps masks that Text.
func (v *Vault) Steps(ctx context.Context, p plan.Plan) ([]plan.Step, error) {
	steps := make([]plan.Step, len(p.Steps))
	for i, step := range p.Steps {
		var err error
		step.Title = ""
		steps[i], err = v.tracer.Rewrite(ctx, step, func(c lineage.Constant) any {
			if _, isFlag := c.Value.(bool); isFlag || c.Against == nil || !c.Against.Private {
				return c.Value
			}
			return v.Reference(fmt.Sprint(c.Value))
		})
		if err != nil {
			return nil, err
		}
	}
	return steps, nil
}

// duckDBError finds the kind of error in DuckDB's words.
var duckDBError = regexp.MustCompile(`DuckDB says: ([A-Z][A-Za-z ]* Error)?`)

// Error words a step's error for a model. An error that DuckDB met among the rows may quote a value in
// any disguise, so near private data only its kind is told.
func (v *Vault) Error(err error, nearPrivate bool) string {
	p := problem.From(err)
	if said := duckDBError.FindStringSubmatch(p.Cause); said != nil && (nearPrivate || len(v.filled) > 0) {
		switch kind := said[1]; kind {
		case "Binder Error", "Catalog Error", "Parser Error":
		default:
			return strings.TrimSpace(kind + " DuckDB failed on a value, which is withheld. Check the types that you compare, " +
				"and use TRY_CAST or try_strptime.")
		}
	}
	return v.Text(strings.Join([]string{p.Problem, p.Cause, p.Remediation}, " "))
}
