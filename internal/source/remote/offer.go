package remote

import (
	"regexp"
	"slices"

	"assay/internal/source/database"
	"assay/internal/table"
	"assay/internal/words"
)

// Offer is a table that may be chosen.
type Offer struct {
	Name     string        `json:"name" doc:"As schema.table."`
	Form     database.Form `json:"form"`
	Rows     int64         `json:"rows" doc:"The server's estimate, or -1."`
	Chosen   bool          `json:"chosen" doc:"Whether the source's own choice names it."`
	Markers  []string      `json:"markers,omitempty" doc:"The columns by which it could be copied incrementally."`
	Proposed string        `json:"proposed,omitempty" doc:"The one whose name says that it holds the time of the last change."`
	Marker   string        `json:"marker,omitempty" doc:"The one that the source's copy goes by."`
}

var (
	changeTime = regexp.MustCompile(`updat|modif|changed|^write_date$|^last_?(edit|change)|diubah|diperbarui`)
	// growing keeps quantities and foreign keys off the list.
	growing = regexp.MustCompile(`version|revision|seq|updat|modif`)
)

// Offers lists a schema's tables, with what a source has chosen of them.
func Offers(schema *database.Schema, c Choice, incremental map[string]string) []Offer {
	offers, of := make([]Offer, len(schema.Tables)), map[*database.Table]*Offer{}
	for i, t := range schema.Tables {
		offers[i], of[t] = offerOf(t), &offers[i]
	}
	named := finder(schema.Tables)
	for _, pattern := range c.Tables {
		for _, t := range named(pattern) {
			of[t].Chosen = true
		}
	}
	for pattern, column := range incremental {
		for _, t := range named(pattern) {
			of[t].Marker = column
		}
	}
	return offers
}

func offerOf(t *database.Table) Offer {
	o := Offer{Name: fullName(t), Form: t.Form, Rows: t.Rows}
	for _, c := range t.Columns {
		name := words.Snake(c.Name)
		mayGrow := c.Type.IsTime() || slices.Equal(t.Key, []string{c.Name}) || growing.MatchString(name)
		if !hasTrueKey(t) || !canMark(c.Type) || !mayGrow {
			continue
		}
		if o.Markers = append(o.Markers, c.Name); o.Proposed == "" && c.Type.IsTime() && changeTime.MatchString(name) {
			o.Proposed = c.Name
		}
	}
	return o
}

func hasTrueKey(t *database.Table) bool { return len(t.Key) > 0 && !t.Unenforced }

func canMark(t table.Type) bool { return t.IsTime() || t == table.Integer }
