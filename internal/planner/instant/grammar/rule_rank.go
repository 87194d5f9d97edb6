package grammar

import (
	"assay/internal/planner/instant/lex"
)

// rankLimit joins a number to the ranking beside it: "top 5", "three longest", "5 teratas".
func rankLimit(r *reader, i int) bool {
	rank, number := r.at(i), r.at(i+1)
	if rank.is(lex.Number) {
		rank, number = number, rank
	}
	beside := r.at(i+1).Marks == 0 && !r.at(i-1).is(lex.Compare) && !r.at(i).is(lex.Many)
	if !rank.isRank() || rank.limit > 0 || !isLimit(number) || !beside {
		return false
	}
	rank.limit = int(number.Number)
	return r.replace(i, i+1, rank)
}

func isLimit(it item) bool {
	const largest = 100_000
	plain := it.is(lex.Number) && !it.Money && !it.Percent
	return plain && it.Number >= 1 && it.Number <= largest && it.Number == float64(int(it.Number))
}
