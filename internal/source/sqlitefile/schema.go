package sqlitefile

import (
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"

	"assay/internal/catalog"
	"assay/internal/source/grid"
)

// texts runs a query about the schema. NULL becomes empty text.
func (d *database) texts(query string, args ...any) ([][]string, error) {
	var result [][]string
	err := d.scan(query, args, func(cells []grid.Cell) error {
		row := make([]string, len(cells))
		for i, cell := range cells {
			row[i] = cell.Text
		}
		result = append(result, row)
		return nil
	})
	return result, err
}

// Shadow tables hold the insides of a full-text or spatial index.
const listTables = `SELECT s.name, s.type FROM sqlite_schema s
	WHERE s.type IN ('table', 'view') AND s.name NOT LIKE 'sqlite\_%' ESCAPE '\'
	AND s.name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow') ORDER BY s.rowid`

func (d *database) sheets() (sheets []grid.Sheet, notes []string, err error) {
	entries, err := d.texts(listTables)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		name, kind := entry[0], entry[1]
		sheet, err := d.sheet(name, kind == "view")
		switch {
		case resultCode(err) == sqlite3.SQLITE_ERROR:
			notes = append(notes, fmt.Sprintf("The %s %q was left out: it needs a table, function or extension that is missing.", kind, name))
		case err != nil:
			return nil, nil, err
		case len(sheet.Header) == 0:
			notes = append(notes, fmt.Sprintf("The %s %q was left out: it holds only binary data.", kind, name))
		default:
			sheets = append(sheets, sheet)
		}
	}
	for i := range sheets {
		if sheets[i].Links, err = d.links(sheets[i], sheets); err != nil {
			return nil, nil, err
		}
	}
	return sheets, notes, nil
}

func (d *database) sheet(name string, view bool) (grid.Sheet, error) {
	sheet := grid.Sheet{Name: name, View: view}
	// Hidden columns of kind 1 are a virtual table's controls; the other kinds are generated columns.
	columns, err := d.texts(`SELECT name, type FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid`, name)
	if err != nil {
		return sheet, err
	}
	for _, column := range columns {
		isBinary, err := d.isBinary(sheet, column[0], column[1])
		if err != nil {
			return sheet, err
		}
		if isBinary {
			sheet.Notes = append(sheet.Notes, fmt.Sprintf("The column %q was left out: it holds binary data, such as pictures.", column[0]))
		} else {
			sheet.Header = append(sheet.Header, column[0])
		}
	}
	key, err := d.texts(`SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk`, name)
	sheet.Key = spelled(slices.Concat(key...), sheet.Header)
	sheet.Rows = d.rows(sheet)
	return sheet, err
}

var binaryType = regexp.MustCompile(`(?i)blob|binary|image`)

// isBinary goes by a column's first value, since SQLite stores anything under any declared type.
// A view could take long to give one.
func (d *database) isBinary(sheet grid.Sheet, column, declared string) (bool, error) {
	if sheet.View {
		return binaryType.MatchString(declared), nil
	}
	var stored string
	err := d.tx.QueryRow(fmt.Sprintf(`SELECT typeof(%s) FROM %s WHERE typeof(%[1]s) <> 'null' LIMIT 1`,
		quote(column), quote(sheet.Name))).Scan(&stored)
	if errors.Is(err, sql.ErrNoRows) {
		return binaryType.MatchString(declared), nil
	}
	return stored == "blob", err
}

// links returns the foreign keys whose tables and columns exist, which SQLite does not check.
func (d *database) links(from grid.Sheet, sheets []grid.Sheet) ([]catalog.Link, error) {
	parts, err := d.texts(`SELECT seq, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq`, from.Name)
	var declared, links []catalog.Link
	for _, part := range parts {
		if part[0] == "0" {
			declared = append(declared, catalog.Link{From: from.Name, To: part[1]})
		}
		link := &declared[len(declared)-1]
		link.FromColumns = append(link.FromColumns, part[2])
		if part[3] != "" {
			link.ToColumns = append(link.ToColumns, part[3])
		}
	}
	for _, link := range declared {
		target := slices.IndexFunc(sheets, func(s grid.Sheet) bool { return strings.EqualFold(s.Name, link.To) })
		if target < 0 {
			continue
		}
		to := sheets[target]
		if link.ToColumns == nil {
			link.ToColumns = to.Key
		}
		link.To, link.FromColumns, link.ToColumns = to.Name, spelled(link.FromColumns, from.Header), spelled(link.ToColumns, to.Header)
		if len(link.FromColumns) > 0 && len(link.FromColumns) == len(link.ToColumns) {
			links = append(links, link)
		}
	}
	return links, err
}

// spelled returns names as the header spells them, or nothing when it lacks one.
func spelled(names, header []string) []string {
	var found []string
	for _, name := range names {
		i := slices.IndexFunc(header, func(column string) bool { return strings.EqualFold(column, name) })
		if i < 0 {
			return nil
		}
		found = append(found, header[i])
	}
	return found
}
