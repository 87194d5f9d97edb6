package workspace

import (
	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/sqltree"
)

// preload readies what every first question needs, on other cores, while its sources open: the DuckDB that parses
// formulas, and the files of words and messages.
func (p *Pool) preload() {
	p.workers.Go(func() { _, _ = sqltree.Parse(p.background, "SELECT 1") })
	p.workers.Go(func() {
		vocabulary.OfTrades()
		for _, l := range locale.Languages {
			l.Template("")
			vocabulary.OfMethods(l)
			vocabulary.Spare(l)
		}
	})
}
