package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/query"
	"assay/internal/sqltree"
)

// copyFormat is part of each copy's name. Change it when the same rows would be stored differently.
const copyFormat = 1

// copyOf mounts the cached DuckDB file that holds the visible part of a table, and builds it if need be.
func (in *instance) copyOf(ctx context.Context, c *catalog.Catalog, m Mount) (_ Mount, err error) {
	visible := query.Statement{SQL: "FROM " + sqltree.QuoteName(m.Table)}
	if !in.access.IsRestricted() && m.Native != "" {
		copied := Mount{Table: m.Table, Database: m.Native, Relation: m.Relation}
		return copied, in.publishCopy(ctx, copied, visible)
	}
	if in.access.IsRestricted() {
		if visible, err = query.Visible(ctx, query.Scope{Catalog: c, Access: in.access}, m.Table); err != nil {
			return Mount{}, err
		}
	}
	folder, err := in.copiesFolder()
	if err != nil {
		return Mount{}, err
	}
	copied := Mount{Table: m.Table, Database: filepath.Join(folder, fingerprint(copyFormat, in.content, m.Table, visible)+".duckdb")}
	// Touching a copy finds it, and keeps it from the sweep.
	if os.Chtimes(copied.Database, time.Time{}, time.Now()) == nil {
		return copied, nil
	}
	sweep(folder)
	return copied, in.publishCopy(ctx, copied, visible)
}

func (in *instance) publishCopy(ctx context.Context, to Mount, rows query.Statement) error {
	if _, err := os.Stat(to.Database); err == nil {
		return nil
	}
	scratch, err := in.cache.scratchFolder()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	draft := filepath.Join(scratch, "copy.duckdb")
	if err := in.writeCopy(ctx, draft, to.relation(), rows); err != nil {
		return err
	}
	if err := in.data.checkStamps(); err != nil {
		return err
	}
	return publish(draft, to.Database)
}

// publish leaves a file that another process published first, so that a name never stands for two files.
func publish(draft, path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return os.Rename(draft, path)
}

// copiesFolder lies in one that is marked for each source that it draws on, by which forgetCopies finds it.
func (in *instance) copiesFolder() (string, error) {
	all := fingerprint(in.data.Source)
	for _, part := range access.Parts(in.data.Source) {
		if _, err := in.cache.folder("visible", all, "of-"+fingerprint(part)); err != nil {
			return "", err
		}
	}
	return in.cache.folder("visible", all, fingerprint(in.access.Key()))
}

// forgetCopies removes every copy that draws on a source, whichever process or access made it.
func (c cache) forgetCopies(source string) error {
	root, err := c.folder("visible")
	folders, _ := os.ReadDir(root)
	for _, folder := range folders {
		if _, absent := os.Stat(filepath.Join(root, folder.Name(), "of-"+fingerprint(source))); absent == nil {
			err = errors.Join(err, os.RemoveAll(filepath.Join(root, folder.Name())))
		}
	}
	return err
}

func (in *instance) writeCopy(ctx context.Context, path, table string, rows query.Statement) (err error) {
	name := "copy_" + rand.Text()
	// Neither end of the attachment is cancelled, so that the session is never left holding a draft.
	whole := context.WithoutCancel(ctx)
	if _, err := in.db.ExecContext(whole, fmt.Sprintf("ATTACH %s AS %s (%s)", sqltree.QuoteText(path), name, duck.NoLog)); err != nil {
		return err
	}
	defer func() {
		_, detachErr := in.db.ExecContext(whole, "DETACH "+name)
		err = errors.Join(err, detachErr)
	}()
	create := fmt.Sprintf("CREATE TABLE %s.main.%s AS %s", name, sqltree.QuoteName(table), rows.SQL)
	if _, err := in.db.ExecContext(ctx, create, rows.Args...); err != nil {
		return err
	}
	// Detaching would write the file too, but would not report a full disk.
	_, err = in.db.ExecContext(ctx, "CHECKPOINT "+name)
	return err
}
