package mysql

import (
	"cmp"
	"database/sql"
	"math/big"

	"assay/internal/source/database"
	"assay/internal/table"
)

// readings keeps tinyint(1) an integer: BOOLEAN means it, but it can hold 2.
var readings = database.Readings{}.
	With(database.Reading{Type: table.Integer}, "tinyint, smallint, mediumint, int, bigint, year, bit").
	With(database.Reading{Type: table.Number}, "decimal, float, double").
	With(database.Reading{Type: table.Boolean}, "bit(1)").
	With(database.Reading{Type: table.Date}, "date").
	With(database.Reading{Type: table.Timestamp}, "datetime").
	With(database.Reading{Type: table.Timestamp, Instant: true}, "timestamp").
	With(database.Reading{Type: table.Text}, "char, varchar, tinytext, text, mediumtext, longtext").
	With(database.Reading{Type: table.Text}, "enum, set, time, uuid, inet4, inet6")

func readerOf(column *sql.ColumnType) database.Reader {
	native := column.DatabaseTypeName()
	reader := database.Reader{Type: cmp.Or(readings.Of(native).Type, table.Text)}
	switch _, scale, _ := column.DecimalSize(); {
	case native == "DECIMAL" && scale == 0:
		reader.Type = table.Integer
	case native == "BIT":
		reader.Mend = bits
	case reader.Type.IsTime():
		reader.Mend = onCalendar
	}
	return reader
}

func bits(value any) any {
	bytes, _ := value.([]byte)
	return new(big.Int).SetBytes(bytes).String()
}

// onCalendar makes NULL of the dates that only MySQL has, such as 0000-00-00 and 2024-02-00.
func onCalendar(value any) any {
	at, _ := database.Cell(table.Timestamp, value)
	return at
}
