package cli

import (
	"context"
	"fmt"

	"assay/internal/app"
	"assay/internal/auth"
)

type tokenCommands struct {
	Create tokenCreateCommand `cmd:"" help:"Print an admin's API token for the first organization."`
}

type tokenCreateCommand struct {
	Name string `default:"Command line" help:"What it is called under Settings."`
	homeFlags
}

func (c *tokenCreateCommand) run() int {
	return c.printFromAccounts(func(ctx context.Context, accounts *auth.Accounts) (string, error) {
		owner, err := accounts.CommandLine(ctx)
		if err != nil {
			return "", err
		}
		token, err := accounts.CreateToken(ctx, owner, auth.TokenRequest{Name: c.Name})
		return token.Secret + "\n", err
	})
}

// printFromAccounts prints what work returns, unless it fails.
func (f homeFlags) printFromAccounts(work func(context.Context, *auth.Accounts) (string, error)) int {
	return withApp(app.NewBare, f.stored(), output{}, func(s session) int {
		var text string
		code := s.try(output{}, func(ctx context.Context) (err error) {
			text, err = work(ctx, s.Accounts())
			return err
		})
		if code != exitAnswered {
			return code
		}
		_, err := fmt.Print(text)
		return afterWriting(code, err)
	})
}
