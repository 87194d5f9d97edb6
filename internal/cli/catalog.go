package cli

import (
	"context"
	"os"
)

type catalogCommand struct {
	dataFlags
	ProposeMapping bool   `xor:"instead" help:"Print a mapping onto the order desk's tables instead, with its checks."`
	Import         []byte `xor:"instead" type:"filecontent" placeholder:"FILE" help:"Print what an Apache Ossie or dbt model adds instead."`
}

func (c *catalogCommand) run() int {
	return withSession(c.settings(output{}, plannerFlags{}), output{}, func(s session) int {
		var text []byte
		code := s.try(output{}, func(ctx context.Context) (err error) {
			if c.ProposeMapping {
				text, err = s.MappingFile(ctx)
				return err
			}
			if c.Import != nil {
				text, err = s.ImportedCatalog(ctx, c.Import)
				return err
			}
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
