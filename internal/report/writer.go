package report

import (
	"cmp"
	"slices"

	"assay/internal/chart"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/table"
	"assay/internal/workspace"
)

// writer lays out one document.
type writer struct {
	Document
	goal    Goal
	entries []Entry
	// shown are the entries whose results go in: the answers to the questions in their order, then the rest.
	shown   []Entry
	sources []workspace.Part
	// firstTable is where each entry's tables start among the document's.
	firstTable map[string]int
}

func newWriter(b Basis, sources []workspace.Part) *writer {
	w := &writer{goal: b.Goal, entries: b.Entries, sources: sources, firstTable: map[string]int{},
		Document: Document{Format: Format, Title: b.Goal.Title, Language: b.Goal.Language, Tables: []table.Table{},
			Charts: []chart.Spec{}}}
	w.shown = where(b.Entries, func(e Entry) bool { return e.Included && e.HasResult() })
	place := func(e Entry) uint { return uint(slices.Index(b.Goal.Questions, e.For)) } // -1 becomes the largest
	slices.SortStableFunc(w.shown, func(a, b Entry) int { return cmp.Compare(place(a), place(b)) })
	for _, e := range w.shown {
		w.firstTable[e.ID], w.Tables = len(w.Tables), append(w.Tables, e.Answer.Tables...)
	}
	return w
}

func (w *writer) say(key string, slots ...any) string {
	return w.Language.Say(locale.M("report."+key, slots...))
}

// add appends blocks to a section, less any list that has no items.
func (w *writer) add(id string, blocks ...Block) {
	at := slices.IndexFunc(w.Sections, func(s Section) bool { return s.ID == id })
	if at < 0 {
		at, w.Sections = len(w.Sections), append(w.Sections, Section{ID: id})
	}
	for _, b := range blocks {
		if b.Kind != Bullets && b.Kind != Steps || len(b.Items) > 0 {
			w.Sections[at].Blocks = append(w.Sections[at].Blocks, b)
		}
	}
}

func block(kind Kind, text string) Block { return Block{Kind: kind, Passage: Passage{Text: text}} }

// list makes a list of the texts, less those that are empty or repeat an earlier one.
func list(kind Kind, texts []string) Block {
	b := Block{Kind: kind}
	for _, text := range texts {
		if text != "" && !slices.ContainsFunc(b.Items, func(p Passage) bool { return SameWords(p.Text, text) }) {
			b.Items = append(b.Items, Passage{Text: text})
		}
	}
	return b
}

// passage is an entry's text, with its figures pointing into the document.
func (w *writer) passage(e Entry) Passage {
	p := Passage{Text: e.Answer.Text}
	for _, f := range e.Answer.Figures {
		p.Figures = append(p.Figures, w.placed(e, f))
	}
	return p
}

func (w *writer) placed(e Entry, f exhibit.Figure) exhibit.Figure {
	f.Table += w.firstTable[e.ID]
	return f
}

// titleOf names an entry by what ran, which is in the report's language and holds no stale period.
func titleOf(e Entry) string {
	if e.HasResult() && e.Answer.Tables[0].Title != "" && e.Plan.Steps[0].SQL == "" {
		return e.Answer.Tables[0].Title
	}
	return e.Question
}

// result is an answer's text, charts and evidence.
func (w *writer) result(e Entry, mostCharts, mostRows int) []Block {
	const mostTables = 3
	blocks := []Block{{Kind: Paragraph, Passage: w.passage(e)}}
	if !e.Rerun {
		blocks[0].AnswerID = e.ID
	}
	if e.Period != nil {
		blocks = append(blocks, block(Note, w.say("moved", "period", nameOf(*e.Period, e.Today, w.Language))))
	}
	if e.Answer.Partial {
		blocks = append(blocks, block(Alert, w.say("partial")))
	}
	charts := slices.DeleteFunc(slices.Clone(e.Answer.Charts), func(s chart.Spec) bool { return s.Kind == chart.Figure })
	charts = charts[:min(len(charts), mostCharts)]
	for _, spec := range charts {
		spec.Table, spec.Kinds = spec.Table+w.firstTable[e.ID], nil
		blocks, w.Charts = append(blocks, Block{Kind: Picture, Chart: new(len(w.Charts))}), append(w.Charts, spec)
	}
	// An analysis has one main table, and a plan of several steps has one for each.
	for at, t := range e.Answer.Tables[:min(len(e.Answer.Tables), len(e.Plan.Steps), mostTables)] {
		isDrawnSeries := e.For == "" && len(charts) > 0 && isSeries(t) && len(t.Rows) > mostRows
		// The text has all there is to read in a lone figure, or in the correlation of one pair.
		isSaid := at == 0 && len(t.Rows) == 1 && (len(t.Columns) == 1 || e.Method() == plan.Correlation)
		if len(t.Rows) > 0 && !t.Supporting && !isDrawnSeries && !isSaid {
			blocks = append(blocks, w.evidence(w.firstTable[e.ID]+at, mostRows, readable(e, t)))
		}
	}
	return append(blocks, w.citations(e)...)
}
