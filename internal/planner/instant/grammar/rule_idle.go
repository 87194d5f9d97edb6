package grammar

import (
	"assay/internal/planner/instant/lex"
)

// dropIdleWord removes a word that adds nothing where it stands: "paid by check", "payment records".
func dropIdleWord(r *reader, i int) bool {
	if r.at(i).is(lex.By) && r.at(i+1).is(lex.Value, classCondition) {
		return r.drop(i, lex.AfterGap)
	}
	if r.at(i).isEntity() && r.at(i+1).is(lex.Rows) && r.at(i+1).Arg == "" && r.at(i+1).Marks == 0 && r.at(i).Thing.IsRow() {
		r.items[i].Singular, r.items[i].Plural = false, true
		return r.drop(i+1, 0)
	}
	// In "hours, approved entries only" the rows are not what is asked for.
	if r.at(i).is(lex.Rows) && r.at(i).Arg == "" && r.at(i).Marks == 0 && r.at(i-1).cond != nil && r.hasMeasureWord() && !r.mentions(lex.Count) {
		return r.drop(i, 0)
	}
	if r.at(i-1).is(lex.By) && r.at(i).is(lex.Distinct) {
		return r.drop(i, 0)
	}
	last := i == len(r.items)-1 && r.at(i).Arg == ""
	return r.at(i).is(lex.By) && (last || r.at(i+1).is(lex.By, lex.Per)) && r.drop(i, 0)
}
