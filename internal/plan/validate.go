package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/problem"
)

// MaxSteps bounds a plan. Every step may hold a result in memory at once.
const MaxSteps = 64

// Validate checks that a plan can run: its steps have distinct ids and one job each, and need only
// steps that exist, without a cycle.
func (p Plan) Validate() error {
	if len(p.Steps) == 0 || len(p.Steps) > MaxSteps {
		return malformed("It has %d steps, and must have from 1 to %d.", len(p.Steps), MaxSteps)
	}
	for i, s := range p.Steps {
		switch {
		case s.ID == "":
			return malformed("Step %d has no id.", i+1)
		// SQL reads a step by its id, and ignores letter case.
		case slices.ContainsFunc(p.Steps[:i], func(earlier Step) bool { return strings.EqualFold(earlier.ID, s.ID) }):
			return malformed("Two steps have the id %q.", s.ID)
		case s.Query != nil && s.SQL != "":
			return malformed("Step %q has both a query and SQL.", s.ID)
		case s.Tool != nil && (s.Query != nil || s.SQL != ""):
			return malformed("Step %q has both a tool and a query or SQL.", s.ID)
		case s.Search != nil && (s.Query != nil || s.SQL != "" || s.Tool != nil):
			return malformed("Step %q has both a search and another job.", s.ID)
		case s.Analysis != nil && s.Query == nil:
			return malformed("Step %q has an analysis and no query.", s.ID)
		case s.Query == nil && s.SQL == "" && s.Tool == nil && s.Search == nil:
			return malformed("Step %q has neither a query nor SQL.", s.ID)
		}
		for _, need := range s.Needs {
			if p.index(need) < 0 {
				return malformed("Step %q needs %q, which is not a step.", s.ID, need)
			}
		}
	}
	if stuck := p.stuck(); len(stuck) > 0 {
		return malformed("These steps wait on a cycle: %s.", strings.Join(stuck, ", "))
	}
	return nil
}

// stuck returns the ids of the steps that could never start.
func (p Plan) stuck() []string {
	waiting := map[string]bool{}
	for _, s := range p.Steps {
		waiting[s.ID] = true
	}
	for freed := true; freed; {
		freed = false
		for _, s := range p.Steps {
			if waiting[s.ID] && !slices.ContainsFunc(s.Needs, func(need string) bool { return waiting[need] }) {
				delete(waiting, s.ID)
				freed = true
			}
		}
	}
	return slices.Sorted(maps.Keys(waiting))
}

func (p Plan) index(id string) int {
	return slices.IndexFunc(p.Steps, func(s Step) bool { return s.ID == id })
}

func malformed(cause string, args ...any) error {
	return problem.New("The plan cannot run.", fmt.Sprintf(cause, args...), "Correct the plan and run it again.").
		OfKind(problem.Usage).See("docs/answers.md#plans")
}
