package lake

import (
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/problem"
)

// listing is one tenant's files. It holds only plain values, so that it can be digested into a key.
type listing struct {
	Root, Tenant string
	Tables       []tableFiles
	// Notes name the folders that were left out.
	Notes []string
}

type tableFiles struct {
	Folder string
	Files  []file
}

type file struct {
	Path string
	// Modified is in Unix nanoseconds.
	Size, Modified int64
}

func (t tableFiles) name() string { return filepath.Base(t.Folder) }

func (t tableFiles) isGold() bool { return filepath.Base(filepath.Dir(t.Folder)) == Gold }

const layout = "Lay the files out as gold/<table>/connection_id=<tenant>/*.parquet."

func list(dir, tenant string) (listing, error) {
	if tenant == "" {
		return listing{}, problem.New(fmt.Sprintf("%q is a lake, and no tenant was named.", dir),
			"Its connection_id= folders hold the data of several tenants, which must not be mixed.",
			"Pass --tenant with the id that follows connection_id=.").OfKind(problem.Usage).See(manual)
	}
	root, err := resolve(dir)
	if err != nil {
		return listing{}, unlistable(dir, err)
	}
	walk := &lister{root: root, tenant: tenant, folders: map[string][]file{}}
	if err := filepath.WalkDir(root, walk.visit); err != nil {
		return listing{}, err
	}
	if len(walk.folders) == 0 {
		return listing{}, unreadable(dir, fmt.Sprintf("It holds no Parquet file for the tenant %q.", tenant),
			"Check that --tenant is spelled as after connection_id= in the folder names, and that the tenant has been synced.")
	}
	found := listing{Root: root, Tenant: tenant}
	for _, folder := range slices.Sorted(maps.Keys(walk.folders)) {
		found.Tables = append(found.Tables, tableFiles{folder, walk.folders[folder]})
	}
	found.keepGold()
	return found, found.checkLayout()
}

// lister gathers a tenant's files by the folder of their table, and enters no other tenant's folder.
type lister struct {
	root, tenant string
	folders      map[string][]file
}

func (l *lister) visit(path string, entry fs.DirEntry, err error) error {
	if err != nil {
		return unlistable(l.root, err)
	}
	parts := components(path)
	if entry.Type().IsRegular() {
		parts = parts[:len(parts)-1]
	}
	// Writers keep unfinished files and their own records under names that start with a dot or an underscore.
	if path != l.root && strings.ContainsAny(entry.Name()[:1], "._") || slices.ContainsFunc(parts, l.isForeign) {
		return skip(entry)
	}
	isData := strings.EqualFold(filepath.Ext(path), ".parquet") && slices.ContainsFunc(parts, isTenantPartition)
	if entry.IsDir() || !isData && entry.Type() != fs.ModeSymlink {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return unlistable(l.root, err)
	case info.IsDir():
		return unreadable(l.root, fmt.Sprintf("%q is a link to a folder, whose path may not name the tenant that its files do.", path),
			"Put the folder itself in the lake, or name a folder of the lake that holds no link.")
	case isData:
		folder := tableFolder(parts)
		l.folders[folder] = append(l.folders[folder], file{path, info.Size(), info.ModTime().UnixNano()})
	}
	return nil
}

func isPartition(name string) bool { return strings.Index(name, "=") > 0 }

func isTenantPartition(name string) bool {
	key, _, found := strings.Cut(name, "=")
	return found && strings.EqualFold(key, TenantColumn)
}

// isForeign reports whether a name is another tenant's partition. Writers escape ids as in a URL.
func (l *lister) isForeign(name string) bool {
	_, id, _ := strings.Cut(name, "=")
	if unescaped, err := url.PathUnescape(id); err == nil {
		id = unescaped
	}
	return isTenantPartition(name) && id != l.tenant
}

// tableFolder is the folder above the run of partitions that includes the tenant's.
func tableFolder(parts []string) string {
	end := slices.IndexFunc(parts, isTenantPartition)
	for end > 0 && isPartition(parts[end-1]) {
		end--
	}
	return strings.Join(parts[:end], string(os.PathSeparator))
}

// keepGold leaves out the rawer layers of a lake, which hold the same rows again.
func (l *listing) keepGold() {
	if !slices.ContainsFunc(l.Tables, tableFiles.isGold) {
		return
	}
	l.Tables = slices.DeleteFunc(l.Tables, func(t tableFiles) bool {
		if !t.isGold() {
			l.Notes = append(l.Notes, fmt.Sprintf("The folder %q was left out: only the tables under %s are read.", l.relative(t.Folder), Gold))
		}
		return !t.isGold()
	})
}

// checkLayout refuses the layouts in which it is not certain which table a file belongs to.
func (l *listing) checkLayout() error {
	folders := map[string]string{}
	for _, t := range l.Tables {
		name := strings.ToLower(t.name())
		if other, taken := folders[name]; taken {
			return unreadable(l.Root, fmt.Sprintf("The folders %q and %q would be the same table.", l.relative(other), l.relative(t.Folder)),
				"Name the folder that holds just one of them.")
		}
		folders[name] = t.Folder
		for _, f := range t.Files {
			if !t.isGold() && slices.ContainsFunc(t.foldersAbove(f), func(name string) bool { return !isPartition(name) }) {
				return unreadable(l.Root, fmt.Sprintf("It is not clear which table %q belongs to.", l.relative(f.Path)), layout)
			}
		}
	}
	return nil
}

// foldersAbove returns the names between a table's folder and one of its files.
func (t tableFiles) foldersAbove(f file) []string {
	return components(filepath.Dir(f.Path))[len(components(t.Folder)):]
}

// relative shortens a path inside the lake, for messages.
func (l *listing) relative(path string) string {
	return strings.TrimPrefix(path, l.Root+string(os.PathSeparator))
}
