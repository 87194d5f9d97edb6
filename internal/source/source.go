// Package source defines what every kind of source hands to the engine and to catalog inference.
package source

import (
	"assay/internal/catalog"
	"assay/internal/engine"
)

// Dataset is an opened source.
type Dataset struct {
	engine.Data
	// Declared holds what the source itself knows: tables with their rows, files, notes, warnings and
	// rivals; columns with their types, units, currency columns and doubts; and any declared keys and
	// links, not yet checked against the data.
	Declared *catalog.Catalog
	// Documents are the files that hold prose. They are no part of the version.
	Documents []Document
	// Behind is set when newer data is still being written, or is due to be sampled, and is worth looking for again soon.
	Behind bool
	// IsBilled is set when looking for newer data costs money, so that only a question should.
	IsBilled bool
	// LeftOut names the tables that could not be read. Every answer says so, and the notes say why.
	LeftOut []string
}

// Document is a file to index. Name is its path within the source, and Path where it lies.
type Document struct{ Name, Path, Version string }

// Progress hears about slow work, such as an import. Done and total are in any one unit, and the task
// ends when done reaches total.
type Progress func(task string, done, total int64)
