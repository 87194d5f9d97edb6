package sources

import (
	"context"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/auth"
	"assay/internal/registry"
)

// databaseBytes has room for an address with its certificates, and for 20,000 tables.
const databaseBytes = 4 << 20

type databaseKinds struct {
	Kinds []registry.DatabaseKind `json:"kinds" nullable:"false"`
}

type databaseTest struct {
	Connection *registry.Connection `json:"connection,omitempty" doc:"Left out, a source's own is tested."`
}

type syncRequest struct {
	route.ByID
	Whole bool `query:"whole" doc:"For a local copy: read every row again."`
}

func mountDatabases(r *route.Router, sources *registry.Registry) {
	route.Add(r, route.Op{ID: "list-database-kinds", Method: http.MethodGet, Path: "/databases/kinds", Role: auth.Admin,
		Summary: "List the kinds of database, with the fields of each"},
		func(_ context.Context, caller auth.Caller, _ *struct{}) (*route.Body[databaseKinds], error) {
			return route.Reply(databaseKinds{sources.DatabaseKinds(caller)}, nil)
		})
	route.Add(r, route.Op{ID: "test-database", Method: http.MethodPost, Path: "/databases/test", Role: auth.Admin,
		MaxBytes: databaseBytes, Summary: "Try a connection, and list its tables"},
		func(ctx context.Context, caller auth.Caller, in *route.Body[databaseTest]) (*route.Body[registry.Trial], error) {
			return route.Reply(sources.TestDatabase(ctx, caller, "", in.Body.Connection))
		})
	route.Add(r, route.Op{ID: "add-database", Method: http.MethodPost, Path: "/sources/database", Role: auth.Admin,
		Status: http.StatusAccepted, MaxBytes: databaseBytes, Summary: "Add a database as a source, and start to read it"},
		func(ctx context.Context, caller auth.Caller, in *route.Body[registry.NewDatabase]) (*detail, error) {
			return route.Reply(sources.AddDatabase(ctx, caller, in.Body))
		})
	send(r, route.Op{ID: "set-database", Method: http.MethodPut, Path: "/sources/{id}/database", Role: auth.Admin,
		Status: http.StatusAccepted, MaxBytes: databaseBytes, Summary: "Set a database's connection, tables and local copy"},
		sources.SetDatabase)
	send(r, route.Op{ID: "test-source-database", Method: http.MethodPost, Path: "/sources/{id}/database/test", Role: auth.Admin,
		MaxBytes: databaseBytes, Summary: "Try a source's connection or an edit of it, and list its tables"},
		func(ctx context.Context, caller auth.Caller, id string, in databaseTest) (registry.Trial, error) {
			return sources.TestDatabase(ctx, caller, id, in.Connection)
		})
	route.Add(r, route.Op{ID: "sync-source", Method: http.MethodPost, Path: "/sources/{id}/sync", Role: auth.Member,
		Summary: "Read a lake's new files and reply when they answer, or start to read a database again"},
		func(ctx context.Context, caller auth.Caller, in *syncRequest) (*detail, error) {
			return route.Reply(sources.Sync(ctx, caller, in.ID, in.Whole))
		})
}
