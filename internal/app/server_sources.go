package app

import (
	"context"
	"time"

	"assay/internal/auth"
	"assay/internal/policy"
	"assay/internal/registry"
	"assay/internal/workspace"
)

type sourceParts struct {
	Sources    *registry.Registry
	Workspaces workspace.Opener
	Policies   *policy.Service
}

func (s *Server) wireSources(context.Context) error {
	settings := s.settings
	settings.Warm, settings.Wait = true, nil
	pool := workspace.NewPool(s.poolConfig(settings))
	s.onStop(func(context.Context) { s.closePool(pool) })
	s.Sources = registry.New(registry.Config{Home: s.home, Store: s.store, Pool: pool, Jobs: s.Jobs, Log: s.log, Now: s.now,
		Demo: workspace.Demo{CacheDir: s.cacheDir("demo")}, Models: s.modelsOf, Roster: s.Accounts.Roster,
		Files: s.Files, Lakes: s.lakes(settings), Databases: databaseKinds, Secrets: s.Secrets, Egress: s.Egress,
		UploadQuota: s.Serving.UploadQuota})
	s.Workspaces, s.Policies = s.Sources, &policy.Service{Store: s.store, Sources: s.Sources, Now: s.now}
	s.Jobs.Every("tidy uploads", 24*time.Hour, s.Sources.Tidy)
	return nil
}

// AdoptSources makes what the settings name a source of the first organization, shared with everyone. A
// catalog file replaces that source's edits.
func (s *Server) AdoptSources(ctx context.Context) error {
	named := s.settings
	if !named.HasSources() {
		return nil
	}
	owner, err := s.Accounts.CommandLine(ctx)
	if err != nil {
		return err
	}
	id, err := s.adopt(ctx, owner)
	if err != nil || named.CatalogFile == "" {
		return err
	}
	edits, err := (&catalogFile{path: named.CatalogFile}).read()
	if err != nil {
		return err
	}
	unlock, err := s.store.Lock(ctx, "adopt-catalog") // Servers that start together would find each other's version.
	if err != nil {
		return err
	}
	defer unlock()
	current, err := s.Sources.CatalogText(ctx, owner, id)
	if err == nil {
		_, err = s.Sources.SetCatalogText(ctx, owner, id, registry.CatalogText{Version: current.Version, YAML: string(edits)})
	}
	return err
}

// adopt makes each database a source, and all else one more. It returns the last one's id.
func (s *Server) adopt(ctx context.Context, owner auth.Caller) (id string, err error) {
	named := s.settings
	databases, err := named.databases()
	if err != nil {
		return "", err
	}
	hasOthers := named.Demo || len(named.paths()) > 0
	if named.CatalogFile != "" && (len(databases) > 1 || len(databases) == 1 && hasOthers) {
		return "", misuse("--catalog does not apply here.", "A server makes each database a source of its own, and the file fits only one.",
			"Name one source, or edit each one's catalog on its page.")
	}
	for _, d := range databases {
		if id, err = s.Sources.AdoptDatabase(ctx, owner, d, named.Progress); err != nil {
			return "", err
		}
	}
	if hasOthers {
		return s.Sources.Adopt(ctx, owner, named.named(), named.Progress)
	}
	return id, nil
}
