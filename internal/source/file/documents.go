package file

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/source"
	"assay/internal/source/document"
)

// isDocument goes by the name, and reads the start of a text file, which may be a table.
func isDocument(path string, info fs.FileInfo) bool {
	const headBytes = 8 << 10
	if !info.Mode().IsRegular() || !document.Is(path) {
		return false
	}
	if !strings.EqualFold(filepath.Ext(path), ".txt") {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false // the import says why
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, headBytes))
	return document.IsProse(head)
}

// isNote recognises a file that tells about its folder.
func isNote(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return slices.Contains([]string{"readme", "license", "licence", "source", "notice", "copying", "changelog"},
		strings.TrimSuffix(name, filepath.Ext(name)))
}

// setNotesAside leaves out the notes that nobody named, unless they lie among nothing but other documents.
func (w *walker) setNotesAside() {
	isLibrary := len(w.Files) == 0 && slices.ContainsFunc(w.documents, func(e entry) bool { return !isNote(e.Path) })
	w.documents = slices.DeleteFunc(w.documents, func(e entry) bool {
		isAside := e.Optional && isNote(e.Path) && !isLibrary
		if isAside {
			w.Skipped = append(w.Skipped, e.Path)
		}
		return isAside
	})
}

// describeDocuments names each by its path from the folder that holds them all, or as it was uploaded.
func describeDocuments(found []entry, stored map[string]Stored) (all []source.Document) {
	if len(found) == 0 {
		return nil
	}
	root, taken := listing{Files: found}.root(), map[string]bool{}
	for _, e := range found {
		d := source.Document{Name: shortName(root, e.Path), Path: e.Path, Version: fmt.Sprint(e.Size, " ", e.Modified)}
		if upload, ok := stored[e.Path]; ok {
			// An upload never changes, and its time differs from one server to the next.
			d.Name, d.Version = upload.Name, filepath.Base(e.Path)
			// A file of another format may have replaced it, and the name must tell the format.
			for extension := filepath.Ext(e.Path); !strings.EqualFold(filepath.Ext(d.Name), extension) || taken[d.Name]; {
				d.Name += extension
			}
		}
		all, taken[d.Name] = append(all, d), true
	}
	return all
}
