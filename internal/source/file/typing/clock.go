package typing

import (
	"regexp"
	"strings"
	"time"
)

// clock is a time of day, with the zone that it was written in.
type clock struct {
	sinceMidnight, offset time.Duration
	zoned                 bool
}

// cutClock splits text into its day and the time after it, such as "T08:26:00.5+07:00" or " 8:26 PM".
func cutClock(text string) (day string, c clock, ok bool) {
	text = withColons(text)
	colon := strings.IndexByte(text, ':')
	if colon < 0 {
		return text, clock{}, true
	}
	day = strings.TrimRight(text[:colon], "0123456789")
	hours, rest := text[len(day):colon], text[colon:]
	if !isDayPart(hours) || !strings.HasSuffix(day, " ") && !strings.HasSuffix(day, "T") {
		return "", clock{}, false
	}
	day = strings.TrimSuffix(strings.TrimRight(day[:len(day)-1], " ,"), " at")

	for _, unit := range []time.Duration{time.Minute, time.Second} {
		if strings.HasPrefix(rest, ":") && leadingDigits(rest[1:]) == 2 && rest[1] < '6' {
			c.sinceMidnight, rest = c.sinceMidnight+time.Duration(atoi(rest[1:3]))*unit, rest[3:]
		}
	}
	if rest != "" && isMarkByte(rest[0]) {
		end := 1 + leadingDigits(rest[1:])
		c.sinceMidnight, rest = c.sinceMidnight+time.Duration(atoi((rest[1:end] + "000000")[:6]))*time.Microsecond, rest[end:]
	}
	hour, rest := cutMeridiem(atoi(hours), strings.ToLower(strings.TrimLeft(rest, " \u00a0\u202f")))
	c.sinceMidnight += time.Duration(hour) * time.Hour
	c.offset, ok = parseZone(strings.TrimSpace(rest))
	c.zoned = rest != ""
	return day, c, ok && hour < 24
}

var dottedClock = regexp.MustCompile(`^(.{6,} \d\d?)\.(\d\d)(\.\d\d)?( [AaPp][Mm])?$`)

// withColons respells a time after a date, such as the 14.30 of Indonesian and Finnish spreadsheets.
func withColons(text string) string {
	if space := strings.IndexByte(text, ' '); space < 0 || !strings.Contains(text[space:], ".") {
		return text
	}
	if parts := dottedClock.FindStringSubmatch(text); parts != nil {
		return parts[1] + ":" + parts[2] + strings.Replace(parts[3], ".", ":", 1) + parts[4]
	}
	return text
}

func cutMeridiem(hour int, text string) (int, string) {
	for i, sign := range []string{"am", "pm", "a.m.", "p.m."} {
		if rest, found := strings.CutPrefix(text, sign); found && hour <= 12 {
			return hour%12 + i%2*12, rest
		}
	}
	return hour, text
}

// parseZone reads "", "z", "utc", "+07", "+0700" and "gmt+07:00".
func parseZone(text string) (time.Duration, bool) {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "utc"), "gmt")
	if text == "" || text == "z" {
		return 0, true
	}
	digits := strings.Replace(text[1:], ":", "", 1)
	if len(digits) == 2 {
		digits += "00"
	}
	if len(digits) != 4 || !allDigits(digits) {
		return 0, false
	}
	offset := time.Duration(atoi(digits[:2]))*time.Hour + time.Duration(atoi(digits[2:]))*time.Minute
	if text[0] == '-' {
		return -offset, true
	}
	return offset, text[0] == '+'
}

// dateOfTime returns a time that a file stored as one.
func dateOfTime(t time.Time) date {
	year, month, day := t.Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, t.Location())
	return date{parts: [3]int{year, int(month), day}, clock: clock{sinceMidnight: t.Sub(midnight)}}
}

// isSerial reports whether a number may count the days to a date between about 1927 and 2090.
func isSerial(n number) bool {
	return n.currency == "" && !n.percent && n.fits[0] && !n.values[0].negative &&
		len(n.values[0].whole) == 5 && n.values[0].whole < "70000"
}

func dateOfSerial(n number, epoch time.Time) date {
	if epoch.IsZero() {
		epoch = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	}
	return dateOfTime(epoch.Add(time.Duration(n.values[0].float() * float64(24*time.Hour))).Round(time.Second))
}
