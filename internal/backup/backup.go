// Package backup writes all that a home keeps to one archive, and makes a home from one.
package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"assay/internal/blob"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/source/bucket"
	"assay/internal/store"
	"assay/internal/version"
)

const (
	docsPage     = "docs/backup.md"
	manifestName = "backup.json"
	// FilesFolder holds a home's stored files.
	FilesFolder = "files"
	// proofPurpose is what the manifest's proof is sealed for.
	proofPurpose = "backup"
)

// Manifest describes a backup.
type Manifest struct {
	Made    time.Time `json:"made"`
	Release string    `json:"release"`
	Format  int64     `json:"format"`
	Files   int       `json:"files"`
	// Proof opens only with the key that the stored secrets need. It is empty if the home has never had one.
	Proof string `json:"proof,omitempty"`
}

// Home is what is backed up or restored.
type Home struct {
	Path string
	// Keys are those of the environment. With none, the home's key file serves.
	Keys []string
	// Store is the database to back up, and Bucket holds its files unless the home does.
	Store  *store.Store
	Bucket *bucket.Bucket
}

// KeyFile is where the home keeps its key.
func (h Home) KeyFile() string { return filepath.Join(h.Path, secret.FileName) }

// Write saves the home as it stands at one moment, while a server may be using it. The archive appears whole or not at all.
func (h Home) Write(ctx context.Context, archive string, withKey bool, now time.Time) (m Manifest, err error) {
	if err := h.requireCurrent(); err != nil {
		return m, err
	}
	if _, err := os.Lstat(archive); err == nil {
		return m, notWritten(fmt.Sprintf("%s exists already.", archive), "Choose another name.")
	}
	scratch, err := os.MkdirTemp(h.Path, ".backup-")
	if err != nil {
		return m, systemSaid(err)
	}
	defer os.RemoveAll(scratch)
	m = Manifest{Made: now.UTC(), Release: version.String()}
	if err := h.gather(ctx, scratch, &m, withKey); err != nil {
		return m, systemSaid(err)
	}
	return m, systemSaid(publish(ctx, archive, scratch))
}

// gather fills a folder with all that the archive is to hold. Stored files never change, so links keep them from
// being deleted meanwhile. Those of the snapshot were there before it, or are there after it.
func (h Home) gather(ctx context.Context, into string, m *Manifest, withKey bool) (err error) {
	if err := h.link(ctx, into); err != nil {
		return err
	}
	if m.Format, err = h.Store.Snapshot(ctx, filepath.Join(into, store.FileName)); err != nil {
		return err
	} else if m.Format == 0 {
		return notWritten("Assay has never stored anything in this database.", "Check ASSAY_HOME and ASSAY_DATABASE_URL.")
	}
	if err := h.link(ctx, into); err != nil {
		return err
	}
	files, err := blob.InFolder(filepath.Join(into, FilesFolder)).List(ctx, "")
	if m.Files = len(files); err != nil {
		return err
	}
	if m.Proof, err = h.prove(); err != nil {
		return err
	}
	if withKey && len(h.Keys) > 0 {
		return notWritten("The key is in ASSAY_SECRET_KEY, and not in the home.", "Leave out --with-key, and keep that value safe.")
	} else if withKey && m.Proof != "" {
		if err := os.Link(h.KeyFile(), filepath.Join(into, secret.FileName)); err != nil {
			return err
		}
	}
	text, err := json.MarshalIndent(m, "", "  ")
	return errors.Join(err, os.WriteFile(filepath.Join(into, manifestName), text, 0o600))
}

func (h Home) link(ctx context.Context, into string) error {
	if h.Bucket != nil {
		return h.download(ctx, into)
	}
	stored := blob.InFolder(filepath.Join(h.Path, FilesFolder))
	files, err := stored.List(ctx, "")
	for _, f := range files {
		link := filepath.Join(into, FilesFolder, filepath.FromSlash(f.Key))
		if err := os.MkdirAll(filepath.Dir(link), 0o700); err != nil {
			return err
		}
		if err := os.Link(stored.Path(f.Key), link); err != nil && !errors.Is(err, fs.ErrExist) && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return err
}

func (h Home) prove() (string, error) {
	if _, err := os.Stat(h.KeyFile()); err != nil && len(h.Keys) == 0 {
		return "", nil
	}
	keeper, err := secret.New(h.Path, h.Keys)
	if err != nil {
		return "", err
	}
	return keeper.Seal("", proofPurpose, proofPurpose)
}

// publish zips a folder.
func publish(ctx context.Context, archive, folder string) error {
	draft, err := os.CreateTemp(filepath.Dir(archive), "."+filepath.Base(archive)+"-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	zipped := zip.NewWriter(draft)
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err = errors.Join(err, ctx.Err()); err != nil || entry.IsDir() {
			return err
		}
		return add(zipped, folder, name)
	})
	if err := errors.Join(err, zipped.Close(), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), archive)
}

func add(zipped *zip.Writer, folder, name string) error {
	file, err := os.Open(filepath.Join(folder, filepath.FromSlash(name)))
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	// A stored file's time tells how fresh its data is. Most are compressed already.
	header := &zip.FileHeader{Name: name, Modified: info.ModTime(), Method: zip.Store}
	if path.Dir(name) == "." {
		header.Method = zip.Deflate
	}
	entry, err := zipped.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}

func notWritten(cause, remedy string) *problem.Error {
	return problem.New("No backup was made.", cause, remedy).See(docsPage)
}

func systemSaid(err error) error {
	if _, worded := errors.AsType[*problem.Error](err); err == nil || worded || errors.Is(err, context.Canceled) {
		return err
	}
	return notWritten(fmt.Sprintf("The system said: %v.", err), "Check the free space and the permissions, there and in the home.")
}
