// Command assay answers questions about data files.
package main

import (
	"os"
	"runtime"

	"assay/internal/cli"
	"assay/internal/engine"
)

// headroom is allocated and never touched, which lets that much more garbage wait for the collector.
// A short question would otherwise start it 14 times, a seventh of its time. A higher GOGC would
// save the same, but multiply the heap of a large import too.
const headroom = 32 << 20

func main() {
	engine.ServeIfChild()
	untouched := make([]byte, headroom)
	code := cli.Run(os.Args[1:])
	runtime.KeepAlive(untouched)
	os.Exit(code)
}
