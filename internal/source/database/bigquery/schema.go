package bigquery

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	api "google.golang.org/api/bigquery/v2"

	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/source/database"
)

const (
	// Tables are described by the API, which bills nothing and tells keys, comments and sizes in one reply.
	// It takes 100 requests a second from one user, which bounds both of these.
	describedAtOnce = 12
	maxTables       = 2_000
	listedAtOnce    = 1_000
)

// inParallel gives what each item yields, in the items' order.
func inParallel[Item, Result any](ctx context.Context, items []Item,
	work func(context.Context, Item) ([]Result, error)) ([]Result, error) {
	results := make([][]Result, len(items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(describedAtOnce)
	for i, item := range items {
		group.Go(func() (err error) {
			results[i], err = work(ctx, item)
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(results...), err
}

// datasets are those of the address, or else all that the key may see.
func (e *engine) datasets(ctx context.Context) ([]string, error) {
	names := e.address.List(datasets)
	call := e.service.Datasets.List(e.address.Get(project)).MaxResults(listedAtOnce).Context(ctx)
	for more := len(names) == 0; more; {
		page, err := retried(ctx, call.Do)
		if err != nil {
			return nil, e.worded(err)
		}
		if len(page.Unreachable) > 0 {
			return nil, database.Down.Of(fmt.Errorf("the datasets in %v could not be listed", page.Unreachable))
		}
		for _, dataset := range page.Datasets {
			names = append(names, dataset.DatasetReference.DatasetId)
		}
		call, more = call.PageToken(page.NextPageToken), page.NextPageToken != ""
	}
	return slices.Compact(slices.Sorted(slices.Values(names))), nil
}

// unchosen reports whether an error only means that a dataset which the address does not name is closed to the key.
func (e *engine) unchosen(err error) bool {
	reason, _ := reasonOf(err)
	return !e.address.Has(datasets) && reason == "accessDenied"
}

func (e *engine) list(ctx context.Context, dataset string) (tables []*api.TableReference, err error) {
	call := e.service.Tables.List(e.address.Get(project), dataset).MaxResults(listedAtOnce).Context(ctx)
	for more := true; more && len(tables) <= maxTables; {
		page, err := retried(ctx, call.Do)
		if e.unchosen(err) {
			return nil, nil
		} else if err != nil {
			return nil, e.worded(err)
		}
		for _, t := range page.Tables {
			tables = append(tables, t.TableReference)
		}
		call, more = call.PageToken(page.NextPageToken), page.NextPageToken != ""
	}
	return tables, nil
}

func (e *engine) tables(ctx context.Context) ([]*api.TableReference, error) {
	names, err := e.datasets(ctx)
	if err != nil {
		return nil, err
	}
	tables, err := inParallel(ctx, names, e.list)
	if err == nil && len(tables) > maxTables {
		err = problem.New("The project has too many tables to read.", "Assay reads up to 2,000 tables of one BigQuery source.",
			"Name the datasets that you need in the address, or make a dataset of views.").OfKind(problem.TooLarge).See(docsPage)
	}
	return tables, err
}

func (e *engine) Schema(ctx context.Context) (*database.Schema, error) {
	names, err := e.tables(ctx)
	if err != nil {
		return nil, err
	}
	tables, err := inParallel(ctx, names, e.describe)
	if err != nil {
		return nil, err
	}
	return database.NewSchema(tables), nil
}

func (e *engine) describe(ctx context.Context, name *api.TableReference) ([]*database.Table, error) {
	found, err := retried(ctx, e.service.Tables.Get(name.ProjectId, name.DatasetId, name.TableId).Context(ctx).Do)
	if reason, _ := reasonOf(err); reason == "notFound" { // dropped since it was listed
		return nil, nil
	} else if err != nil {
		return nil, e.worded(err)
	}
	forms := map[string]database.Form{"VIEW": database.View, "MATERIALIZED_VIEW": database.View, "EXTERNAL": database.Foreign}
	t := &database.Table{Schema: name.DatasetId, Name: name.TableId, Path: []string{name.ProjectId, name.DatasetId, name.TableId},
		Form: cmp.Or(forms[found.Type], database.Stored), Comment: found.Description, Rows: -1, Unenforced: true}
	if t.Form == database.Stored {
		t.Rows = int64(found.NumRows)
	}
	if found.RequirePartitionFilter {
		t.Notes = append(t.Notes, "BigQuery reads this table only with a filter on its partitioning column.")
	}
	for _, f := range cmp.Or(found.Schema, &api.TableSchema{}).Fields {
		native := typeName(f)
		if f.Collation != "" {
			native += " collate"
		}
		t.Add(database.Column{Name: f.Name, Native: native, Reading: readings[typeName(f)], Nullable: f.Mode != "REQUIRED",
			Comment: f.Description})
	}
	addKeys(t, cmp.Or(found.TableConstraints, &api.TableConstraints{}))
	return []*database.Table{t}, nil
}

func addKeys(t *database.Table, declared *api.TableConstraints) {
	if declared.PrimaryKey != nil {
		t.Key = declared.PrimaryKey.Columns
	}
	for _, foreign := range declared.ForeignKeys {
		to := foreign.ReferencedTable
		if to == nil || to.ProjectId != t.Path[0] {
			continue
		}
		key := database.ForeignKey{Name: foreign.Name, ToSchema: to.DatasetId, ToTable: to.TableId}
		for _, pair := range foreign.ColumnReferences {
			key.Columns, key.ToColumns = append(key.Columns, pair.ReferencingColumn), append(key.ToColumns, pair.ReferencedColumn)
		}
		t.ForeignKeys = append(t.ForeignKeys, key)
	}
}

// Fingerprint runs a job for each dataset that has tables, since datasets may lie in different regions. Each bills 10 MB.
func (e *engine) Fingerprint(ctx context.Context) (string, error) {
	tables, err := e.tables(ctx)
	if err != nil {
		return "", err
	}
	tables = slices.CompactFunc(tables, func(a, b *api.TableReference) bool { return a.DatasetId == b.DatasetId })
	digests, err := inParallel(ctx, tables, func(ctx context.Context, t *api.TableReference) ([]string, error) {
		rows, err := database.Texts(ctx, e, query.Statement{SQL: "SELECT BIT_XOR(FARM_FINGERPRINT(ddl)) FROM " +
			query.QuoteName(query.BigQuery, t.ProjectId, t.DatasetId) + ".INFORMATION_SCHEMA.TABLES"})
		return slices.Concat(rows...), err
	})
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(strings.Join(digests, "/")))), err
}
