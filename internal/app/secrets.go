package app

import (
	"context"
	"slices"

	"assay/internal/modelchoice"
	"assay/internal/notify"
	"assay/internal/orderdesk/orders"
	"assay/internal/registry"
	"assay/internal/secret"
	"assay/internal/slack"
)

// sealed is every place in the store that holds a secret.
var sealed = slices.Concat(registry.Sealed, modelchoice.Sealed, notify.Sealed, orders.Sealed, slack.Sealed)

// RotateKey seals every stored secret under a new key: one that it puts first in the key file, or else the first
// that the settings give. The old ones still open.
func (s *Server) RotateKey(ctx context.Context) (secret.Resealed, error) {
	return s.reseal(ctx, secret.AddKey, nil)
}

// DropOldKeys seals under the first key whatever is left, and then keeps only that key in the key file.
func (s *Server) DropOldKeys(ctx context.Context) (secret.Resealed, error) {
	return s.reseal(ctx, nil, secret.DropOldKeys)
}

func (s *Server) reseal(ctx context.Context, before, after func(home string) error) (done secret.Resealed, _ error) {
	unlock, err := s.store.Lock(ctx, "secret-key")
	if err != nil {
		return done, err
	}
	defer unlock()
	edit := func(change func(home string) error) error {
		if change == nil || len(s.Serving.SecretKeys) > 0 {
			return nil
		}
		return change(s.home)
	}
	if err := edit(before); err != nil {
		return done, err
	}
	if done, err = s.Secrets.Reseal(ctx, s.store, sealed); err != nil {
		return done, err
	}
	return done, edit(after)
}
