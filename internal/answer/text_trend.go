package answer

import (
	"slices"

	"assay/internal/locale"
	"assay/internal/query"
)

// trend words one measure over time: its first and last whole periods, and its peak. An incomplete
// period is given apart, so that it never reads as a fall.
func (w *writer) trend(lead, time int) {
	labels := []int{time}
	rows := slices.DeleteFunc(w.allRows(), func(row int) bool { return w.table.Rows[row][time] == nil || w.table.Rows[row][lead] == nil })
	if w.orderedEnd() == highest {
		slices.Reverse(rows)
	}
	whole := slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return w.isPartial(row, time, nil) })
	switch {
	case len(rows) == 0 || w.table.IsCut() || !w.table.Columns[lead].Type.IsNumeric():
		w.overview(lead)
	case w.measure(lead).Calc == query.Running:
		last := rows[len(rows)-1]
		w.write("trend.running", "measure", w.name(lead), "scope", w.scope(), "value", w.brief(last, lead), "last", w.label(last, labels))
	case w.query.Compare != nil && len(whole) > 0:
		w.rowOf(whole[len(whole)-1], labels)
	case len(whole) < 2:
		w.listed(w.measure(lead), w.scopeOfRow(), each(rows, func(row int) side { return side{w.label(row, labels), row, lead} }))
	default:
		w.course(lead, labels, rows, whole)
	}
}

func (w *writer) course(lead int, labels, rows, whole []int) {
	first, last := whole[0], whole[len(whole)-1]
	from, _ := w.number(first, lead)
	to, _ := w.number(last, lead)
	// Over more than two periods the ends do not tell the direction of what lies between.
	key := "trend.went"
	if len(whole) == 2 && !same(from, to) {
		if key = "trend.fell"; to > from {
			key = "trend.rose"
		}
	}
	var peak any = ""
	if top := w.extremes(rows, lead, highest); len(whole) > 2 && len(top) == 1 && w.isWhole() && slices.Contains(whole, top[0]) {
		switch top[0] {
		case first:
		case last:
			peak = message("trend.peak.last")
		default:
			peak = message("trend.peak", "value", w.brief(top[0], lead), "label", w.during(top[0], labels))
		}
	}
	w.write(key, "measure", w.the(lead), "scope", w.scopeOfRow(), "from", w.brief(first, lead), "first", w.during(first, labels),
		"to", w.brief(last, lead), "last", w.during(last, labels), "peak", peak)
	if latest := rows[len(rows)-1]; latest != last {
		w.write("trend.partial", "label", w.full(latest, labels[0]), "value", w.brief(latest, lead))
	}
}

// during says "in March 2024", or "on 4 March 2024".
func (w *writer) during(row int, labels []int) locale.Message {
	switch w.dimension(labels[0]).Grain {
	case query.Hour, query.Day:
		return message("during.day", "label", w.label(row, labels))
	case query.Week:
		return message("during.week", "label", w.label(row, labels))
	}
	return message("during", "label", w.label(row, labels))
}

// the names a measure as the subject of a sentence: "sales", but "the number of orders".
func (w *writer) the(column int) any {
	if isAmount(w.measure(column)) {
		return w.name(column)
	}
	return message("the", "measure", w.name(column))
}
