package layout

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
)

// period is what the name of a column says of time. What it leaves out is 0.
type period struct {
	year, quarter, month, day int
	// season is a year that spans two of the calendar, as written.
	season string
	// written is the name of a month.
	written string
}

// grain orders periods from the longest to the shortest.
type grain int

const (
	timeless grain = iota
	bySeason
	byYear
	byQuarter
	byMonth
	byDay
)

func (p period) grain() grain {
	for i, part := range []int{p.day, p.month, p.quarter, p.year, len(p.season)} {
		if part != 0 {
			return byDay - grain(i)
		}
	}
	return timeless
}

func (p period) with(other period) period {
	return period{cmp.Or(p.year, other.year), cmp.Or(p.quarter, other.quarter), cmp.Or(p.month, other.month),
		cmp.Or(p.day, other.day), cmp.Or(p.season, other.season), cmp.Or(p.written, other.written)}
}

func (p period) firstDay() time.Time {
	return time.Date(p.year, time.Month(p.month), max(p.day, 1), 0, 0, 0, 0, time.UTC)
}

var (
	periodToken   = regexp.MustCompile(`\pL+|\d+`)
	seasonPattern = regexp.MustCompile(`^(?i:fy ?)?((?:19|20)\d\d)[-/–](?:19|20)?(\d\d)$`)
	yearPattern   = regexp.MustCompile(`\b(19|20)\d\d\b`)
)

// periodOf reads "2024", "2023/24", "Q1 2024", "Triwulan II", "Mar", "Mar-24" and dates.
func periodOf(text string) (p period, ok bool) {
	const longest = 24
	if text = typing.WithoutMark(text); len(text) > longest {
		return p, false
	}
	if found := seasonPattern.FindStringSubmatch(text); found != nil {
		start, _ := strconv.Atoi(found[1])
		end, _ := strconv.Atoi(found[2])
		// 2011-12 is also a month.
		if (start+1)%100 == end && (end > 12 || !strings.Contains(text, "-") || len(text) > len("2011-12")) {
			return period{season: text}, true
		}
	}
	if day, isDay := typing.Day(text); isDay {
		return period{year: day.Year(), month: int(day.Month()), day: day.Day()}, true
	}
	if strings.ContainsAny(text, "%+") || strings.HasPrefix(text, "-") {
		return p, false
	}
	lists, tokens := vocabulary.Words(), periodToken.FindAllString(strings.ToLower(text), -1)
	for i := 0; i < len(tokens); i++ {
		number, _ := strconv.Atoi(tokens[i])
		switch token := tokens[i]; {
		case yearPattern.MatchString(token) && p.year == 0:
			p.year = number
		case vocabulary.Month(token) > 0 && p.month == 0:
			p.month, p.written = vocabulary.Month(token), text
		case lists.Quarters.Has(token) && i+1 < len(tokens) && quarterNumber(tokens[i+1]) > 0 && p.quarter == 0:
			i++
			p.quarter = quarterNumber(tokens[i])
		case len(token) == 2 && number > 0 && p.year == 0 && (p.quarter > 0 || i == 1 && tokens[0] == "fy"):
			p.year = 2000 + number
		case !lists.Years.Has(token):
			return period{}, false
		}
	}
	return p, p != period{}
}

func quarterNumber(token string) int {
	return 1 + max(slices.Index([]string{"1", "2", "3", "4"}, token), slices.Index([]string{"i", "ii", "iii", "iv"}, token))
}

func periodsIn(l line) (n int) {
	for column := range l.Cells {
		if _, ok := periodOf(l.text(column)); ok {
			n++
		}
	}
	return n
}

// yearIn returns the one year that titles name, or 0.
func yearIn(titles []string) (year int) {
	for _, title := range titles {
		if vocabulary.Words().Remarks.Starts(strings.ToLower(title)) {
			continue
		}
		for _, text := range yearPattern.FindAllString(title, -1) {
			named, _ := strconv.Atoi(text)
			if year != 0 && named != year || strings.Contains(title, text+"/") {
				return 0
			}
			year = named
		}
	}
	return year
}
