package app

import (
	"context"
	"fmt"
	"slices"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/registry"
)

// BindLake gives an organization one tenant of a lake, and returns the source's id. It is for the command line alone.
func (s *Server) BindLake(ctx context.Context, organization, address, tenant string, force bool) (string, error) {
	operator, err := s.Accounts.CommandLine(ctx)
	if err != nil {
		return "", err
	}
	all, err := s.Accounts.Organizations(ctx)
	switch {
	case err != nil:
		return "", err
	case !slices.ContainsFunc(all, func(o auth.Organization) bool { return o.ID == organization }):
		return "", misuse("The tenant was not bound.", fmt.Sprintf("There is no organization %q.", organization),
			"Give an id that `assay organization list` shows.")
	case tenant == "":
		return "", misuse("Nothing was bound.", "The tenant's id is empty.", "Pass --tenant with the id that follows connection_id=.")
	}
	operator.Organization = organization
	named := registry.Named{Paths: []string{address}, Tenant: tenant, Force: force}
	id, err := s.Sources.Adopt(ctx, operator, named, s.settings.Progress)
	if err != nil {
		return "", err
	}
	return id, s.Record(ctx, auditlog.Actor{Organization: organization},
		auditlog.Event{Action: auditlog.TenantBound, Target: id, Subject: tenant})
}
