package snowflake_test

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/warehousetest"
	"assay/internal/table"
)

func TestCells(t *testing.T) {
	t.Parallel()
	conn := warehousetest.Open(t, warehousetest.Snowflake(t).URL, warehousetest.Patient)
	text := "it's \\ \"é\" ? 日本\n"
	warehousetest.Cells(t, conn, []any{text, ""}, []warehousetest.Cell{
		{SQL: "?", Type: table.Text, Want: text},
		{SQL: "?", Type: table.Text, Want: ""},
		{SQL: "9007199254740993::NUMBER(38,0)", Type: table.Integer, Want: int64(9007199254740993)},
		{SQL: "-1234567.89::NUMBER(12,2)", Type: table.Number, Want: -1234567.89},
		{SQL: "0.1::FLOAT", Type: table.Number, Want: 0.1},
		{SQL: "NULL::NUMBER(38,0)", Type: table.Integer},
		{SQL: "TRUE", Type: table.Boolean, Want: true},
		{SQL: "'2024-02-29'::DATE", Type: table.Date, Want: time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)},
		{SQL: "'2024-12-31 23:59:59.5'::TIMESTAMP_NTZ", Type: table.Timestamp,
			Want: time.Date(2024, 12, 31, 23, 59, 59, 5e8, time.UTC)},
		{SQL: "'2024-01-01 03:00:00+07:00'::TIMESTAMP_TZ", Type: table.Timestamp, Want: time.Date(2023, 12, 31, 20, 0, 0, 0, time.UTC)},
	})
	if empty := warehousetest.Rows(t, conn, "SELECT 1 AS n WHERE FALSE"); len(empty.Columns) != 1 || len(empty.Rows) != 0 {
		t.Errorf("an empty result is %v", empty)
	}
}

func TestSchema(t *testing.T) {
	t.Parallel()
	db := warehousetest.Snowflake(t)
	db.Exec(`CREATE TABLE sales (id INTEGER PRIMARY KEY, "Net amount" NUMBER(12,2), sold TIMESTAMP_TZ,
		extra VARIANT) COMMENT = 'Each sale';
INSERT INTO sales (id) VALUES (1), (2);
CREATE VIEW ids AS SELECT id FROM sales;
CREATE SCHEMA other;
CREATE TABLE other.unchosen (n INTEGER);
USE SCHEMA shop`)
	conn := warehousetest.Open(t, db.URL, warehousetest.Patient)
	schema, err := conn.Schema(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	whole := database.Reading{Type: table.Integer}
	want := []*database.Table{
		{Schema: "SHOP", Name: "IDS", Path: []string{db.Name, "SHOP", "IDS"}, Form: database.View, Rows: -1, Unenforced: true,
			Columns: []database.Column{{Name: "ID", Native: "NUMBER(38,0)", Reading: whole, Nullable: true}}},
		{Schema: "SHOP", Name: "SALES", Path: []string{db.Name, "SHOP", "SALES"}, Form: database.Stored, Comment: "Each sale", Rows: 2,
			Key: []string{"ID"}, Unenforced: true, Columns: []database.Column{
				{Name: "ID", Native: "NUMBER(38,0)", Reading: whole},
				{Name: "Net amount", Native: "NUMBER(12,2)", Reading: database.Reading{Type: table.Number}, Nullable: true},
				{Name: "SOLD", Native: "TIMESTAMP_TZ", Reading: database.Reading{Type: table.Timestamp, Instant: true}, Nullable: true},
			}, Notes: []string{`The column "EXTRA" was left out: Assay does not read the type VARIANT.`}},
	}
	if !reflect.DeepEqual(schema.Tables, want) {
		t.Errorf("got %s", warehousetest.JSON(schema))
	}
	warehousetest.Fingerprints(t, db, conn, "INSERT INTO sales (id) VALUES (3)", "ALTER TABLE sales ADD COLUMN note VARCHAR")
	if report, err := conn.Test(t.Context()); err != nil || report.Tables != 2 {
		t.Errorf("got %+v, %v", report, err)
	}
	err = conn.Run(t.Context(), query.Statement{SQL: "SELECT * FROM shop.gone"}, warehousetest.Discard)
	if !errors.Is(err, database.Gone) {
		t.Errorf("got %v", err)
	}
}

func TestSampling(t *testing.T) {
	t.Parallel()
	db := warehousetest.Snowflake(t)
	numbers := table.Table{Columns: []table.Column{{Name: "N", Type: table.Integer}}}
	for n := range int64(1000) {
		numbers.Rows = append(numbers.Rows, []any{n})
	}
	db.Load("NUMBERS", numbers)
	conn := warehousetest.Open(t, db.URL, warehousetest.Patient)
	clause := conn.Sampling(&database.Table{Rows: 1000}, 200)
	if got := len(warehousetest.Rows(t, conn, "SELECT n FROM shop.numbers t "+clause).Rows); got < 100 || got > 300 {
		t.Errorf("%s gave %d rows", clause, got)
	}
	if clause := conn.Sampling(&database.Table{Rows: 10e9}, 200); clause != "TABLESAMPLE SYSTEM (0.25)" {
		t.Errorf("a large table is sampled by %q", clause)
	}
}
