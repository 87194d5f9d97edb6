package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"assay/internal/app"
	"assay/internal/budget"
)

// tokens is a flag's limit of zero or more, or none.
type tokens struct{ limit *int64 }

func (t *tokens) UnmarshalText(text []byte) error {
	if len(text) == 0 || string(text) == "default" {
		return nil
	}
	n, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || n < 0 {
		return fmt.Errorf("%q is not a number of tokens, such as 5000000", text)
	}
	t.limit = &n
	return nil
}

type allowanceFlags struct {
	ModelAllowance tokens `env:"ASSAY_MODEL_ALLOWANCE" placeholder:"TOKENS" group:"Server" help:"What an organization may take of the server's models in a month."`
}

type organizationAllowanceCommand struct {
	ID     string `arg:"" help:"The id that the list shows."`
	Tokens tokens `arg:"" help:"A number, or default for that of ASSAY_MODEL_ALLOWANCE."`
	homeFlags
}

func (c *organizationAllowanceCommand) run() int {
	return printFromServer(c.stored(), func(ctx context.Context, s *app.Server) (string, error) {
		if _, err := s.Accounts.Organization(ctx, c.ID); err != nil {
			return "", err
		}
		return "", s.Budgets.SetAllowance(ctx, c.ID, budget.Limit{Tokens: c.Tokens.limit})
	})
}

type organizationUsageCommand struct {
	homeFlags
	allowanceFlags
}

func (c *organizationUsageCommand) run() int {
	return printFromServer(c.stored(), func(ctx context.Context, s *app.Server) (string, error) {
		all, err := s.Accounts.Organizations(ctx)
		var lines strings.Builder
		for _, organization := range all {
			standing, err := s.Budgets.Standing(ctx, organization.ID)
			if err != nil {
				return "", err
			}
			allowance := "none"
			if limit := cmp.Or(standing.Allowance, c.ModelAllowance.limit); limit != nil {
				allowance = strconv.FormatInt(*limit, 10)
			}
			fmt.Fprintf(&lines, "%s\t%d\t%d\t%s\t%s\n", organization.ID, standing.Used, standing.UsedOfServer, allowance,
				organization.Name)
		}
		return lines.String(), err
	})
}
