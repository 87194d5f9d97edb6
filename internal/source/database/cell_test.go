package database_test

import (
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"assay/internal/source/database"
	"assay/internal/table"
)

func at(text string) time.Time {
	parsed, err := time.Parse(time.DateTime, (text + " 00:00:00")[:max(len(text), len(time.DateTime))])
	if err != nil {
		panic(err)
	}
	return parsed
}

func TestCell(t *testing.T) {
	t.Parallel()
	jakarta := time.Date(2024, 3, 1, 2, 0, 0, 0, time.FixedZone("", 7*3600))
	for _, c := range []struct {
		as          table.Type
		value, want any
	}{
		{table.Integer, "9007199254740993.000", int64(9007199254740993)},
		{table.Integer, []byte("-9223372036854775808"), int64(math.MinInt64)},
		{table.Integer, uint64(math.MaxInt64), int64(math.MaxInt64)},
		{table.Integer, uint64(math.MaxUint64), float64(math.MaxUint64)},
		{table.Integer, "2.5", 2.5},
		{table.Integer, "1.0e3", 1000.0},
		{table.Integer, 1e15, int64(1e15)},
		{table.Integer, true, int64(1)},
		{table.Number, float32(0.1), 0.1},
		{table.Number, 0.1 + math.SmallestNonzeroFloat64, 0.1},
		{table.Number, int64(3), 3.0},
		{table.Number, "NaN", nil},
		{table.Number, math.Inf(-1), nil},
		{table.Boolean, int64(0), false},
		{table.Boolean, "t", true},
		{table.Date, "2024-02-29 13:00:00", at("2024-02-29")},
		{table.Date, jakarta, at("2024-03-01")},
		{table.Timestamp, jakarta, at("2024-02-29 19:00:00")},
		{table.Timestamp, "2024-03-01 02:00:00.25+05:30", at("2024-02-29 20:30:00.25")},
		{table.Timestamp, "2024-03-01", at("2024-03-01")},
		{table.Text, int64(7), "7"},
		{table.Text, []byte("a\xff"), "a\uFFFD"},
		{table.Text, "", ""},
		{table.Text, nil, nil},
	} {
		if got, err := database.Cell(c.as, c.value); err != nil || got != c.want {
			t.Errorf("%#v as %s: got %#v, %v; want %#v", c.value, c.as, got, err, c.want)
		}
	}
	for as, value := range map[table.Type]any{table.Number: "$1.50", table.Integer: "", table.Boolean: int64(2),
		table.Date: "soon", table.Text: []any{}} {
		if got, err := database.Cell(as, value); !errors.Is(err, database.BadValue) {
			t.Errorf("%#v as %s: got %#v, %v; want an error", value, as, got, err)
		}
	}
}

func FuzzCell(f *testing.F) {
	for _, seed := range []string{"12.000", "-1e400", "NaN", "2024-02-29 10:00:00+07", "true", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, kind := range []table.Type{table.Text, table.Boolean, table.Integer, table.Number, table.Date, table.Timestamp} {
			cell, err := database.Cell(kind, text)
			if number, _ := cell.(float64); math.IsNaN(number) || math.IsInf(number, 0) {
				t.Errorf("%q became %v", text, number)
			}
			if again, againErr := database.Cell(kind, cell); err == nil && (againErr != nil || fmt.Sprint(again) != fmt.Sprint(cell)) {
				number, isNumber := cell.(float64)
				if whole, _ := again.(int64); !isNumber || float64(whole) != number {
					t.Errorf("as a %s, %q became %v and then %v: %v", kind, text, cell, again, againErr)
				}
			}
		}
	})
}
