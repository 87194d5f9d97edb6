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
			var spare []uint64
			for d := first; d < len(whole.drawers); d += len(shares) {
				for i := range others {
					whole.drawers[d], others[i].drawers[d] = append(whole.drawers[d], others[i].drawers[d]...), nil
				}
				spare = sortDrawer(whole.drawers[d], spare)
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
	f.makeRoom(values)
	id, scratch := firstID, make([]byte, 0, 4*maxValueLength)
	file := func(key []byte) {
		hash := hashOf(key)
		f.drawers[hash>>24] = append(f.drawers[hash>>24], uint64(hash)<<32|uint64(id))
	}
	for _, v := range values {
		t := termsOf(v.text)
		t.eachKey(scratch, file)
		id++
		for _, word := range t.written {
			if isSpellable(word) {
				f.wordRows[word] += v.rows
			}
		}
	}
}

// makeRoom spares the drawers most of their growing, which took a quarter of the filing.
func (f *filing) makeRoom(values []value) {
	const step = 100
	keys := 0
	for i := 0; i < len(values); i += step {
		termsOf(values[i].text).eachKey(nil, func([]byte) { keys += min(step, len(values)-i) })
	}
	for d := range f.drawers {
		f.drawers[d] = make([]uint64, 0, keys/len(f.drawers)*9/8)
	}
}

// sortDrawer is a radix sort by the other three bytes of the hash. It is stable, and the ids came in order.
func sortDrawer(postings, spare []uint64) []uint64 {
	spare = slices.Grow(spare[:0], len(postings))[:len(postings)]
	for shift := 32; shift < 56; shift += 8 {
		var next [257]int
		for _, posting := range postings {
			next[int(byte(posting>>shift))+1]++
		}
		for digit := range 256 {
			next[digit+1] += next[digit]
		}
		for _, posting := range postings {
			digit := byte(posting >> shift)
			spare[next[digit]] = posting
			next[digit]++
		}
		copy(postings, spare)
	}
	return spare
}
