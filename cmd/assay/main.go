// Command assay answers questions about data files.
package main

import (
	"os"

	"assay/internal/cli"
	"assay/internal/engine"
)

func main() {
	engine.ServeIfChild()
	os.Exit(cli.Run(os.Args[1:]))
}
