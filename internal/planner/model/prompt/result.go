package prompt

import (
	"fmt"
	"strconv"
	"strings"

	"assay/internal/planner/model/lineage"
	"assay/internal/planner/model/mask"
	"assay/internal/table"
)

// The most of a result that a model sees.
const (
	mostRows    = 50
	mostColumns = 30
	longestCell = 120
	digits      = 10
)

// Rows writes a table's first rows in about so many tokens, each as a JSON list. Private cells become references.
// It tells onReference where each stands.
func Rows(v *mask.Vault, t table.Table, origins []lineage.Origin, tokens int, onReference func(ref string, row, column int)) string {
	columns := t.Columns[:min(len(t.Columns), mostColumns)]
	heading := make([]string, len(columns))
	for i, c := range columns {
		// DuckDB names a column that has no alias after its expression, with any value that was filled into it.
		heading[i] = Quote(v.Text(c.Name), longestCell)
	}
	text := []string{"columns [" + strings.Join(heading, ",") + "]"}
	for row := 0; row < min(len(t.Rows), mostRows) && tokens > 0; row++ {
		cells := make([]string, len(columns))
		for i, c := range columns {
			var ref string
			if cells[i], ref = cell(v, c.Portable(t.Rows[row][i]), origins[i].Private); ref != "" {
				onReference(ref, row, i)
			}
		}
		line := fmt.Sprintf("r%d [%s]", row, strings.Join(cells, ","))
		text, tokens = append(text, line), tokens-Tokens(line)
	}
	if shown := len(text) - 1; int64(shown) < t.TotalRows || len(columns) < len(t.Columns) {
		text = append(text, fmt.Sprintf("(You see %d of %d rows and %d of %d columns.)", shown, t.TotalRows, len(columns), len(t.Columns)))
	}
	return strings.Join(text, "\n")
}

// cell returns a cell as JSON, and its reference if it has one.
func cell(v *mask.Vault, value any, private bool) (encoded, reference string) {
	// The last digits of a sum differ from run to run, and the same question must give the same request.
	if n, isFloat := value.(float64); isFloat && !private {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64)
	}
	text, isText := value.(string)
	switch {
	case value == nil || !isText && !private:
		return JSON(value), ""
	case !isText:
		text = JSON(value)
	}
	text, isReference := v.Cell(text, private)
	if isReference {
		return JSON(text), text
	}
	return Quote(text, longestCell), ""
}
