package values

import (
	"runtime"
	"slices"
	"sync"
)

// leastShare is the fewest values that are worth a core of their own.
const leastShare = 10_000

// filing holds the keys and words of some values.
type filing struct {
	// drawers holds postings by their first byte, so that each can be sorted apart, and within the processor's cache.
	drawers  [256][]uint64
	wordRows map[string]int64
}

// fileAll shares the values among the cores. Its postings are in order, and each is there once.
func fileAll(all []value) *filing {
	shares := make([]filing, min(runtime.GOMAXPROCS(0), len(all)/leastShare+1))
	var working sync.WaitGroup
	for i := range shares {
		from, to := len(all)*i/len(shares), len(all)*(i+1)/len(shares)
		working.Go(func() { shares[i].add(all[from:to], from) })
	}
	working.Wait()

	whole, others := &shares[0], shares[1:]
	for first := range shares {
		working.Go(func() {
			for d := first; d < len(whole.drawers); d += len(shares) {
				for i := range others {
					whole.drawers[d], others[i].drawers[d] = append(whole.drawers[d], others[i].drawers[d]...), nil
				}
				slices.Sort(whole.drawers[d])
				whole.drawers[d] = slices.Compact(whole.drawers[d])
			}
		})
	}
	for i := range others {
		for word, rows := range others[i].wordRows {
			whole.wordRows[word] += rows
		}
	}
	working.Wait()
	return whole
}

func (f *filing) add(values []value, firstID int) {
	f.wordRows = map[string]int64{}
	for i, v := range values {
		t := termsOf(v.text)
		for _, key := range t.keys() {
			hash := hashOf(key)
			f.drawers[hash>>24] = append(f.drawers[hash>>24], uint64(hash)<<32|uint64(firstID+i))
		}
		for _, word := range t.written {
			if isSpellable(word) {
				f.wordRows[word] += v.rows
			}
		}
	}
}
