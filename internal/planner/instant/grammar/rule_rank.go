package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// rankLimit joins a number to the ranking beside it: "top 5", "three longest", "5 teratas".
func rankLimit(r *reader, i int) bool {
	rank, number := r.at(i), r.at(i+1)
	if rank.is(lex.Number) {
		rank, number = number, rank
	}
	beside := r.at(i+1).Marks == 0 && !r.at(i-1).is(lex.Compare) && !r.at(i).is(lex.Many) && !r.at(i+2).is(lex.Rows)
	if !rank.isRank() || rank.limit > 0 || !isLimit(number) || !beside {
		return false
	}
	rank.limit = int(number.Number)
	return r.replace(i, i+1, rank)
}

func isLimit(it item) bool {
	const largest = 100_000
	plain := it.is(lex.Number) && !it.Money && !it.Percent && !it.Yearlike
	return plain && it.Number >= 1 && it.Number <= largest && it.Number == float64(int(it.Number))
}

// judgement ranks "best" as "top", unless less of the figure is better: "the worst machine for downtime" has the most.
func judgement(r *reader, i int) bool {
	it := r.at(i)
	if !it.is(lex.Best) {
		return false
	}
	isUnwanted := func(t lex.Term) bool {
		said := words.Concepts(t.Text)
		if t.Class != lex.Value && t.Thing != nil {
			said = words.Concepts(t.Thing.Name())
		}
		if t.Class == lex.Value {
			said = append(said, words.Fold(t.Values[0]))
		}
		return t.Class == lex.Elapsed ||
			t.Thing != nil && (t.Thing.Span != nil || hasKind(said, vocabulary.Unwanted, vocabulary.Missed, vocabulary.Void, vocabulary.Failed))
	}
	// In "best customers by sales, excluding returns" the returns are no part of the figure.
	figure := r.terms
	if not := slices.IndexFunc(figure, func(t lex.Term) bool { return t.Class == lex.Not }); not >= 0 {
		figure = figure[:not]
	}
	if it.Class = lex.Top; slices.ContainsFunc(figure, isUnwanted) {
		it.Arg = map[string]string{argAsc: argDesc, argDesc: argAsc}[it.Arg]
	}
	return r.replace(i, i, it)
}
