package demo

import (
	_ "embed"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed data/names.yaml
var namesFile []byte

// names holds the words that the distributor is made from.
type names struct {
	Regions  []*region
	Segments []struct {
		Name   string
		Trades []string
	}
	Companies, Streets, Sites, Brands []string
	Categories                        []*category
}

type region struct {
	Name, Warehouse string
	Reps            []string
	// Cities hold a name, a state, and the first three digits of its postal codes.
	Cities [][3]string
}

type category struct {
	Name, Code string
	Peak       int
	Swing      float64
	Kinds      []struct {
		Name, Unit string
		Price      float64
		Sizes      []string
	}
}

var readNames = sync.OnceValue(func() *names {
	var words names
	if err := yaml.Unmarshal(namesFile, &words); err != nil {
		panic(err)
	}
	return &words
})
