package workbook

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"assay/internal/source/grid/gridtest"
)

func TestAFormatGivesANumberItsMeaning(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		code  string
		value float64
		want  string
	}{
		{"General", 1.5, "1.5"},
		{"0", 1.6, "1.6"},
		{"0.00E+00", 1e21, "1000000000000000000000"},
		{`#,##0;[Red]-#,##0`, -5, "-5"},
		{`0 "days"`, 3, "3"},
		{`0.0\h`, 3, "3"},
		{`0 "pcs"`, 3, "3"},
		{`_(* #,##0_);_(* \(#,##0\);_(* "-"??_);_(@_)`, 3, "3"},
		{`#,##0_€`, 3, "3"},
		{"0.0%", 0.125, "0.125%"},
		{`0"%"`, 12, "12"},
		{`$#,##0.00_);($#,##0.00)`, 2, "$2"},
		{`_("$"* #,##0.00_)`, 2, "$2"},
		{`#,##0.00\ "€"`, 2, "€2"},
		{`[$£-809]#,##0`, 2, "£2"},
		{`[$-409]#,##0`, 2, "2"},
		{`#,##0\ [$CHF]`, 2, "CHF2"},
		{`"Rp"#,##0`, 2, "Rp2"},
		{`"R$"\ 0`, 2, "R$2"},
		{`0\ \U\S\D`, 2, "USD2"},
		{`"$"#,##0,"K"`, 2000, "$2000"},
		{"00000", 501, `"00501"`},
		{"00000", 1.5, "1.5"},
		{"dd/mm/yy", 45351, "2024-02-29"},
		{"mmm", 45351, "2024-02-29"},
		{`[$-F800]dddd\,\ mmmm\ dd\,\ yyyy`, 45351, "2024-02-29"},
		{"yyyy-mm-dd", 45351.75, "2024-02-29T18:00:00"},
		{"yyyy-mm-dd", 45350.9999999999, "2024-02-29"},
		{"m/d/yy h:mm", 45351, "2024-02-29T00:00:00"},
		{"yyyy-mm-dd", 1, "1900-01-01"},
		{"yyyy-mm-dd", 60, "#NODATE"},
		{"yyyy-mm-dd", 61, "1900-03-01"},
		{"yyyy-mm-dd", 0, "#NODATE"},
		{"yyyy-mm-dd", -2, "1899-12-28"},
		{"yyyy-mm-dd", 20240131, "20240131"},
		{"h:mm AM/PM", 0.5625, `"13:30:00"`},
		{"mm:ss", 90.0 / 86400, `"00:01:30"`},
		{"[h]:mm", 1.5, `"36:00:00"`},
		{"hh:mm", 45351.5, "2024-02-29T12:00:00"},
	} {
		if got := gridtest.Show(parseFormat(c.code).cell(c.value, epoch1900)); got != c.want {
			t.Errorf("%v as %s: got %s, want %s", c.value, c.code, got, c.want)
		}
	}
}

func TestSerialsGiveBackTheirMoment(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		e := epoch(rapid.Bool().Draw(t, "1904"))
		want := time.UnixMilli(rapid.Int64Range(-2e12, 8e12).Draw(t, "millis")).UTC()
		serial := float64(want.UnixMilli()-e.day().UnixMilli()) / millisPerDay
		if got := builtinFormat(22).cell(serial, e).Time; !got.Equal(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
