package app

import (
	"fmt"
	"os"

	"assay/internal/problem"
)

// catalogFile is the user's edited catalog. An empty path means that there is none.
type catalogFile struct {
	path string
	// piped keeps what came through a pipe, which a second read would find empty.
	piped []byte
}

// read returns the file as it now stands.
func (f *catalogFile) read() ([]byte, error) {
	if f.path == "" {
		return nil, nil
	}
	info, err := os.Stat(f.path)
	isPipe := err == nil && !info.Mode().IsRegular()
	if isPipe && f.piped != nil {
		return f.piped, nil
	}
	text, err := os.ReadFile(f.path)
	if err != nil {
		return nil, problem.New("The catalog file could not be read.", fmt.Sprintf("The system said: %v.", err),
			"Check the path given to --catalog. `assay catalog SOURCE` prints a catalog to start from.").See("docs/catalog.md")
	}
	if isPipe {
		f.piped = text
	}
	return text, nil
}
