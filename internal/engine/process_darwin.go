package engine

import (
	"os"
	"syscall"
)

func ownProgram() (string, error) { return os.Executable() }

// residentBytes is the most memory that this process has held.
func residentBytes() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return usage.Maxrss
}
