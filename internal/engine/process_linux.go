package engine

import (
	"fmt"
	"os"
)

// ownProgram names the running program, even after an upgrade has replaced its file.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// residentBytes is the memory that this process holds. Getrusage would start from the parent's peak.
func residentBytes() int64 {
	var total, resident int64
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &total, &resident)
	return resident * int64(os.Getpagesize())
}
