package cli

import (
	"fmt"
	"runtime"

	"assay/internal/store"
	"assay/internal/version"
)

type versionCommand struct{}

func (versionCommand) run() int {
	_, err := fmt.Printf("assay %s, store format %d, %s, %s/%s\n", version.String(), store.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return afterWriting(exitAnswered, err)
}
