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
	"time"
)

// listing is one tenant's files. It holds only plain values, so that it can be digested into a key.
type listing struct {
	// Name is the lake as the user knows it, and Root starts the path of each file.
	Name, Root, Tenant string
	Tables             []tableFiles
	// Notes name the folders that were left out.
	Notes []string
	// Unfinished says what shows that a sync is under way, if anything does. Marked is set when the
	// newest file is vouched for by a _SUCCESS file.
	Unfinished string
	Marked     bool
}

func (l *listing) newest() time.Time {
	var newest int64
	for _, t := range l.Tables {
		newest = max(newest, t.newest())
	}
	return time.Unix(0, newest)
}

func (l *listing) bytes() (total int64) {
	for _, t := range l.Tables {
		total += t.bytes()
	}
	return total
}

type tableFiles struct {
	Folder string
	Files  []file
}

type file struct {
	Path string
	// Modified is in Unix nanoseconds.
	Size, Modified int64
	// Key and Tag name an object in a bucket, and Local is where it lies once it is mirrored.
	Key, Tag, Local string
}

func (t tableFiles) bytes() (total int64) {
	for _, f := range t.Files {
		total += f.Size
	}
	return total
}

func (t tableFiles) newest() (modified int64) {
	for _, f := range t.Files {
		modified = max(modified, f.Modified)
	}
	return modified
}

func (t tableFiles) name() string { return filepath.Base(t.Folder) }

func (t tableFiles) isGold() bool { return filepath.Base(filepath.Dir(t.Folder)) == Gold }

const layout = "Lay the files out as gold/<table>/connection_id=<tenant>/*.parquet."

func list(dir, tenant string) (listing, error) {
	root, err := resolve(dir)
	if err != nil {
		return listing{}, unlistable(dir, err)
	}
	walk := &lister{root: root, tenant: tenant, folders: map[string][]file{}}
	if err := filepath.WalkDir(root, walk.visit); err != nil {
		return listing{}, err
	}
	return walk.finish(dir)
}

func (l *lister) finish(name string) (listing, error) {
	if len(l.folders) == 0 {
		return listing{}, unreadable(name, fmt.Sprintf("It holds no Parquet file for the tenant %q.", l.tenant),
			"Check that --tenant is spelled as after connection_id= in the folder names, and that the tenant has been synced.")
	}
	found := listing{Name: name, Root: l.root, Tenant: l.tenant}
	for _, folder := range slices.Sorted(maps.Keys(l.folders)) {
		slices.SortFunc(l.folders[folder], func(a, b file) int { return strings.Compare(a.Path, b.Path) })
		found.Tables = append(found.Tables, tableFiles{folder, l.folders[folder]})
	}
	found.keepGold()
	found.readMarkers(l.markers)
	return found, found.checkLayout()
}

// lister gathers a tenant's files by the folder of their table, and enters no other tenant's folder.
type lister struct {
	root, tenant string
	folders      map[string][]file
	markers      []file
}

func (l *lister) visit(path string, entry fs.DirEntry, err error) error {
	if err != nil {
		return unlistable(l.root, err)
	}
	parts := components(path)
	if entry.Type().IsRegular() {
		parts = parts[:len(parts)-1]
	}
	if path != l.root && isHidden(entry.Name()) && entry.Name() != successMarker || slices.ContainsFunc(parts, l.isForeign) {
		return skip(entry)
	}
	isWanted := (isParquet(path) || entry.Name() == successMarker) && slices.ContainsFunc(parts, isTenantPartition)
	if entry.IsDir() || !isWanted && entry.Type() != fs.ModeSymlink {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return unlistable(l.root, err)
	case info.IsDir():
		return unreadable(l.root, fmt.Sprintf("%q is a link to a folder, whose path may not name the tenant that its files do.", path),
			"Put the folder itself in the lake, or name a folder of the lake that holds no link.")
	}
	l.add(file{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano()})
	return nil
}

// add takes a file if it is the tenant's data, or the marker of a finished sync.
func (l *lister) add(f file) {
	folders, name := components(filepath.Dir(f.Path)), filepath.Base(f.Path)
	inside := folders[min(len(components(l.root)), len(folders)):]
	switch {
	case !slices.ContainsFunc(folders, isTenantPartition) || slices.ContainsFunc(folders, l.isForeign) || slices.ContainsFunc(inside, isHidden):
	case name == successMarker:
		l.markers = append(l.markers, f)
	case isParquet(name) && !isHidden(name):
		folder := tableFolder(folders)
		l.folders[folder] = append(l.folders[folder], f)
	}
}

// isHidden tells the names under which writers keep unfinished files and their own records.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func isParquet(name string) bool { return strings.EqualFold(filepath.Ext(name), ".parquet") }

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
			return unreadable(l.Name, fmt.Sprintf("The folders %q and %q would be the same table.", l.relative(other), l.relative(t.Folder)),
				"Name the folder that holds just one of them.")
		}
		folders[name] = t.Folder
		for _, f := range t.Files {
			if !t.isGold() && slices.ContainsFunc(t.foldersAbove(f), func(name string) bool { return !isPartition(name) }) {
				return unreadable(l.Name, fmt.Sprintf("It is not clear which table %q belongs to.", l.relative(f.Path)), layout)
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
