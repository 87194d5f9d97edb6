package file

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"assay/internal/problem"
	"assay/internal/source/file/importer"
	"assay/internal/source/file/layout"
)

// Layout is the command line's word on where the tables of its files are.
type Layout struct {
	// Ranges are such as A5:F40, for every sheet, or Sales!A5:F40.
	Ranges []string `json:"ranges,omitempty"`
	// HeaderRows is how many rows name the columns, or nil to work that out.
	HeaderRows  *int `json:"header_rows,omitempty"`
	KeepTotals  bool `json:"keep_totals,omitempty"`
	KeepColumns bool `json:"keep_columns,omitempty"`
}

func (l Layout) sheets() map[string]importer.Correction {
	every := importer.Correction{KeepFooter: l.KeepTotals, KeepColumns: l.KeepColumns}
	sheets := map[string]importer.Correction{}
	if l.HeaderRows != nil {
		if every.HeaderRows = *l.HeaderRows; every.HeaderRows == 0 {
			every.HeaderRow = layout.NoHeader
		}
	}
	for _, text := range l.Ranges {
		name := importer.EverySheet
		if at := strings.LastIndex(text, "!"); at >= 0 {
			name, text = strings.Trim(text[:at], "'"), text[at+1:]
		}
		c := every
		c.Ranges = sheets[name].Ranges
		c.Ranges = append(c.Ranges, text)
		sheets[name] = c
	}
	// With a range, the rows of the header are those of that range alone.
	if len(l.Ranges) > 0 {
		every.HeaderRow, every.HeaderRows = 0, 0
	}
	if _, ok := sheets[importer.EverySheet]; !ok && (l.KeepTotals || l.KeepColumns || every.HeaderRow != 0 || every.HeaderRows != 0) {
		sheets[importer.EverySheet] = every
	}
	return sheets
}

func checkLayouts(sheets map[string]importer.Correction) error {
	const tallestHeader = 20
	for _, c := range sheets {
		if c.HeaderRows < 0 || c.HeaderRows > tallestHeader {
			return badFlag("--header-rows", strconv.Itoa(c.HeaderRows), "a number from 0 to 20")
		}
		for _, text := range c.Ranges {
			if _, ok := layout.ParseArea(text); !ok {
				return badFlag("--range", text, "a range such as A5:F40")
			}
		}
	}
	return nil
}

// checkSheetsExist refuses a range on the command line for a sheet that no file has.
func (b *builder) checkSheetsExist() error {
	for _, name := range slices.Sorted(maps.Keys(b.settings.Sheets)) {
		has := func(in *input) bool {
			return slices.ContainsFunc(in.Sheets, func(s importer.Sheet) bool { return s.Original == name })
		}
		if name != importer.EverySheet && !slices.ContainsFunc(b.inputs, has) {
			return problem.New("Assay does not understand --range.", fmt.Sprintf("No workbook has a sheet named %q.", name),
				"Spell its name as the workbook does.").OfKind(problem.Usage).See(docsPage)
		}
	}
	return nil
}
