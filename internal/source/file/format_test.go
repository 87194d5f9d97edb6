package file_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	_ "modernc.org/sqlite"

	"assay/internal/duck"
	"assay/internal/source/file"
	"assay/internal/sqltree"
)

func TestSheetsStackAndContentTellsTheFormat(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	day := func(month time.Month) time.Time { return time.Date(2024, month, 5, 0, 0, 0, 0, time.UTC) }
	for sheet, rows := range map[string][][]any{
		"Jan":        {{"January"}, {}, {"Day", "Amount"}, {day(1), 0.1}, {day(1), 0.1}, {"Total", 0.2}},
		"Feb":        {{"Day", "Amount"}, {day(2), 0.1}},
		"Sales Reps": {{"Name", "Zip"}, {"Ann", "00123"}},
	} {
		_, err := book.NewSheet(sheet)
		check(t, err)
		for i, row := range rows {
			check(t, book.SetSheetRow(sheet, fmt.Sprintf("A%d", i+1), &row))
		}
	}
	content, err := book.WriteToBuffer()
	check(t, err)
	dataset := mustOpen(t, options(t), folder(t, map[string]string{"Sales 2024.xls": content.String()}))
	expect(t, query(t, dataset, "SELECT sum(Amount), max(Day), min(source_file) FROM sales_2024"), "0.3 | 2024-02-05 | Sales 2024.xls (Feb)")
	expect(t, query(t, dataset, "FROM sales_reps"), "Ann | 00123")
	expectWords(t, strings.Join(dataset.Declared.Notes, " "), `"Sheet1": it is empty`)
}

func TestDatabaseKeepsItsKeysAndLinks(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "shop.db")
	db, err := sql.Open("sqlite", path)
	check(t, err)
	_, err = db.Exec(`
		CREATE TABLE "Sales Reps" (Code TEXT PRIMARY KEY);
		CREATE TABLE Orders2023 (Rep TEXT REFERENCES "Sales Reps", Amount REAL);
		CREATE TABLE Orders2024 (Rep TEXT, Amount REAL);
		CREATE VIEW Everything AS SELECT * FROM Orders2023;
		INSERT INTO "Sales Reps" VALUES ('007'), ('12');
		INSERT INTO Orders2023 VALUES ('12', 2.5), (NULL, NULL);`)
	check(t, err)
	check(t, db.Close())

	dataset := mustOpen(t, options(t), path)
	var tables []string
	for _, table := range dataset.Declared.Tables {
		tables = append(tables, fmt.Sprint(table.Name, table.Key, table.Rows))
	}
	expectWords(t, strings.Join(tables, ", "), "sales_reps[Code] 2", "orders2023[] 2", "orders2024[] 0")
	link := dataset.Declared.Links[0]
	expect(t, fmt.Sprint(link.From, link.FromColumns, link.To, link.ToColumns), "orders2023[Rep]sales_reps[Code]")
	expect(t, query(t, dataset, "SELECT typeof(Rep), Amount FROM orders2023 JOIN sales_reps ON Rep = Code"), "VARCHAR | 2.5")
	expectWords(t, strings.Join(dataset.Declared.Notes, " "), `view "Everything"`)
}

func writeParquet(t *testing.T, path, selection string) {
	t.Helper()
	db, err := duck.Open(nil)
	check(t, err)
	defer db.Close()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	_, err = db.Exec("COPY (" + selection + ") TO " + sqltree.QuoteText(path) + " (FORMAT parquet)")
	check(t, err)
}

func TestParquetIsReadInPlaceUntilWarmed(t *testing.T) {
	t.Parallel()
	path, o := filepath.Join(t.TempDir(), "year=1", "events[1].parquet"), options(t)
	writeParquet(t, path, `SELECT 1::TINYINT AS n, 0.1::FLOAT AS f, 'nan'::DOUBLE AS d, [{a: 1}] AS nested, 'x'::BLOB AS picture,
		'2024-01-31 23:00:00-05'::TIMESTAMPTZ AS seen`)
	const want = `1 | 0.1 | NULL | [{"a":1}] | 2024-02-01 04:00:00`

	cold := mustOpen(t, o, path)
	expect(t, fmt.Sprint(cold.Mounts[0].Parquet), "["+path+"]")
	expect(t, columnsOf(cold.Declared.Tables[0]), "n: integer | f: number | d: number | nested: text | seen: timestamp instant")
	expect(t, query(t, cold, "FROM events_1"), want)
	expectWords(t, cold.Declared.Tables[0].Notes[0], "picture")

	check(t, file.Warm(t.Context(), []string{path}, o))
	warm := mustOpen(t, o, path)
	expect(t, fmt.Sprint(warm.Mounts[0].Parquet), "[]")
	expect(t, query(t, warm, "FROM events_1"), want)
}

func TestWideDecimalsStackAtTheFinestScale(t *testing.T) {
	t.Parallel()
	dir := folder(t, map[string]string{"sales_03.csv": "id,amount\n3,0.0001\n"})
	writeParquet(t, filepath.Join(dir, "sales_01.parquet"), "SELECT 1 AS id, 1.25::DECIMAL(38, 2) AS amount")
	writeParquet(t, filepath.Join(dir, "sales_02.parquet"), "SELECT 2 AS id, 0.000007::DECIMAL(38, 6) AS amount")
	writeParquet(t, filepath.Join(dir, "fees.parquet"), "SELECT 1.25::DECIMAL(38, 2) AS amount")
	dataset := mustOpen(t, options(t), dir)
	expect(t, query(t, dataset, "SELECT sum(amount) FROM sales"), "1.250107")
	for _, declared := range dataset.Declared.Tables {
		expect(t, fmt.Sprint(declared.Column("amount").IsWide()), "true")
	}
}

func TestParquetStacksWithText(t *testing.T) {
	t.Parallel()
	dir := folder(t, map[string]string{"sales_03.csv": "id,amount\n3,0.5\n"})
	writeParquet(t, filepath.Join(dir, "sales_01.parquet"), "SELECT 1 AS id, 10 AS amount")
	writeParquet(t, filepath.Join(dir, "sales_02.parquet"), "SELECT 2 AS id, 20.25 AS amount")
	writeParquet(t, filepath.Join(dir, "sales_02 copy.parquet"), "SELECT 2 AS id, 20.25 AS amount")
	dataset := mustOpen(t, options(t), dir)
	expect(t, query(t, dataset, "SELECT sum(amount), count(DISTINCT source_file) FROM sales"), "30.75 | 3")
	expect(t, fmt.Sprint(len(dataset.Mounts)), "1")
}
