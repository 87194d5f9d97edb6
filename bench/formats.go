package main

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"assay/internal/duck"
	"assay/internal/export"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// convertInChild keeps this process small, since a command's peak memory starts from that of its parent.
func convertInChild(csv, path, format string) error {
	self, err := os.Executable()
	if err == nil {
		_, err = timed(self, "-child", "convert", csv, path, format)
	}
	return err
}

// convertOrders writes a file of writeOrders in another format.
func convertOrders(csv, path, format string) error {
	db, err := duck.Open(nil)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	defer db.Close()
	all, options := "FROM "+sqltree.QuoteText(csv), ""
	switch format {
	case "xlsx", "sqlite":
		rows, err := rowsOf(db, all)
		if err != nil {
			return err
		}
		return map[string]func(string, [][]any) error{"xlsx": writeWorkbook, "sqlite": writeSQLite}[format](path, rows)
	case "percent.csv":
		all = "SELECT *, quantity % 5 * 5 || '%' AS discount " + all
	case "json":
		options = "(ARRAY true)"
	}
	_, err = db.Exec("COPY (" + all + ") TO " + sqltree.QuoteText(path) + options)
	return err
}

func writeWorkbook(path string, rows [][]any) error {
	t := table.Table{Title: "orders", Rows: rows}
	types := []table.Type{table.Integer, table.Date, table.Text, table.Text, table.Text, table.Text, table.Integer,
		table.Number, table.Number}
	for i, name := range strings.Split(orderColumns, ",") {
		t.Columns = append(t.Columns, table.Column{Name: name, Type: types[i]})
	}
	for _, row := range rows {
		row[1], _ = time.Parse(time.DateOnly, row[1].(string))
	}
	var book bytes.Buffer
	return errors.Join(export.Workbook(&book, t), os.WriteFile(path, book.Bytes(), 0o600))
}

func writeSQLite(path string, rows [][]any) error {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	defer db.Close()
	db.SetMaxOpenConns(1)
	if _, err := db.Exec("BEGIN; CREATE TABLE orders (" + orderColumns + ")"); err != nil {
		return err
	}
	insert, err := db.Prepare("INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
	for i := 0; i < len(rows) && err == nil; i++ {
		_, err = insert.Exec(rows[i]...)
	}
	if err == nil {
		_, err = db.Exec("COMMIT")
	}
	return err
}
