package demo

import (
	_ "embed"
	"time"

	"go.yaml.in/yaml/v3"

	"assay/internal/catalog"
	"assay/internal/table"
)

//go:embed data/declared.yaml
var declaredFile []byte

// declare adds what Parquet files cannot say: keys, links, units and which table is a snapshot.
func declare(c *catalog.Catalog, today time.Time) error {
	var tables map[string]struct {
		Description, Time, Snapshot string
		Key, Links                  []string
	}
	if err := yaml.Unmarshal(declaredFile, &tables); err != nil {
		return err
	}
	for _, t := range c.Tables {
		known := tables[t.Name]
		t.Description, t.Key, t.Time, t.Snapshot = known.Description, known.Key, known.Time, known.Snapshot
		// The generated files are gone by now.
		t.Files, t.Modified = nil, today
		for _, column := range t.Columns {
			if column.Type == table.Number {
				column.Unit = "USD"
			}
		}
		for _, to := range known.Links {
			key := tables[to].Key
			c.Links = append(c.Links, catalog.Link{
				Name: t.Name + "_" + key[0], From: t.Name, FromColumns: key, To: to, ToColumns: key, Default: true,
			})
		}
	}
	return nil
}
