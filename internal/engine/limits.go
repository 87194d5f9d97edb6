package engine

import (
	"cmp"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"assay/internal/problem"
)

// Limits bound what queries may use. A zero field means its default.
type Limits struct {
	// Timeout is how long one query may run.
	Timeout time.Duration
	// Memory is what one session may hold, in bytes, before it spills to disk.
	Memory int64
	// ResultBytes is what the rows of one result may take in memory.
	ResultBytes int64
	// TotalMemory is what all sessions may hold before idle ones are closed.
	TotalMemory int64
	// Idle is how long a session stays open after its last use.
	Idle time.Duration
	// Threads is how many one session works with. The default is one for each core.
	Threads int
}

// The default limits.
const (
	DefaultTimeout     = 30 * time.Second
	DefaultMemory      = 1 << 30
	DefaultResultBytes = 256 << 20
	DefaultTotalMemory = 4 << 30
	DefaultIdle        = 30 * time.Minute
)

func (l Limits) withDefaults() Limits {
	return Limits{
		Timeout:     cmp.Or(max(l.Timeout, 0), DefaultTimeout),
		Memory:      cmp.Or(max(l.Memory, 0), DefaultMemory),
		ResultBytes: cmp.Or(max(l.ResultBytes, 0), DefaultResultBytes),
		TotalMemory: cmp.Or(max(l.TotalMemory, 0), DefaultTotalMemory),
		Idle:        cmp.Or(max(l.Idle, 0), DefaultIdle),
		Threads:     l.Threads,
	}
}

// processOverhead is what the guard's process holds before it runs anything, with room to spare.
const processOverhead = 192 << 20

// processMemory is where the guard's process is ended. A result exists twice there: in DuckDB and in Go.
func (l Limits) processMemory() int64 {
	return processOverhead + l.Memory + l.Memory/4 + 2*l.ResultBytes
}

// mostRows is one more than can fit in a result.
func (l Limits) mostRows(columns int) int64 { return l.ResultBytes/int64(cellBytes*columns) + 1 }

const limitsPage = "docs/limits.md#queries-and-sql"

func (l Limits) tooSlow() *problem.Error {
	return problem.New("The query took too long.", fmt.Sprintf("It was stopped after %s.", l.Timeout),
		"Narrow the query, or raise --query-timeout (ASSAY_QUERY_TIMEOUT).").See(limitsPage)
}

func (l Limits) outOfMemory() *problem.Error {
	return problem.New("The query ran out of memory.",
		fmt.Sprintf("It needs more than %s, even with what can spill to disk.", humanize.IBytes(uint64(l.Memory))),
		"Narrow the query, or raise --query-memory (ASSAY_QUERY_MEMORY).").See(limitsPage)
}

func (l Limits) resultTooLarge() *problem.Error {
	return problem.New("The result is too large.",
		fmt.Sprintf("Its rows take more than %s.", humanize.IBytes(uint64(l.ResultBytes))),
		"Ask for fewer rows or columns, or raise --max-result-bytes (ASSAY_MAX_RESULT_BYTES).").See(limitsPage)
}
