package typing_test

import (
	"database/sql"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duckdb/duckdb-go/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"pgregory.net/rapid"

	"assay/internal/duck"
	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line overrides it
	m.Run()
}

func decide(name string, texts ...string) *typing.Reading {
	profile := typing.NewProfile(name, time.Time{})
	for i, text := range texts {
		profile.Add(grid.TextCell(text), i+1)
	}
	reading := profile.Decide(typing.Given{})
	return &reading
}

func show(value any) string {
	if exact, ok := value.(duckdb.Decimal); ok {
		return fmt.Sprint(exact.Float64())
	}
	if whole, ok := value.(int64); ok {
		return fmt.Sprint(float64(whole))
	}
	return fmt.Sprint(value)
}

func convert(reading *typing.Reading, text string) string {
	value, _, ok := reading.Convert(grid.TextCell(text))
	if !ok {
		return "misfit"
	}
	return show(value)
}

func TestAmountsReadBackInEveryLocale(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		printer := message.NewPrinter(language.MustParse(rapid.SampledFrom([]string{"en", "de", "fr", "de-CH", "en-IN", "id"}).Draw(t, "locale")))
		format := rapid.SampledFrom([]string{"%.2f", "$%.2f", "%.2f €", "Rp %.2f", "USD %.2f"}).Draw(t, "format")
		negative := rapid.SampledFrom([]string{"-%s", "(%s)", "%s-"}).Draw(t, "negative")
		cents := rapid.SliceOfN(rapid.Int64Range(-1e12, 1e12), 1, 5).Draw(t, "cents")
		texts := make([]string, len(cents))
		for i, amount := range cents {
			if texts[i] = printer.Sprintf(format, float64(max(amount, -amount))/100); amount < 0 {
				texts[i] = fmt.Sprintf(negative, texts[i])
			}
		}
		reading := decide("amount", texts...)
		for i, text := range texts {
			if got, want := convert(reading, text), fmt.Sprint(float64(cents[i])/100); got != want {
				t.Fatalf("%q gave %s, want %s", text, got, want)
			}
		}
	})
}

func TestDatesAreReadRightlyOrDoubted(t *testing.T) {
	t.Parallel()
	layouts := []string{
		"2006-01-02", "2006/1/2", "02/01/2006", "1/2/2006", "02.01.2006", "01-02-06", "02/01/06", "2 Jan 2006",
		"Monday, January 2, 2006", "02-Jan-06", "2006-01-02T15:04:05Z", "1/2/2006 3:04 PM", "02/01/2006 15:04", "02/01/2006 15.04", "2.1.2006 15.04.05",
	}
	rapid.Check(t, func(t *rapid.T) {
		layout := rapid.SampledFrom(layouts).Draw(t, "layout")
		var texts []string
		for _, minutes := range rapid.SliceOfN(rapid.Int64Range(0, 60*365*24*60), 1, 2).Draw(t, "minutes") {
			texts = append(texts, time.Unix(minutes*60, 0).UTC().Format(layout))
		}
		reading := decide("when", texts...)
		for _, text := range texts {
			want, _ := time.Parse(layout, text)
			if got := convert(reading, text); got != show(want) && (reading.Doubt == nil || !strings.Contains(reading.Doubt.Remedy, "--date-order")) {
				t.Fatalf("%q gave %s, want %s", text, got, want)
			}
		}
	})
}

func TestNoiseOfFloatsIsNotKept(t *testing.T) {
	t.Parallel()
	if got := decide("sales", "261.96000000000004", "0.5").SQLType(); got != "DECIMAL(18,2)" {
		t.Errorf("noisy cents are stored as %s", got)
	}
	if got := convert(decide("rate", "0.3333333333333333"), "0.3333333333333333"); got != "0.3333333333333333" {
		t.Errorf("a third became %s", got)
	}
}

// A value that the sample never showed must stop the bulk cast, or get the value that reading it would give.
func TestBulkCastsAgreeWithConvertOrFail(t *testing.T) {
	t.Parallel()
	db, err := duck.Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	numbers := []string{"1.6", "00123", "1e-5", "0x1F", "12.345678", "n/a", "inf", "1,5", "-7", "x"}
	dressed := []string{"$5", "$-1,200.5", "-$0.25", "($1,000)", "$1.234", "$1,23", "$007", "€5", "5", "1,234", "1.234", "Rp 1,234", "Rp 1.234.567", "Rp 5,5", "-1.234,5 €", "(5"}
	percents := []string{"5%", "-0.7%", "29.1 %", "1.15%", "1,234%", "1.234%", "3,5%", "0.5", "%", "n/a", "(5%)"}
	dates := []string{"24-01-15", "2024-01-15 10:00:00", "2024-01-15T10:00:00+07:00", "01/25/2024", "25/01/24", "25/01/55", "infinity", "-"}
	for sample, late := range map[string][]string{
		"12": numbers, "12.25": numbers, "17850.0": numbers, "0.123456": {"nan", "inf", "2"}, "1,25": numbers, "0.30000000000000004": numbers,
		"2024-01-31": dates, "2024-01-31 08:00:00": dates, "2024-01-31 00:00:00": dates, "31/01/2024": dates, "31/01/24": dates,
		"1/31/2024 1:05 PM": dates, "2024-01-31T08:00:00Z": dates, "2024-01-31 08:00:00-05:00": dates, "2024-01-31 08:00:00.25": dates,
		"$1,234.25": dressed, "($12)": dressed, "1,234,567": dressed, "1.234,25": dressed, "Rp 15.000": dressed, "1.234,25 €": dressed,
		"12.5%": percents, "7%": percents, "12,25 %": percents, "33.3333%": percents,
		"true": {"FALSE", "t", "yes", "1"}, "word": {" a", "a ", "a\t", "\u00a0é\u00a0", "a\u00a0b", " ", "NA"}, "": {"5", "NA"},
	} {
		cast, ok := decide("value", sample).Cast("raw", "parsed", true)
		if !ok {
			t.Errorf("%q has no bulk cast", sample)
			continue
		}
		for _, text := range slices.Concat([]string{sample}, late) {
			got, err := castInBulk(db, cast, text)
			if want := convert(decide("value", sample, text), text); err == nil && got != want || err != nil && text == sample {
				t.Errorf("%q after %q gave %s (%v), want %s", text, sample, got, err, want)
			}
		}
	}
}

func castInBulk(db *sql.DB, cast typing.Cast, text string) (string, error) {
	var value any
	err := db.QueryRow("SELECT "+cast.Result+" FROM (SELECT *, "+cast.Parse+" AS parsed FROM unnest([?::VARCHAR]) t(raw))", text).Scan(&value)
	return show(value), err
}

func FuzzEveryProfiledCellConverts(f *testing.F) {
	f.Add("order date", "31/01/2024 1:05 pm", "45000.5")
	f.Add("price", "(Rp 1.234,50)", "1e-3%")
	f.Add("month", "Jan-24", "202401")
	f.Fuzz(func(t *testing.T, name, first, second string) {
		reading := decide(name, first, second)
		for _, text := range []string{first, second} {
			if _, _, ok := reading.Convert(grid.TextCell(text)); !ok {
				t.Errorf("%q does not fit its own column, of type %s", text, reading.SQLType())
			}
		}
	})
}
