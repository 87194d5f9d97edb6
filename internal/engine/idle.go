package engine

import (
	"slices"
	"time"
)

const (
	// overheadBudget bounds what sessions hold for merely being open, so that a thousand small ones taking turns
	// do not fill the memory that large ones may need for their data.
	overheadBudget = 768 << 20
	// childOverhead is what a guard's process holds that it does not share with its parent.
	childOverhead = 48 << 20
)

func (in *instance) overhead() int64 {
	if in.guard.memory.Load() > 0 {
		return instanceOverhead + childOverhead
	}
	return instanceOverhead
}

// overBudget picks the longest idle instances, other than keep, whose closing brings the totals within
// their limits. The caller holds the lock.
func (e *Engine) overBudget(keep *instance) []*instance {
	var total, overhead int64
	var idle []*instance
	for _, in := range e.warm {
		total, overhead = total+in.memory(), overhead+in.overhead()
		if in.leases == 0 && in != keep {
			idle = append(idle, in)
		}
	}
	slices.SortFunc(idle, func(a, b *instance) int { return int(a.released - b.released) })
	n := 0
	for ; n < len(idle) && (total > e.limits.TotalMemory || overhead > overheadBudget); n++ {
		total, overhead = total-idle[n].memory(), overhead-idle[n].overhead()
	}
	return idle[:n]
}

// expireLater restarts the wait after which an instance that nobody has leased is closed. The caller holds the lock.
func (e *Engine) expireLater(in *instance) {
	if in.expiry == nil {
		in.expiry = time.AfterFunc(e.limits.Idle, func() { e.expire(in) })
	}
	in.expiry.Reset(e.limits.Idle)
}

func (e *Engine) expire(in *instance) {
	e.mu.Lock()
	isIdle := in.leases == 0
	e.mu.Unlock()
	if isIdle {
		e.drop(in)
	}
}
