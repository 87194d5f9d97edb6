package cli

import (
	"context"
	"os"
)

type catalogCommand struct {
	dataFlags
	plannerFlags
	Propose        bool   `xor:"instead" help:"Print the synonyms, descriptions and metrics that a model proposes instead."`
	ProposeMapping bool   `xor:"instead" help:"Print a mapping onto the order desk's tables instead, with its checks."`
	Import         []byte `xor:"instead" type:"filecontent" placeholder:"FILE" help:"Print what an Apache Ossie or dbt model adds instead."`
}

func (c *catalogCommand) run() int {
	if !c.Propose {
		c.plannerFlags = plannerFlags{}
	}
	return withSession(c.settings(output{}, c.plannerFlags), output{}, func(s session) int {
		var text []byte
		code := s.try(output{}, func(ctx context.Context) (err error) {
			switch {
			case c.Propose:
				text, err = s.ProposedCatalog(ctx)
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
