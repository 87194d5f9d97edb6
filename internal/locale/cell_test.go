package locale_test

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"assay/internal/locale"
	"assay/internal/table"
)

func day(iso string) time.Time {
	t, _ := time.Parse(time.DateOnly, iso)
	return t
}

func TestCells(t *testing.T) {
	t.Parallel()
	unit := func(u table.Unit) table.Column { return table.Column{Type: table.Number, Unit: u} }
	grain := func(g string) table.Column { return table.Column{Type: table.Date, Grain: g} }
	for _, c := range []struct {
		column                  table.Column
		value                   any
		cell, brief, indonesian string
	}{
		{unit(""), 1204311.5, "1,204,311.50", "1.2M", "1,2 jt"},
		{unit(""), 117483.39, "117,483.39", "117,483", "117.483"},
		{unit(""), 999999.7, "999,999.70", "1M", "1 jt"},
		{unit(""), 999960000.0, "999,960,000.00", "1B", "1 miliar"},
		{unit(""), 0.004123, "0.00412", "0.00412", "0,00412"},
		{unit(""), 36.5, "36.50", "36.5", "36,5"},
		{unit(""), math.Copysign(0, -1), "0.00", "0", "0"},
		{unit(""), 3e-17, "3e-17", "3e-17", "3e-17"},
		{unit(""), int64(math.MinInt64), "-9,223,372,036,854,775,808", "-9.22e+18", "-9,22e+18"},
		{unit(""), nil, "–", "(blank)", "(kosong)"},
		{unit(table.Money), 12.5, "12.50", "12.50", "12,50"},
		{unit("USD"), -2500000.0, "-$2,500,000.00", "-$2.5M", "-$2,5 jt"},
		{unit("CHF"), int64(12), "CHF 12", "CHF 12", "CHF 12"},
		{unit("£"), 3.0, "£3.00", "£3", "£3"},
		{unit("days"), 4.25, "4.25 days", "4.25 days", "4,25 hari"},
		{unit(table.Fraction), 0.18, "18.0%", "18%", "18%"},
		{unit(table.Fraction), 0.9997, "99.97%", "99.97%", "99,97%"},
		{unit(table.Fraction), 0.00032, "0.032%", "0.032%", "0,032%"},
		{unit(table.Percent), -12.34, "-12.3%", "-12.3%", "-12,3%"},
		{unit(table.Code), int64(10248001), "10248001", "10248001", "10248001"},
		{table.Column{Part: "day_of_week"}, int64(7), "Sunday", "Sunday", "Minggu"},
		{grain(""), day("2025-08-17"), "2025-08-17", "17 August 2025", "17 Agustus 2025"},
		{grain("month"), day("2024-03-01"), "March 2024", "March 2024", "Maret 2024"},
		{grain("quarter"), day("1997-07-01"), "Q3 1997", "Q3 1997", "kuartal 3 1997"},
		{table.Column{Type: table.Boolean}, true, "yes", "yes", "ya"},
		{table.Column{Type: table.Text}, "a\x1b[2J\nb\u202e", "a [2J b ", "a [2J b ", "a [2J b "},
	} {
		got := [3]string{locale.English.Cell(c.column, c.value), locale.English.Brief(c.column, c.value), locale.Indonesian.Brief(c.column, c.value)}
		if want := [3]string{c.cell, c.brief, c.indonesian}; got != want {
			t.Errorf("%v gave %q, want %q", c.value, got, want)
		}
	}
}

func TestPeriods(t *testing.T) {
	t.Parallel()
	for _, c := range [][4]string{
		{"2024-01-01", "2025-01-01", "2024", "2024"},
		{"2025-07-01", "2025-10-01", "Q3 2025", "kuartal 3 2025"},
		{"2024-02-01", "2024-03-01", "February 2024", "Februari 2024"},
		{"2022-01-01", "2025-01-01", "2022 to 2024", "2022 sampai 2024"},
		{"2024-02-01", "2024-05-01", "February to April 2024", "Februari sampai April 2024"},
		{"2023-07-01", "2024-07-01", "July 2023 to June 2024", "Juli 2023 sampai Juni 2024"},
		{"2025-08-01", "2025-08-18", "1 to 17 August 2025", "1 sampai 17 Agustus 2025"},
		{"2025-01-01", "2025-08-18", "1 January to 17 August 2025", "1 Januari sampai 17 Agustus 2025"},
		{"2025-08-17", "2025-08-18", "17 August 2025", "17 Agustus 2025"},
	} {
		from, to := day(c[0]), day(c[1])
		if en, id := locale.English.Period(from, to), locale.Indonesian.Period(from, to); en != c[2] || id != c[3] {
			t.Errorf("%v gave %q and %q", c, en, id)
		}
	}
}

func TestCompactNumbersStayWithinOnePercent(t *testing.T) {
	t.Parallel()
	plain := strings.NewReplacer(",", "", "M", "e6", "B", "e9", "T", "e12")
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.Float64Range(-10, 10).Draw(t, "digits") * math.Pow10(rapid.IntRange(-12, 20).Draw(t, "size"))
		text := locale.English.Compact(v)
		if read, err := strconv.ParseFloat(plain.Replace(text), 64); err != nil || math.Abs(read-v) > math.Abs(v)/100 {
			t.Fatalf("%v is written %s", v, text)
		}
	})
}
