package cli

import (
	"context"
	"fmt"
	"strings"

	"assay/internal/app"
	"assay/internal/auth"
)

type organizationCommands struct {
	Create    organizationCreateCommand    `cmd:"" help:"Make another one, and print the link for its first admin."`
	List      organizationListCommand      `cmd:"" help:"List their ids and names."`
	Setup     organizationSetupCommand     `cmd:"" help:"Print a new link for the first admin of one that has none."`
	Staff     organizationStaffCommand     `cmd:"" help:"Mark a member as platform staff, who are not counted among its people."`
	Allowance organizationAllowanceCommand `cmd:"" help:"Limit the tokens a month that one may take of the server's models."`
	Usage     organizationUsageCommand     `cmd:"" help:"List each one's tokens this month: of all models, of the server's, and its allowance."`
	Delete    organizationDeleteCommand    `cmd:"" help:"Delete one with its members, sources, files and caches, for good."`
}

type organizationCreateCommand struct {
	Name string `arg:"" help:"Its name."`
	homeFlags
	linkFlags
}

func (c *organizationCreateCommand) run() int {
	return c.printFromAccounts(func(ctx context.Context, accounts *auth.Accounts) (string, error) {
		made, err := accounts.CreateOrganization(ctx, c.Name)
		if err != nil {
			return "", err
		}
		path, err := accounts.SetupLink(ctx, made.ID)
		return c.link(path), err
	})
}

type organizationListCommand struct{ homeFlags }

func (c *organizationListCommand) run() int {
	return c.printFromAccounts(func(ctx context.Context, accounts *auth.Accounts) (string, error) {
		all, err := accounts.Organizations(ctx)
		var lines strings.Builder
		for _, organization := range all {
			fmt.Fprintf(&lines, "%s\t%s\n", organization.ID, organization.Name)
		}
		return lines.String(), err
	})
}

type organizationSetupCommand struct {
	ID string `arg:"" help:"The id that the list shows."`
	homeFlags
	linkFlags
}

func (c *organizationSetupCommand) run() int {
	return c.printFromAccounts(func(ctx context.Context, accounts *auth.Accounts) (string, error) {
		path, err := accounts.SetupLink(ctx, c.ID)
		if err == nil && path == "" {
			err = usage("The organization is already set up.", "It has an admin.",
				"To let them back in, run `assay password reset EMAIL`.")
		}
		return c.link(path), err
	})
}

type organizationStaffCommand struct {
	memberTarget
	Unmark bool `help:"Count them among its people again."`
}

func (c *organizationStaffCommand) run() int {
	return c.printFromAccounts(func(ctx context.Context, accounts *auth.Accounts) (string, error) {
		kind := auth.Staff
		if c.Unmark {
			kind = auth.Human
		}
		return "", accounts.Mark(ctx, c.Organization, c.Email, kind)
	})
}

type organizationDeleteCommand struct {
	ID      string `arg:"" help:"The id that the list shows."`
	Confirm string `required:"" placeholder:"NAME" help:"Its name, exactly."`
	homeFlags
}

func (c *organizationDeleteCommand) run() int {
	return printFromServer(c.stored(), func(ctx context.Context, s *app.Server) (string, error) {
		return "", s.DeleteOrganization(ctx, c.ID, c.Confirm)
	})
}
