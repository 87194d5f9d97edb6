package database

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"assay/internal/query"
	"assay/internal/table"
)

// Cell converts a value to a cell of a type. It reads nil, bool, int64, uint64, float32, float64 and
// time.Time, and any of them as text or bytes. A number is rounded at most once, and never cut: an Integer
// that has a fraction or does not fit 64 bits is a float64. NaN and the infinities are NULL, as in DuckDB's results.
func Cell(t table.Type, value any) (any, error) {
	switch v := value.(type) {
	case nil:
		return nil, nil
	case string:
		return parseCell(t, v)
	case []byte:
		return parseCell(t, string(v))
	case time.Time:
		if t.IsTime() {
			return timeCell(t, v), nil
		}
		return parseCell(t, v.UTC().Format(time.DateTime+".999999999"))
	case int64:
		if t == table.Integer {
			return v, nil
		}
	case float32: // by its shortest digits, so that 0.1 stays 0.1
		return parseCell(t, strconv.FormatFloat(float64(v), 'f', -1, 32))
	case float64:
		return parseCell(t, strconv.FormatFloat(v, 'f', -1, 64))
	case bool:
		if t.IsNumeric() {
			return parseCell(t, map[bool]string{false: "0", true: "1"}[v])
		}
	case uint64:
	default:
		return nil, unconvertible(t)
	}
	return parseCell(t, fmt.Sprint(value))
}

// unconvertible does not repeat the value, which may be one that the log should not hold.
func unconvertible(t table.Type) error {
	return BadValue.Of(fmt.Errorf("a value is not of type %s", t))
}

func parseCell(t table.Type, text string) (any, error) {
	switch t {
	case table.Text:
		return strings.ToValidUTF8(text, "\uFFFD"), nil
	case table.Boolean:
		if yes, err := strconv.ParseBool(text); err == nil {
			return yes, nil
		}
	case table.Integer, table.Number:
		return parseNumber(t, text)
	case table.Date, table.Timestamp:
		for _, layout := range timeLayouts {
			if at, err := time.Parse(layout, text); err == nil {
				return timeCell(t, at), nil
			}
		}
	}
	return nil, unconvertible(t)
}

var timeLayouts = []string{time.DateOnly, time.DateTime, time.DateTime + "Z07", time.DateTime + "Z07:00",
	time.RFC3339, "2006-01-02T15:04:05"}

func timeCell(t table.Type, at time.Time) time.Time {
	if t == table.Date {
		year, month, day := at.Date()
		return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	}
	return at.UTC()
}

func parseNumber(t table.Type, text string) (any, error) {
	if digits, fraction, _ := strings.Cut(text, "."); t == table.Integer && strings.Trim(fraction, "0") == "" {
		if whole, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return whole, nil
		}
	}
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return nil, unconvertible(t)
	case math.IsNaN(number) || math.IsInf(number, 0):
		return nil, nil
	}
	return number, nil
}

// converter stands between an engine and a sink, and turns the driver's values into cells.
type converter struct {
	sink    Sink
	columns []table.Column
	stop    context.CancelFunc
	// refused is the sink's own error.
	refused error
}

func (c *converter) run(ctx context.Context, e Runner, st query.Statement) error {
	ctx, c.stop = context.WithCancel(ctx)
	defer c.stop()
	return e.Run(ctx, st, c)
}

func (c *converter) Columns(columns []table.Column) error {
	c.columns = columns
	return c.heard(c.sink.Columns(columns))
}

func (c *converter) Row(values []any) error {
	for i, column := range c.columns {
		var err error
		if values[i], err = Cell(column.Type, values[i]); err != nil {
			c.stop()
			return fmt.Errorf("column %d: %w", i+1, err)
		}
	}
	return c.heard(c.sink.Row(values))
}

func (c *converter) heard(err error) error {
	if err != nil {
		c.refused = err
		c.stop()
	}
	return err
}
