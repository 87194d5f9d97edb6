package registry

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"assay/internal/auditlog"
	"assay/internal/problem"
	"assay/internal/source"
	"assay/internal/store"
)

const lakesPage = "docs/lakes.md#on-the-server"

// Binding gives an organization one tenant of a lake. Only the command line may make, list or end one.
type Binding struct {
	Organization, Source, Address, Tenant string
}

// Bindings lists those of every organization.
func (r *Registry) Bindings(ctx context.Context) ([]Binding, error) {
	return store.Rows(ctx, r.config.Store,
		func(b *Binding) []any { return []any{&b.Organization, &b.Source, &b.Address, &b.Tenant} },
		"SELECT organization, source, address, tenant FROM lake_bindings ORDER BY organization, source")
}

// requireUnbound goes by the tenant's id alone, since one lake has many addresses.
func (r *Registry) requireUnbound(ctx context.Context, organization, tenant string) error {
	all, err := r.Bindings(ctx)
	at := slices.IndexFunc(all, func(b Binding) bool { return b.Tenant == tenant && b.Organization != organization })
	if at < 0 {
		return err
	}
	return problem.New(fmt.Sprintf("The tenant %q was not bound.", tenant),
		fmt.Sprintf("It is bound to the organization %q, and both would see the same rows.", all[at].Organization),
		"Check the two ids. If that is meant, or this is another lake, run `assay lake bind` with --force.").
		OfKind(problem.Conflict).See(lakesPage)
}

func (r *Registry) bind(ctx context.Context, tx *sql.Tx, s row, named Named, read *source.Dataset) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO lake_bindings
		(organization, source, address, tenant, checked_at, newest_file_at, behind)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (organization, source)
		DO UPDATE SET checked_at = $5, newest_file_at = $6, behind = $7, problem = ''`,
		s.organization, s.id, named.Paths[0], named.Tenant, r.now(), newestFile(read), read.Behind)
	return err
}

// Unbind deletes the source of an organization's tenant, with its copies. The address is needed only if the
// organization has that tenant in several lakes.
func (r *Registry) Unbind(ctx context.Context, organization, tenant, address string) error {
	all, err := r.Bindings(ctx)
	if err == nil && address != "" {
		address, err = Absolute(address)
	}
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(b Binding) bool {
		return b.Organization != organization || b.Tenant != tenant || address != "" && b.Address != address
	})
	if len(all) != 1 {
		return problem.New("Nothing was unbound.",
			fmt.Sprintf("The organization %q has %d such bindings of the tenant %q.", organization, len(all), tenant),
			"Give the organization, the tenant and the address as `assay lake list` shows them.").OfKind(problem.Usage).See(lakesPage)
	}
	s, operator := row{organization: organization, id: all[0].Source, name: tenant}, auditlog.Actor{Organization: organization}
	if err := r.config.Store.Write(ctx, func(tx *sql.Tx) error { return r.remove(ctx, tx, operator, s) }); err != nil {
		return err
	}
	r.erase(ctx, organization, s.id)
	return r.unmirror(all[0])
}
