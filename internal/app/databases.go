package app

import (
	"slices"

	"assay/internal/source/database"
	"assay/internal/source/database/bigquery"
	"assay/internal/source/database/mysql"
	"assay/internal/source/database/postgres"
	"assay/internal/source/database/snowflake"
	"assay/internal/source/database/sqlserver"
	"assay/internal/source/database/trino"
	"assay/internal/source/remote"
	"assay/internal/workspace"
)

// databaseKinds are the sorts of database that the program reads.
var databaseKinds = database.Kinds{postgres.Kind, mysql.Kind, sqlserver.Kind, bigquery.Kind, snowflake.Kind, trino.Kind}

// databases returns those that the settings name. Past here a URL, which may hold a password, is not used again.
func (s Settings) databases() (all []workspace.Database, _ error) {
	keep, err := s.keep()
	if err != nil {
		return nil, err
	}
	for _, text := range s.Sources {
		if !databaseKinds.Recognises(text) {
			continue
		}
		address, tables, err := remote.Parse(databaseKinds, text)
		if err != nil {
			return nil, err
		}
		all = append(all, workspace.Database{Address: address, Keep: keep,
			Choice: remote.Choice{Tables: append(tables, s.Tables...), Tenant: s.Tenant}})
	}
	if len(all) == 0 && len(s.Tables) > 0 {
		return nil, misuse("--tables does not apply here.", "No source is a database.", "Leave out --tables and ASSAY_TABLES.")
	}
	if len(all) == 0 && keep != nil {
		return nil, misuse("--keep-copy does not apply here.", "No source is a database.", "Leave out --keep-copy and ASSAY_KEEP_COPY.")
	}
	return all, nil
}

func (s Settings) keep() (*remote.Keep, error) {
	switch {
	case s.KeepCopy > 0:
		keep := &remote.Keep{EveryMinutes: int(s.KeepCopy.Minutes()), Incremental: s.Incremental}
		return keep, keep.Check()
	case len(s.Incremental) > 0:
		return nil, misuse("--incremental does not apply here.", "No local copy is kept.", "Pass --keep-copy too.")
	}
	return nil, nil
}

// paths are the sources that are not databases.
func (s Settings) paths() []string {
	return slices.DeleteFunc(slices.Clone(s.Sources), databaseKinds.Recognises)
}
