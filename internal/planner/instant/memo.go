package instant

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"assay/internal/locale"
	"assay/internal/planner"
)

// memo remembers the trials of questions that stand alone, since the same few are tried over and over.
type memo struct {
	cache *lru.Cache[memoKey, planner.Decision]
}

type memoKey struct {
	question, today string
	language        locale.Language
}

func newMemo() memo {
	const mostQuestions = 512
	cache, _ := lru.New[memoKey, planner.Decision](mostQuestions) // it fails only on a size below one
	return memo{cache}
}

// get keeps nothing of work that failed.
func (m memo) get(key memoKey, work func() (planner.Decision, error)) (planner.Decision, error) {
	if value, ok := m.cache.Get(key); ok {
		return value, nil
	}
	value, err := work()
	if err == nil {
		m.cache.Add(key, value)
	}
	return value, err
}
