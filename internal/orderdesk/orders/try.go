package orders

import (
	"context"

	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/orderdesk/check"
	"assay/internal/orderdesk/po"
)

// Try runs a check on an order that is not stored. Without a source, it takes the caller's only distributor.
func (s *Service) Try(ctx context.Context, caller auth.Caller, source, name string, order po.Order) (answer.Answer, error) {
	settings, _, err := s.settings(ctx, caller.Organization)
	if err != nil {
		return answer.Answer{}, err
	}
	d, err := s.destination(ctx, caller, source)
	if err != nil {
		return answer.Answer{}, err
	}
	defer d.Release()
	erp, err := s.erpOf(ctx, caller, d.Sources[0])
	if err != nil {
		return answer.Answer{}, err
	}
	d.Runner.Tools = check.Review{Order: order, Tolerances: settings.Tolerances, ERP: erp}.Tools()
	return s.answer(ctx, d.Runner, name), nil
}
