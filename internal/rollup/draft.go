package rollup

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"assay/internal/duck"
	"assay/internal/query"
	"assay/internal/sqltree"
)

// draft is a rollup being built, which no other process can see. It has a DuckDB of its own, on half of the cores.
type draft struct {
	db     *sql.DB
	folder string
}

func (s *Shelf) draft(ctx context.Context) (_ *draft, err error) {
	d := &draft{}
	if err := errors.Join(ctx.Err(), os.MkdirAll(s.source.Folder, 0o700)); err != nil {
		return nil, err
	}
	// Beside the shelves, one that a crash leaves is swept as they are.
	if d.folder, err = os.MkdirTemp(filepath.Dir(s.source.Folder), "draft-"); err != nil {
		return nil, err
	}
	if d.db, err = s.source.Open(ctx, filepath.Join(d.folder, "spill")); err != nil {
		return nil, errors.Join(err, os.RemoveAll(d.folder))
	}
	// Small row groups let a filter on the first key skip more. Small blocks keep a small file small.
	_, err = d.db.ExecContext(ctx, fmt.Sprintf("SET GLOBAL threads = %d; ATTACH %s AS %s (%s, %s)", max(runtime.GOMAXPROCS(0)/2, 1),
		sqltree.QuoteText(d.path()), draftName, duck.NoLog, "STORAGE_VERSION 'latest', ROW_GROUP_SIZE 32768, BLOCK_SIZE 65536"))
	if err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
}

// These names meet no table's, which are in snake case.
const (
	draftName = `"rollup:draft"`
	staged    = `"rollup:staged"`
)

func (d *draft) path() string { return filepath.Join(d.folder, "draft"+fileSuffix) }

func (d *draft) discard() {
	_ = d.db.Close()
	_ = os.RemoveAll(d.folder)
}

// fill writes the rollup's file and completes its record, unless its counts would not add up.
func (d *draft) fill(ctx context.Context, shape query.Shape, r *Record) (err error) {
	if err := d.db.QueryRowContext(ctx, "CREATE OR REPLACE TABLE "+staged+" AS "+shape.Cells()).Scan(&r.Rows); err != nil {
		return err
	}
	if err := d.db.QueryRowContext(ctx, shape.Overlaps(staged)).Scan(&r.Overlaps); r.Overlaps || err != nil {
		return err
	}
	var values, keys []string
	r.Columns = nil
	for _, t := range shape.Terms() {
		value, err := d.stored(ctx, t)
		if err != nil {
			return err
		}
		values, r.Columns = append(values, value), append(r.Columns, t.Name)
	}
	for _, k := range shape.Keys {
		keys = append(keys, k.Name)
	}
	order := ""
	if len(keys) > 0 {
		order = " ORDER BY " + strings.Join(keys, ", ")
	}
	_, err = d.db.ExecContext(ctx, fmt.Sprintf("CREATE OR REPLACE TABLE %[1]s.main.%[2]s AS SELECT %[3]s FROM %[4]s%[5]s; "+
		"CHECKPOINT %[1]s", draftName, relation, strings.Join(values, ", "), staged, order))
	if err == nil {
		_, err = d.db.ExecContext(ctx, "DETACH "+draftName)
	}
	info, statErr := os.Stat(d.path())
	if err = errors.Join(err, statErr); err == nil {
		r.Bytes = info.Size()
	}
	return err
}

// stored keeps a sum in 64 bits where it fits. That adds up several times faster, and to the same type.
func (d *draft) stored(ctx context.Context, t query.Term) (string, error) {
	if !strings.HasPrefix(t.SQL, "SUM(") {
		return t.Name, nil
	}
	var wide string
	if err := d.db.QueryRowContext(ctx, fmt.Sprintf("SELECT typeof(any_value(%s)) FROM %s", t.Name, staged)).Scan(&wide); err != nil {
		return "", err
	}
	narrow, fits := strings.NewReplacer("HUGEINT", "BIGINT", "DECIMAL(38,", "DECIMAL(18,").Replace(wide), false
	check := fmt.Sprintf("SELECT count(%[1]s) = count(TRY_CAST(%[1]s AS %[2]s)) FROM %[3]s", t.Name, narrow, staged)
	// There is no such type for more than 18 decimal places.
	if narrow == wide || d.db.QueryRowContext(ctx, check).Scan(&fits) != nil || !fits {
		return t.Name, nil //nolint:nilerr // the wide type serves
	}
	return fmt.Sprintf("CAST(%[1]s AS %[2]s) AS %[1]s", t.Name, narrow), nil
}

// publish renames the file and then its record, so that a record never names half a file.
func (d *draft) publish(file, record string, r Record) error {
	text, err := json.Marshal(r)
	if err == nil && r.Bytes > 0 {
		err = os.Rename(d.path(), file)
	}
	if err != nil {
		return err
	}
	draft := filepath.Join(d.folder, "record")
	if err := os.WriteFile(draft, text, 0o600); err != nil {
		return err
	}
	return os.Rename(draft, record)
}
