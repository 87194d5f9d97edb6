package engine

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/duck"
	"assay/internal/problem"
	"assay/internal/sqltree"
)

// errDamaged stands for DuckDB's own error, which the guard's child cannot pass on.
var errDamaged = errors.New("a database file is damaged or gone")

// damage starts at the error's type, so that no quoted value can pass for it. The driver has no type for corruption.
var damage = regexp.MustCompile(`^(Data Corruption Error|IO Error: (Could not read enough bytes from file ".*` +
	`(\.duckdb|data_[0-9a-f]+)"|.*not a valid DuckDB database file|.*database does not exist))`)

// IsDamage reports whether an error comes from a DuckDB file that is cut off, overwritten or gone.
func IsDamage(err error) bool {
	failure, ok := errors.AsType[*duckdb.Error](err)
	return ok && damage.MatchString(failure.Msg) || errors.Is(err, errDamaged)
}

func damagedCopy() *problem.Error {
	return problem.New("The data could not be read.", "Assay's working copy of it was damaged, and is being built again.",
		"Try again.").See("docs/caches.md#damage")
}

// mend removes those of an instance's files that are damaged, so that their makers build them again.
func (e *Engine) mend(in *instance) {
	in.mended.Do(func() {
		var files []string
		for _, m := range in.data.Mounts {
			if files = append(files, m.Database, m.Native); m.Live != nil {
				files = append(files, m.Live.Sample)
			}
		}
		if folder, err := in.copiesFolder(); err == nil {
			copies, _ := os.ReadDir(folder)
			for _, copied := range copies {
				files = append(files, filepath.Join(folder, copied.Name()))
			}
		}
		slices.Sort(files)
		// Other callers wait for this, so it does not end with the first one's context.
		RemoveDamaged(context.Background(), slices.Compact(files))
		if e.onDamage != nil {
			e.onDamage()
		}
	})
}

// RemoveDamaged reads every value in some DuckDB files, which checks each block's checksum, and removes those that fail.
func RemoveDamaged(ctx context.Context, files []string) {
	for _, path := range files {
		if _, err := os.Stat(path); err != nil {
			continue
		}
		db, err := duck.Open(duck.Settings{"memory_limit": "256MB"})
		if err != nil {
			return
		}
		err = readWhole(ctx, db, path)
		if _ = db.Close(); IsDamage(err) {
			_ = os.Remove(path) // One that stays fails again, and is tried again.
		}
	}
}

func readWhole(ctx context.Context, db *sql.DB, path string) error {
	if _, err := db.ExecContext(ctx, "ATTACH "+sqltree.QuoteText(path)+" AS suspect (TYPE duckdb, READ_ONLY)"); err != nil {
		return err
	}
	var script string
	err := db.QueryRowContext(ctx, `SELECT coalesce(string_agg(format('SELECT max(hash(COLUMNS(*))) FROM suspect.main."{}"',
		replace(table_name, '"', '""')), ';'), 'SELECT 1') FROM duckdb_tables() WHERE database_name = 'suspect'`).Scan(&script)
	if err == nil {
		_, err = db.ExecContext(ctx, script)
	}
	return err
}
