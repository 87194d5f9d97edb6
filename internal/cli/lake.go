package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"assay/internal/app"
	"assay/internal/locale"
	"assay/internal/workspace"
)

// lakeFlags are the same for every lake of a home.
type lakeFlags struct {
	LakeCache   size    `env:"ASSAY_LAKE_CACHE" placeholder:"20GiB" group:"Settings" help:"The most disk that files from buckets may take."`
	LakeRefresh seconds `env:"ASSAY_LAKE_REFRESH" placeholder:"300s" group:"Settings" help:"How long one listing of a lake serves."`
}

func (f lakeFlags) lakes() workspace.Lakes {
	return workspace.Lakes{MirrorBytes: int64(f.LakeCache), Refresh: time.Duration(f.LakeRefresh.duration)}
}

type lakeCommands struct {
	Bind   lakeBindCommand   `cmd:"" help:"Give an organization one tenant of a lake, and print the source's id."`
	List   lakeListCommand   `cmd:"" help:"List each binding's organization, tenant, address and source."`
	Unbind lakeUnbindCommand `cmd:"" help:"Delete a tenant's source, with its copies, its edits and the answers that read it."`
}

// bindingFlags leave ASSAY_TENANT unread, so that a forgotten variable binds nothing.
type bindingFlags struct {
	Tenant       string `required:"" placeholder:"ID" help:"The id that follows connection_id= in the lake."`
	Organization string `default:"local" placeholder:"ID" help:"The organization's id. By default, the first."`
	homeFlags
}

type lakeBindCommand struct {
	Address string `arg:"" help:"A folder, s3://BUCKET/FOLDER or azblob://CONTAINER/FOLDER."`
	Force   bool   `help:"Bind it even if another organization has a tenant with this id."`
	bindingFlags
	lakeFlags
}

func (c *lakeBindCommand) run() int {
	settings := c.stored()
	settings.Lakes = c.lakes()
	return printFromServer(settings, func(ctx context.Context, s *app.Server) (string, error) {
		id, err := s.BindLake(ctx, c.Organization, c.Address, c.Tenant, c.Force)
		return id + "\n", err
	})
}

type lakeListCommand struct{ homeFlags }

func (c *lakeListCommand) run() int {
	return printFromServer(c.stored(), func(ctx context.Context, s *app.Server) (string, error) {
		all, err := s.Sources.Bindings(ctx)
		var lines strings.Builder
		for _, b := range all {
			fmt.Fprintf(&lines, "%s\t%s\t%s\t%s\n", b.Organization, locale.Printable(b.Tenant), locale.Printable(b.Address), b.Source)
		}
		return lines.String(), err
	})
}

type lakeUnbindCommand struct {
	Address string `arg:"" optional:"" help:"The lake, if the organization has this tenant in several."`
	bindingFlags
}

func (c *lakeUnbindCommand) run() int {
	return printFromServer(c.stored(), func(ctx context.Context, s *app.Server) (string, error) {
		return "", s.Sources.Unbind(ctx, c.Organization, c.Tenant, c.Address)
	})
}

// printFromServer prints what work returns, unless it fails. The server is wired, and serves nothing.
func printFromServer(settings app.Settings, work func(context.Context, *app.Server) (string, error)) int {
	var text string
	var err error
	newAttendant(&settings).attend(func(ctx context.Context) {
		var s *app.Server
		if s, err = app.NewServer(ctx, settings, app.Serving{SecretKeys: secretKeys()}); err == nil {
			defer s.Close(ctx)
			text, err = work(ctx, s)
		}
	})
	if err != nil {
		return output{}.refuse(settings.Home, err)
	}
	_, err = fmt.Print(text)
	return afterWriting(exitAnswered, err)
}
