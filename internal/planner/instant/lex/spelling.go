package lex

import (
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// respell writes hasty spellings in full, and drops clitics and the doubling that makes an Indonesian plural.
// A word that the data has stays as it is.
func (q *Question) respell() {
	v := vocabulary.Of(q.Language)
	isStored := func(word string) bool { return q.schema.HasWord(word) || len(q.index.Find([]string{word})) > 0 }
	isWord := func(word string) bool { return v.Spellings[word] != "" || q.isReal(word) || isStored(word) }
	for i := 0; i < len(q.tokens); i++ {
		t := &q.tokens[i]
		if t.quote > 0 {
			continue
		}
		if bare := withoutSuffix(q.Language, t.word, isWord); bare != t.word && (words.IsKnown(bare) || !isWord(t.word)) {
			q.refersBack = q.refersBack || q.continues && slices.Contains(v.Keywords[t.word[len(bare):]], vocabulary.Entry{Class: "suffix", Arg: "its"})
			t.word = bare
		}
		if full := v.Spellings[t.word]; full != "" && !isStored(t.word) {
			t.word = full
		}
		if i > 0 && q.Language != locale.English && q.isDoubled(i) && v.Keywords[t.word+" "+t.word] == nil && !v.Words[t.word] {
			q.tokens[i-1].end = t.end
			q.tokens, i = slices.Delete(q.tokens, i, i+1), i-1
		}
	}
}

func (q *Question) isDoubled(at int) bool {
	before, t := q.tokens[at-1], q.tokens[at]
	return before.word == t.word && !t.hasDigit() && q.text[before.end:t.start] == "-"
}

// withoutSuffix drops a clitic, as Indonesian "-nya", from a word that is only known without it.
func withoutSuffix(l locale.Language, word string, isWord func(string) bool) string {
	const shortest, longestSuffix = 3, 3
	v := vocabulary.Of(l)
	if v.Words[word] || words.IsKnown(word) {
		return word
	}
	for cut := len(word) - 1; cut >= max(len(word)-longestSuffix, shortest); cut-- {
		isSuffix := slices.ContainsFunc(v.Keywords[word[cut:]], func(e vocabulary.Entry) bool { return e.Class == "suffix" })
		if bare := word[:cut]; isSuffix && !strings.ContainsAny(bare, "0123456789") && (v.Words[bare] || isWord(bare)) {
			return bare
		}
	}
	return word
}
