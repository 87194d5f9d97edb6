package app

import (
	"context"

	"assay/internal/auth"
)

// Deleted counts what was removed of a member's.
type Deleted struct {
	Sources  int `json:"sources"`
	Monitors int `json:"monitors"`
}

// DeleteBelongings lets an admin delete what a deactivated member left and nobody else can reach.
func (s *Server) DeleteBelongings(ctx context.Context, caller auth.Caller, member string, shared bool) (d Deleted, err error) {
	if err := s.Accounts.RequireDeparted(ctx, caller, member); err != nil {
		return d, err
	}
	if d.Monitors, err = s.Monitors.DeleteLeftBy(ctx, caller.Organization, member); err != nil {
		return d, err
	}
	d.Sources, err = s.Sources.DeleteLeftBy(ctx, caller, member, shared)
	return d, err
}
