package cli

import (
	"context"
	"os"
)

type catalogCommand struct{ dataFlags }

func (c *catalogCommand) run() int {
	return withSession(c.settings(output{}, plannerFlags{}), output{}, func(s session) int {
		var text []byte
		code := s.try(output{}, func(ctx context.Context) error {
			runner, err := s.Runner(ctx)
			if err == nil {
				text, err = runner.Scope.Catalog.For(runner.Scope.Access).YAML()
			}
			return err
		})
		_, err := os.Stdout.Write(text)
		return afterWriting(code, err)
	})
}
