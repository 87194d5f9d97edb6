package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"assay/internal/blob"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/store"
)

// Key says where a restore gets the key for stored secrets, if neither the archive nor the environment has it.
type Key struct {
	// File is the text of the old home's key file.
	File []byte
	// IsLost restores without it. Each secret must then be entered again.
	IsLost bool
}

// Restore fills a home that holds nothing. All is unpacked and checked first, and the database goes in last, so a
// restore that fails or is cut off leaves no install, and can be run again.
func (h Home) Restore(ctx context.Context, archive string, key Key) (m Manifest, err error) {
	database := filepath.Join(h.Path, store.FileName)
	if _, err := os.Lstat(database); err == nil {
		return m, notRestored(fmt.Sprintf("The home %s is in use already.", h.Path), "Name a new home, or move this one aside.")
	}
	zipped, err := zip.OpenReader(archive)
	if err != nil {
		return m, damaged(err)
	}
	defer zipped.Close()
	text, err := fs.ReadFile(zipped, manifestName)
	if err = errors.Join(err, json.Unmarshal(text, &m)); err != nil {
		return m, damaged(err)
	}
	if m.Format > store.Version {
		return m, notRestored(fmt.Sprintf("The backup is from release %s, which is newer than this one.", m.Release), "Upgrade Assay.")
	}
	if key.File == nil {
		key.File, _ = fs.ReadFile(zipped, secret.FileName)
	}
	if err := h.checkKey(m, key); err != nil {
		return m, err
	}
	scratch := filepath.Join(h.Path, ".restoring")
	defer os.RemoveAll(scratch)
	if err := unpack(ctx, &zipped.Reader, scratch, m); err != nil {
		return m, err
	}
	if key.File != nil {
		err = blob.InFolder(h.Path).Copy(ctx, secret.FileName, strings.NewReader(string(key.File)))
	}
	// With no database, whatever lies here is from a restore that was cut off.
	if files := filepath.Join(h.Path, FilesFolder); err == nil && m.Files > 0 {
		if _, absent := os.Stat(files); absent == nil {
			err = os.Rename(files, fmt.Sprint(files, ".before-restore-", os.Getpid()))
		}
		err = errors.Join(err, os.Rename(filepath.Join(scratch, FilesFolder), files))
	}
	if err == nil {
		err = os.Rename(filepath.Join(scratch, store.FileName), database)
	}
	return m, err
}

func (h Home) checkKey(m Manifest, key Key) error {
	keys := h.Keys
	if len(keys) == 0 {
		keys = strings.Fields(string(key.File))
	}
	if m.Proof == "" || key.IsLost {
		return nil
	}
	const remedy = "Give the old home's secret.key with --key-file, or set ASSAY_SECRET_KEY as it was. If the key is lost, pass " +
		"--without-key, and enter each password again."
	if len(keys) == 0 {
		return notRestored("The backup's stored secrets need their key, and it holds none.", remedy)
	}
	keeper, err := secret.New(h.Path, keys)
	if err == nil {
		_, err = keeper.Open("", proofPurpose, m.Proof)
	}
	if err != nil {
		return notRestored("The key is not the one that the backup's secrets were encrypted with.", remedy)
	}
	return nil
}

// unpack relies on the archive's checksums, and on the blob store to refuse a name that leads out of its folder.
func unpack(ctx context.Context, zipped *zip.Reader, into string, m Manifest) error {
	if err := os.RemoveAll(into); err != nil {
		return err
	}
	folder, files := blob.InFolder(into), 0
	for _, f := range zipped.File {
		content, err := f.Open()
		if err == nil {
			err = errors.Join(ctx.Err(), folder.Copy(ctx, f.Name, content), content.Close())
		}
		if _, worded := errors.AsType[*problem.Error](err); worded || ctx.Err() != nil {
			return err
		} else if err != nil {
			return damaged(err)
		}
		if err := os.Chtimes(folder.Path(f.Name), f.Modified, f.Modified); err != nil {
			return err
		}
		if strings.HasPrefix(f.Name, FilesFolder+"/") {
			files++
		}
	}
	if files != m.Files {
		return damaged(fmt.Errorf("it holds %d files of %d", files, m.Files))
	}
	return store.Examine(ctx, folder.Path(store.FileName))
}

func notRestored(cause, remedy string) *problem.Error {
	return problem.New("Nothing was restored.", cause, remedy).See(docsPage + "#restoring")
}

func damaged(err error) error {
	return notRestored(fmt.Sprintf("The file is missing, damaged or no backup: %v.", err), "Name a file that `assay backup` wrote.")
}
