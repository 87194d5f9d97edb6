package bigquery

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	api "google.golang.org/api/bigquery/v2"

	"assay/internal/source/database"
	"assay/internal/table"
)

// readings holds the types that Assay can use, by their names in GoogleSQL.
var readings = map[string]database.Reading{
	"STRING": {Type: table.Text}, "TIME": {Type: table.Text}, "BOOL": {Type: table.Boolean}, "INT64": {Type: table.Integer},
	"FLOAT64": {Type: table.Number}, "NUMERIC": {Type: table.Number}, "BIGNUMERIC": {Type: table.Number},
	"DATE": {Type: table.Date}, "DATETIME": {Type: table.Timestamp}, "TIMESTAMP": {Type: table.Timestamp, Instant: true},
}

// typeName turns the REST API's older names into those of GoogleSQL.
func typeName(f *api.TableFieldSchema) string {
	if f.Mode == "REPEATED" {
		return "ARRAY"
	}
	return cmp.Or(map[string]string{"INTEGER": "INT64", "FLOAT": "FLOAT64", "BOOLEAN": "BOOL", "RECORD": "STRUCT"}[f.Type], f.Type)
}

// reader hands the pages of one result to a sink.
type reader struct {
	sink     database.Sink
	readings []database.Reading
	rows     uint64
}

func newReader(first *api.GetQueryResultsResponse, sink database.Sink) (*reader, error) {
	if first.Schema == nil {
		return nil, errors.New("the result has no schema")
	}
	r := &reader{sink: sink}
	var columns []table.Column
	for _, f := range first.Schema.Fields {
		reading := readings[typeName(f)]
		if reading.Type == "" {
			return nil, fmt.Errorf("the result has a column of type %s", typeName(f))
		}
		r.readings, columns = append(r.readings, reading), append(columns, table.Column{Name: f.Name, Type: reading.Type})
	}
	return r, sink.Columns(columns)
}

func (r *reader) take(page *api.GetQueryResultsResponse) error {
	for _, row := range page.Rows {
		if len(row.F) != len(r.readings) {
			return errors.New("a row does not match the result's schema")
		}
		cells := make([]any, len(row.F))
		for i, field := range row.F {
			var err error
			if cells[i], err = cell(field.V, r.readings[i]); err != nil {
				return err
			}
		}
		if err := r.sink.Row(cells); err != nil {
			return err
		}
	}
	r.rows += uint64(len(page.Rows))
	if page.PageToken == "" && r.rows != page.TotalRows {
		return fmt.Errorf("%d rows of %d came: %w", r.rows, page.TotalRows, io.ErrUnexpectedEOF)
	}
	return nil
}

// cell reads an instant, which is a count of microseconds. Other values come as text that database.Cell reads.
func cell(value any, reading database.Reading) (any, error) {
	if text, ok := value.(string); ok && reading.Instant {
		micros, err := strconv.ParseInt(text, 10, 64)
		return time.UnixMicro(micros).UTC(), err
	}
	return value, nil
}
