package cli

import (
	"context"
	"fmt"
	"os"

	"assay/internal/app"
	"assay/internal/demo"
)

type demoCommand struct {
	Write string `placeholder:"DIR" group:"Data" help:"Write the demo's lake into this folder."`
	Lines count  `placeholder:"N" group:"Data" help:"How many order lines to generate."`
	homeFlags
}

func (c *demoCommand) run() int {
	if c.Write == "" {
		return output{}.refuse(c.Home, usage("There is nothing to do.", "Assay does not serve the demo in a browser.",
			"Try `assay ask --demo \"top 5 customers\"` or `assay chat --demo`, or write its data with `assay demo --write DIR`."))
	}
	return withSession(app.Settings{Home: c.Home, Today: c.Today.Date, Demo: true}, output{}, func(s session) int {
		code := s.try(output{}, func(ctx context.Context) error { return s.WriteDemo(ctx, c.Write, int(c.Lines)) })
		if code == exitAnswered {
			fmt.Fprintf(os.Stderr, "Wrote the demo. To ask it questions:\n  assay chat --tenant %s %q\n", demo.Tenant, c.Write)
		}
		return code
	})
}
