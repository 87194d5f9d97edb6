package cli

import (
	"context"
	"errors"

	"assay/internal/mcp"
)

type mcpCommand struct {
	MaxRows count `env:"ASSAY_MAX_ROWS" placeholder:"500" group:"Output" help:"The most rows that an answer holds."`
	dataFlags
	plannerFlags
	checkFlags
}

func (c *mcpCommand) run() int {
	settings := c.settings(output{MaxRows: c.MaxRows}, c.plannerFlags)
	settings.Warm = true
	return withSession(settings, output{}, func(s session) int {
		return s.try(output{}, func(ctx context.Context) error {
			if err := mcp.Serve(ctx, s.App, c.review()); !errors.Is(err, context.Canceled) {
				return err
			}
			return nil
		})
	})
}
