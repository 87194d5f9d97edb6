package file

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/problem"
	"assay/internal/source/file/importer"
	"assay/internal/source/grid"
)

// MaxFiles is the most data files that one source may have.
const MaxFiles = 5000

// listing is what lies under the paths that the user gave. Making it reads only the start of text files.
type listing struct {
	Files []entry
	// Skipped holds the paths of hidden, lock and other files that are not data.
	Skipped []string
}

type entry struct {
	importer.Stamp
	// Optional is set for a file in a folder, such as notes.txt, that nobody named and whose name does not say that it is data.
	Optional bool
}

type walker struct {
	listing
	documents []entry
	// seen holds real paths, so that links lead to no file twice and around no loop.
	seen map[string]bool
}

func list(paths []string) (_ listing, documents []entry, _ error) {
	w := walker{seen: map[string]bool{}}
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err == nil {
			err = w.visit(absolute, true)
		}
		if err != nil {
			return listing{}, nil, err
		}
	}
	w.setNotesAside()
	return w.listing, w.documents, nil
}

func (w *walker) visit(path string, named bool) error {
	name := strings.ToLower(filepath.Base(path))
	info, err := os.Stat(path)
	isData, mayBeData := importer.IsDataName(name), err == nil && mayHoldData(name, info)
	isProse := err == nil && isDocument(path, info)
	switch {
	case !named && (isAside(name) || !isData && !mayBeData && !isProse):
		w.Skipped = append(w.Skipped, path)
		return nil
	case err != nil:
		return unreachable(path, err)
	case !info.IsDir() && !info.Mode().IsRegular():
		return grid.Unreadable(path, "It is a pipe or a device, and not a file.", "Save the data to a file first.")
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return unreachable(path, err)
	}
	if w.seen[target] {
		return nil
	}
	w.seen[target] = true
	if info.IsDir() {
		return w.visitFolder(path)
	}
	if isProse {
		w.documents = append(w.documents, entry{importer.StampOf(path, info), !named})
		return nil
	}
	if w.Files = append(w.Files, entry{importer.StampOf(path, info), !named && !isData}); len(w.Files) > MaxFiles {
		return problem.New("There are too many files to read.", fmt.Sprintf("One source can have up to %d data files.", MaxFiles),
			"Name a smaller folder, or join the files first.").See(docsPage)
	}
	return nil
}

func (w *walker) visitFolder(path string) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		return unreachable(path, err)
	}
	for _, entry := range entries {
		// SQLite makes these while it reads, and they must not look like a change to the folder.
		if name := entry.Name(); strings.HasSuffix(name, "-wal") || strings.HasSuffix(name, "-shm") {
			continue
		}
		if err := w.visit(filepath.Join(path, entry.Name()), false); err != nil {
			return err
		}
	}
	return nil
}

// isAside recognises what systems and programs leave in a folder.
func isAside(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		slices.Contains([]string{"thumbs.db", "__macosx", "_delta_log", "_metadata", "_common_metadata"}, name)
}

func mayHoldData(name string, info fs.FileInfo) bool {
	return info.IsDir() ||
		info.Mode().IsRegular() && info.Size() > 0 && !isNote(name) && slices.Contains([]string{"", ".txt", ".dat"}, filepath.Ext(name))
}

func unreachable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return grid.Unreadable(path, "There is no such file or folder.", "Check the path and its spelling.").Because(err)
	}
	return grid.Unreadable(path, fmt.Sprintf("The system said: %v.", err), "Check that you may read it.").Because(err)
}

// root returns the deepest folder that holds every file.
func (l listing) root() string {
	root := filepath.Dir(l.Files[0].Path)
	for _, file := range l.Files {
		for !isUnder(root, file.Path) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	return root
}

func isUnder(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// shortName returns a path as it is shown: from the root, with slashes.
func shortName(root, path string) string {
	if !isUnder(root, path) {
		return filepath.Base(path)
	}
	relative, _ := filepath.Rel(root, path)
	return filepath.ToSlash(relative)
}

// maySkip reports whether an import failed only because a file that nobody named is not data.
func (f entry) maySkip(err error) bool {
	return f.Optional && errors.Is(err, importer.ErrUnknownFormat)
}
