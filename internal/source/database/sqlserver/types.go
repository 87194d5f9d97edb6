package sqlserver

import (
	"cmp"
	"database/sql"
	"fmt"
	"time"

	"assay/internal/source/database"
	"assay/internal/table"
)

// readings has no timestamp, which here is a row's version.
var readings = database.Readings{}.
	With(database.Reading{Type: table.Integer}, "tinyint, smallint, int, bigint").
	With(database.Reading{Type: table.Number}, "decimal, numeric, real, float").
	With(database.Reading{Type: table.Number, Unit: table.Money}, "money, smallmoney").
	With(database.Reading{Type: table.Boolean}, "bit").
	With(database.Reading{Type: table.Date}, "date").
	With(database.Reading{Type: table.Timestamp}, "smalldatetime, datetime, datetime2").
	With(database.Reading{Type: table.Timestamp, Instant: true}, "datetimeoffset").
	With(database.Reading{Type: table.Text}, "char, nchar, varchar, nvarchar, text, ntext, uniqueidentifier, time")

func readerOf(column *sql.ColumnType) database.Reader {
	native := column.DatabaseTypeName()
	reader := database.Reader{Type: cmp.Or(readings.Of(native).Type, table.Text)}
	switch _, scale, _ := column.DecimalSize(); {
	case native == "DECIMAL" && scale == 0:
		reader.Type = table.Integer
	case native == "UNIQUEIDENTIFIER":
		reader.Mend = func(value any) any {
			if b, ok := value.([]byte); ok && len(b) == 16 {
				return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
			}
			return value
		}
	case native == "REAL": // the driver has widened it, which adds false digits
		reader.Mend = func(value any) any {
			if wide, ok := value.(float64); ok {
				return float32(wide)
			}
			return value
		}
	case native == "TIME":
		reader.Mend = func(value any) any {
			at, _ := value.(time.Time)
			return at.Format("15:04:05.9999999")
		}
	}
	return reader
}
