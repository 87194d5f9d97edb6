package documents

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

var figures = map[string]string{
	"due within thirty (30) days":             "30 day",
	"2 10 net 30":                             "30 day",
	"Net 45 days from the invoice":            "45 day",
	"a 14-day trial, then 2 business days":    "14 day, 2 business day",
	"1.1% a month, or 7 percent a year":       "0.011 percent, 0.07 percent",
	"at most $1,250.50 and $2.5 million, $5k": "1250.5 money, 2500000 money, 5000 money",
	"uang muka Rp 1.500 dan Rp2,5 juta":       "1500 money, 2500000 money",
	"dalam 7 hari kerja untuk 100 unit":       "7 business day, 100 unit",
	"a fee of €1.500":                         "1500 money?",
	"in 5-10 days, or $5 to $9":               "10 day?, 5 money?, 9 money?",
	"$2bn, Rp 5 jt and Rp 2 milyar":           "2000000000 money, 5000000 money, 2000000000 money",
	"$2B, $3 M, $4MM and Rp2M":                "2 money?, 3 money?, 4 money?, 2000000 money?",
	"€1 500 for 2 500 units":                  "1 money?, 500 unit?",
	"Section 4.2 applies from May 15, 2024":   "",
}

func TestFiguresAreReadWithTheirUnits(t *testing.T) {
	t.Parallel()
	for sentence, want := range figures {
		var got []string
		for _, f := range figuresIn(sentence) {
			got = append(got, f.Number()+" "+f.Unit+map[bool]string{true: "?"}[f.Unclear])
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q gives %q, want %q", sentence, got, want)
		}
	}
}

func FuzzFiguresAndMixedQuestions(f *testing.F) {
	for sentence := range figures {
		f.Add(sentence)
	}
	f.Add("orders over the limit in our contract by region")
	f.Fuzz(func(t *testing.T, text string) {
		for _, found := range figuresIn(text) {
			if !strings.Contains(strings.ReplaceAll(text, ")", ""), found.Text) || math.IsNaN(found.Value) || found.Value < 0 {
				t.Errorf("%q gives %s", text, fmt.Sprint(found.Figure))
			}
		}
		if m, ok := mixedOf(text); ok && !strings.HasPrefix(text, m.before) {
			t.Errorf("%q gives %+v", text, m)
		}
	})
}
