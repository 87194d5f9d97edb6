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
			switch {
			case c.ProposeMapping:
				text, err = s.MappingFile(ctx)
			case c.Import != nil:
				text, err = s.ImportedCatalog(ctx, c.Import)
			default:
				text, err = s.Catalog(ctx)
			}
			return err
		})
		_, err := os.Stdout.Write(text)
		return afterWriting(code, err)
	})
}
