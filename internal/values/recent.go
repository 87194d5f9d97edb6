package values

import "sync"

// mostRecent bounds the phrases and matches that one index remembers, which then take about a megabyte.
const mostRecent = 8192

// recent holds what phrases found. Each planner looks up every run of a question's words, and then those of the next
// questions that the answer offers, which are mostly the same.
type recent struct {
	mu    sync.RWMutex
	found map[string][]Match
	size  int
}

func (r *recent) get(phrase string) (matches []Match, isKnown bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	matches, isKnown = r.found[phrase]
	return matches, isKnown
}

// add starts afresh when there is no room, so that a look-up need keep no order.
func (r *recent) add(phrase string, matches []Match) {
	const bytesPerMatch = 100
	size := 1 + len(phrase)/bytesPerMatch + len(matches)
	if size > mostRecent/2 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.size += size; r.found == nil || r.size > mostRecent {
		r.found, r.size = map[string][]Match{}, size
	}
	r.found[phrase] = matches
}
