package registry

import (
	"path/filepath"
	"regexp"
	"slices"

	"assay/internal/access"
	"assay/internal/source/document"
)

var countOfFiles = regexp.MustCompile(` \+\d+$`)

// limitedName is the source's name for a member with limits. One that came from a file may be that of a table or a
// document that is kept from them, and then gives way to the name of a table that is not.
func (s row) limitedName() string {
	hidden := access.Access{Hidden: s.limits.Hidden}
	shown := slices.DeleteFunc(slices.Clone(s.limits.Tables), func(table string) bool { return hidden.Hides(table, "") })
	files := s.fileNames()
	at := slices.IndexFunc(files, func(file string) bool {
		return nameOfFiles([]string{file}) == s.name || nameOfFiles([]string{file}) == countOfFiles.ReplaceAllString(s.name, "")
	})
	var isWithheld bool
	switch {
	case at < 0: // The file that named it may have been removed.
		isWithheld = len(files) > 0 && countOfFiles.MatchString(s.name)
	case document.Is(files[at]):
		isWithheld = s.limits.NoDocuments
	default: // A file's tables need not have its name.
		isWithheld = len(shown) < len(s.limits.Tables)
	}
	if !isWithheld {
		return s.name
	} else if len(shown) == 0 {
		return s.id
	}
	return nameOfFiles(shown)
}

// fileNames is empty for a damaged row, which fails when it is opened.
func (s row) fileNames() (names []string) {
	c, _ := decode(s.wanted)
	for _, f := range c.Files {
		names = append(names, f.Name)
	}
	if s.kind == Path && c.Named != nil {
		for _, path := range c.Named.Paths {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}
