// Package export writes tables as files for a spreadsheet, in which text never becomes a formula.
package export

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"assay/internal/locale"
	"assay/internal/table"
)

// CSV writes a table with unrounded numbers and ISO dates. Control characters are data in a
// file, and are blanked only on a screen.
func CSV(w io.Writer, t table.Table, onScreen bool) error {
	return CSVInBlocks(w, t.Columns, onScreen, func(add func([][]any) error) error { return add(t.Rows) })
}

// CSVInBlocks is CSV for the rows that feed adds, which need never be in memory all at once.
func CSVInBlocks(w io.Writer, columns []table.Column, onScreen bool, feed func(add func(rows [][]any) error) error) error {
	buffer := bufio.NewWriter(w)
	out := csv.NewWriter(buffer) // shares the buffer, and adds none of its own
	write := func(record []string) error {
		if onScreen {
			for i, text := range record {
				record[i] = locale.Printable(text)
			}
		}
		// Readers skip an empty line, which would drop the row.
		if len(record) == 1 && record[0] == "" {
			_, _ = buffer.WriteString(`""`) // the next write reports the same error
		}
		return out.Write(record)
	}
	record := make([]string, len(columns))
	for i, c := range columns {
		record[i] = inert(c.Name)
	}
	if err := write(record); err != nil {
		return err
	}
	err := feed(func(rows [][]any) error {
		for _, row := range rows {
			for i, c := range columns {
				record[i] = csvCell(c, row[i])
			}
			if err := write(record); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return buffer.Flush()
}

func csvCell(c table.Column, cell any) string {
	switch v := c.Portable(cell).(type) {
	case nil:
		return ""
	case string:
		return inert(v)
	case int64:
		return strconv.FormatInt(v, 10)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	default:
		return fmt.Sprint(v)
	}
}

var (
	formula     = regexp.MustCompile(`^(\s*[=+\-@]|[\t\r])`)
	plainNumber = regexp.MustCompile(`^[+-]?[\d.,]*$`)
)

// inert puts an apostrophe before text that a spreadsheet would run as a formula.
func inert(text string) string {
	// No formula starts past "@", as letters do, and that spares most texts the patterns.
	if text < "A" && formula.MatchString(text) && !plainNumber.MatchString(text) {
		return "'" + text
	}
	return text
}
