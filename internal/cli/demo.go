package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"

	"assay/internal/api"
	"assay/internal/app"
	"assay/internal/cli/terminal"
	"assay/internal/demo"
)

const demoAddress = "127.0.0.1:8081"

type demoCommand struct {
	Write string `placeholder:"DIR" group:"Data" help:"Write the demo's lake into this folder, and serve nothing."`
	Lines count  `placeholder:"N" group:"Data" help:"How many order lines to write."`
	Clean bool   `group:"Data" help:"Write it with no stories planted, so that the audits find nothing."`
	homeFlags
	plannerFlags
	serverFlags
	// ASSAY_LISTEN is for the real server.
	Listen    string `placeholder:"ADDR" group:"Server" help:"The loopback address to listen on."`
	NoBrowser bool   `group:"Server" help:"Do not open the browser."`
}

func (c *demoCommand) run() int {
	if c.Write != "" {
		return c.write()
	}
	home, err := app.DemoHome(c.Home)
	if err != nil {
		return output{}.refuse(c.Home, err)
	}
	listener, err := c.listen()
	if err != nil {
		return output{}.refuse(c.Home, err)
	}
	data := dataFlags{readFlags: readFlags{Demo: true, homeFlags: homeFlags{Home: home, Today: c.Today}}}
	settings := data.settings(output{MaxRows: c.MaxRows}, c.plannerFlags)
	settings.Shared = app.Shared{} // Its visitors are admins, so it must never join a real database.
	return server{serverFlags: c.serverFlags, settings: settings, greet: c.greet}.on(listener)
}

func (c *demoCommand) listen() (*api.Listener, error) {
	if c.Lines != 0 || c.Clean {
		return nil, usage("--lines and --clean do not apply here.", "They shape the lake that --write writes.",
			"Add --write DIR, or leave them out.")
	}
	site := api.Site{Listen: cmp.Or(c.Listen, demoAddress), AsksPerMinute: int(c.AskRate)}
	if host, _, err := net.SplitHostPort(site.Listen); err == nil && !api.IsLoopback(host) {
		return nil, usage("The demo is for this machine only.", "Whoever reaches it is signed in as its admin.",
			"Listen on 127.0.0.1, or serve its data to colleagues with `assay serve --demo`.")
	}
	listener, err := api.Listen(site)
	if c.Listen == "" && err != nil { // The usual port is taken, which each system says in its own way.
		site.Listen = "127.0.0.1:0"
		return api.Listen(site)
	}
	return listener, err
}

func (c *demoCommand) greet(ctx context.Context, s *app.Server) error {
	erp, err := s.OpenDemo(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("The demo is at %s\nIts ERP's contract is at %s/openapi.json\nPress Ctrl-C to stop it.\n", s.Serving.URL, erp)
	if !c.NoBrowser && terminal.IsTerminal(os.Stdout) {
		go openBrowser(s.Serving.URL)
	}
	return nil
}

// openBrowser does its best. The address is printed in any case.
func openBrowser(address string) {
	opener := map[string]string{"darwin": "open", "windows": "explorer"}[runtime.GOOS]
	if opener == "" && cmp.Or(os.Getenv("DISPLAY"), os.Getenv("WAYLAND_DISPLAY")) == "" {
		return // xdg-open would start a text browser
	}
	_ = exec.Command(cmp.Or(opener, "xdg-open"), address).Run()
}

func (c *demoCommand) write() int {
	return withSession(app.Settings{Home: c.Home, Today: c.Today.Date, Demo: true}, output{}, func(s session) int {
		code := s.try(output{}, func(ctx context.Context) error { return s.WriteDemo(ctx, c.Write, int(c.Lines), c.Clean) })
		if code == exitAnswered {
			fmt.Fprintf(os.Stderr, "Wrote the demo. To ask it questions:\n  assay chat --tenant %s %q\n", demo.Tenant, c.Write)
		}
		return code
	})
}
