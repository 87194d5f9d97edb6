package cli

import (
	"context"
	"fmt"
	"time"

	"assay/internal/api"
	"assay/internal/app"
)

type workerCommand struct {
	homeFlags
	limitFlags
	plannerFlags
	serverFlags
	serviceFlags
}

func (c *workerCommand) run() int {
	data := dataFlags{readFlags: readFlags{homeFlags: c.homeFlags, limitFlags: c.limitFlags}}
	run := server{serverFlags: c.serverFlags, settings: data.settings(output{MaxRows: c.MaxRows}, c.plannerFlags), serving: c.serving(),
		greet: func(context.Context, *app.Server) error {
			_, err := fmt.Println("Assay is working jobs.")
			return err
		}}
	address, err := api.PublicAddress(c.PublicURL)
	if err != nil {
		return output{}.refuse(c.Home, err)
	}
	return run.until(address, func(ctx context.Context, s *app.Server) error {
		<-ctx.Done()
		closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Duration(c.Grace))
		defer cancel()
		s.Close(closing)
		return nil
	})
}
