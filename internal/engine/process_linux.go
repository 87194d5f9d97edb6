package engine

import (
	"fmt"
	"os"
	"sync"
)

// ownProgram names the running program, even after an upgrade has replaced its file.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// statm stays open, since it is read every few milliseconds and opening it is most of the cost.
var statm = sync.OnceValues(func() (*os.File, error) { return os.Open("/proc/self/statm") })

// residentBytes is the memory that this process holds. Getrusage would start from the parent's peak.
func residentBytes() int64 {
	var total, resident int64
	var text [128]byte
	file, _ := statm()
	size, _ := file.ReadAt(text[:], 0)
	_, _ = fmt.Sscan(string(text[:size]), &total, &resident)
	return resident * int64(os.Getpagesize())
}
