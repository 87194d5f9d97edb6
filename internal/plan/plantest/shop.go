// Package plantest gives tests a small shop to run plans on, whose figures can be added up by eye.
package plantest

import (
	_ "embed" // for the shop's rows and catalog
	"encoding/json"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine/enginetest"
	"assay/internal/plan"
	"assay/internal/query"
)

var (
	//go:embed shop.sql
	shopRows string
	//go:embed shop.yaml
	shopCatalog []byte
)

// Scope returns the shop's catalog with full access. Today is 12 March 2025, two days after the last order.
func Scope(t testing.TB) query.Scope {
	t.Helper()
	c := &catalog.Catalog{Source: enginetest.Source}
	if err := yaml.Unmarshal(shopCatalog, c); err != nil {
		t.Fatal(err)
	}
	today := time.Date(2025, 3, 12, 0, 0, 0, 0, time.UTC)
	for _, table := range c.Tables {
		table.Files, table.Modified = []string{"shop/" + table.Name + ".csv"}, today.Add(-15*time.Hour)
	}
	return query.Scope{Catalog: c, Access: access.Full("test", c.Source), Today: query.DateOf(today)}
}

// Shop returns a runner on the shop's rows.
func Shop(t testing.TB) plan.Runner {
	t.Helper()
	r := plan.Runner{Scope: Scope(t), MaxRows: 500}
	r.Session, r.Scope.Access = enginetest.Open(t, shopRows)
	return r
}

// Query reads a typed query from YAML, which is shorter to write than its JSON.
func Query(t testing.TB, text string) query.Query {
	t.Helper()
	var tree any
	if err := yaml.Unmarshal([]byte(text), &tree); err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(tree)
	if err != nil {
		t.Fatal(err)
	}
	var q query.Query
	if err := json.Unmarshal(data, &q); err != nil {
		t.Fatal(err)
	}
	return q
}
