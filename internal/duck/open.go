// Package duck opens DuckDB with the settings that every part of Assay needs.
package duck

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"

	"github.com/duckdb/duckdb-go/v2"
)

// Settings are DuckDB options by name, such as "memory_limit".
type Settings map[string]string

var safeSettings = Settings{
	"autoinstall_known_extensions": "false",
	"autoload_known_extensions":    "false",
	"allow_community_extensions":   "false",
	"allow_persistent_secrets":     "false",
	// Each instance would otherwise keep 8 idle threads for network reads that never happen.
	"async_threads": "0",
	// The default is ".tmp" in the working folder. Pass a folder of your own to allow spilling.
	"temp_directory": "",
}

// Open starts a private in-memory instance that downloads and loads no extension and counts days in
// UTC. Settings add to those or override them. ATTACH files to it: a path opened directly is shared
// with every other opener in the process, even after the file has been replaced.
func Open(settings Settings) (*sql.DB, error) {
	options := url.Values{}
	for _, group := range []Settings{safeSettings, settings} {
		for name, value := range group {
			options.Set(name, value)
		}
	}
	connector, err := duckdb.NewConnector("?"+options.Encode(), nil)
	if err != nil {
		return nil, fmt.Errorf("open DuckDB: %w", err)
	}
	db := sql.OpenDB(connector)
	// These two follow the machine's locale by default, and cannot be given as options.
	if _, err := db.Exec("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'"); err != nil {
		return nil, errors.Join(fmt.Errorf("set up DuckDB: %w", err), db.Close())
	}
	return db, nil
}

// KeepFooters has an instance read each Parquet file's footer once, and not for every statement.
func KeepFooters(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "SET GLOBAL parquet_metadata_cache = true")
	return err
}

// Lock ends the instance's access to files that are not yet attached, and freezes its settings.
func Lock(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "SET enable_external_access = false; SET lock_configuration = true")
	return err
}
