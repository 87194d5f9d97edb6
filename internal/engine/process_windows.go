package engine

import (
	"os"
	"syscall"
	"unsafe"
)

func ownProgram() (string, error) { return os.Executable() }

var getProcessMemoryInfo = syscall.NewLazyDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	_          [2]uint32
	_          uintptr
	workingSet uintptr
	_          [6]uintptr
}

// residentBytes is the memory that this process holds.
func residentBytes() int64 {
	var counters memoryCounters
	self, _ := syscall.GetCurrentProcess()
	_, _, _ = getProcessMemoryInfo.Call(uintptr(self), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return int64(counters.workingSet)
}
