// Package version says which build of Assay is running.
package version

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker when an archive is built.
var release string

// String returns the release's name, or else what Go noted of the checkout.
func String() string {
	noted := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		noted = info.Main.Version
	}
	return cmp.Or(release, noted, "(devel)")
}
