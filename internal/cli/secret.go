package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/app"
	"assay/internal/problem"
	"assay/internal/secret"
)

type secretCommands struct {
	Rotate  secretRotateCommand  `cmd:"" help:"Encrypt every stored secret with a new key."`
	DropOld secretDropOldCommand `cmd:"" help:"Check that no secret needs an old key, and take those out of the key file."`
}

type secretRotateCommand struct{ homeFlags }

const dropFromVariable = "Only the first key in ASSAY_SECRET_KEY is needed now. Older backups need the others."

func (c *secretRotateCommand) run() int {
	next := "The new key is first in " + secret.FileName + ": copy it to where you keep it, then run `assay secret drop-old`."
	if len(secretKeys()) == 1 {
		return output{}.refuse(c.Home, problem.New("There is no new key.", "ASSAY_SECRET_KEY holds only one.",
			"Set it to NEW,OLD, here and on every server, and run this again.").OfKind(problem.Usage).See(secretsPage))
	}
	return reseal(c.stored(), (*app.Server).RotateKey, next)
}

type secretDropOldCommand struct{ homeFlags }

func (c *secretDropOldCommand) run() int {
	return reseal(c.stored(), (*app.Server).DropOldKeys, secret.FileName+" holds only the new key. Older backups need the old one.")
}

const secretsPage = "docs/security.md#stored-secrets"

func reseal(settings app.Settings, work func(*app.Server, context.Context) (secret.Resealed, error), next string) int {
	if len(secretKeys()) > 0 {
		next = dropFromVariable
	}
	return printFromServer(settings, func(ctx context.Context, s *app.Server) (string, error) {
		done, err := work(s, ctx)
		if err == nil && len(done.Unread) > 0 {
			err = problem.New("Some secrets cannot be read, and were left as they are. The others are under the new key.",
				fmt.Sprintf("No key that Assay has opens those in: %s.", strings.Join(slices.Compact(done.Unread), ", ")),
				"List their key after the new one and run this again, or enter them again on their pages.").See(secretsPage)
		}
		return fmt.Sprintf("Encrypted again: %d. Under the new key already: %d.\n%s\n", done.Moved, done.Current, next), err
	})
}
