package query

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"assay/internal/catalog"
	"assay/internal/table"
)

// operandText writes a filter's value as text, from which every type is then read.
func operandText(value any) string {
	switch v := value.(type) {
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case time.Time:
		if DateOf(v).Equal(v) {
			return DateOf(v).String()
		}
		return v.Format(timestampLayout)
	case string, bool, int, int32, int64, uint64, fmt.Stringer:
		if text := fmt.Sprint(v); isText(text) {
			return text
		}
	}
	panic(malformed("Give text, numbers or booleans, and use is_null for a missing value.", "A filter has the value %q.", fmt.Sprint(value)))
}

// isText refuses what an engine would cut short or reject.
func isText(text string) bool { return utf8.ValidString(text) && !strings.ContainsRune(text, 0) }

// operand converts a filter's value to a parameter that compares with the given type.
func operand(value any, typ table.Type) typed {
	text := operandText(value)
	trimmed := strings.TrimSpace(text)
	switch {
	case typ == table.Text:
		return typed{expr: param(text), typ: typ}
	case typ == table.Boolean:
		if yes, err := strconv.ParseBool(trimmed); err == nil {
			return typed{expr: param(yes), typ: typ}
		}
	case typ.IsTime():
		if t, ok := timeOperand(trimmed); ok {
			return t
		}
	default:
		// Without a cast, the engine would give the parameter the column's type, and round 2.5 to fit.
		if whole, err := strconv.ParseInt(trimmed, 10, 64); err == nil {
			return typed{expr: cast(param(whole), table.Integer), typ: table.Integer}
		}
		if number, err := strconv.ParseFloat(trimmed, 64); err == nil && isFinite(number) {
			return typed{expr: cast(param(number), table.Number), typ: table.Number}
		}
	}
	panic(malformed("Write numbers with a decimal point and no separators, and dates as YYYY-MM-DD.",
		"%q is compared with values of type %s.", text, typ))
}

func isFinite(number float64) bool { return !math.IsNaN(number) && !math.IsInf(number, 0) }

const timestampLayout = "2006-01-02 15:04:05.999999"

// parseTime reads a day or a wall clock.
func parseTime(text string) (_ time.Time, _ table.Type, ok bool) {
	if t, err := time.Parse(time.DateOnly, text); err == nil {
		return t, table.Date, true
	}
	text = strings.Replace(strings.TrimSuffix(text, "Z"), "T", " ", 1)
	for _, layout := range []string{timestampLayout, "2006-01-02 15:04"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t, table.Timestamp, true
		}
	}
	return time.Time{}, "", false
}

func timeOperand(text string) (typed, bool) {
	t, typ, ok := parseTime(text)
	return typed{expr: cast(param(moment(operandText(t))), typ), typ: typ}, ok
}

func dateParam(d Date) expr { return cast(param(moment(d.String())), table.Date) }

func (c *compiler) today() Date {
	if c.scope.Today.IsZero() {
		panic(malformed("Give fixed dates.", "It counts from today, and today's date is not known."))
	}
	return c.scope.Today
}

func isFlag(c *catalog.Column) bool { return c != nil && c.Role == catalog.Flag }

// isYes is true, false or NULL as a flag says yes, no or nothing.
func isYes(flag typed) expr {
	yes := []string{"1"}
	switch {
	case flag.of != nil && len(flag.of.Yes) > 0:
		yes = flag.of.Yes
	case flag.typ == table.Boolean:
		return flag.expr
	case flag.typ == table.Text:
		yes = []string{"true"}
	}
	return oneOf(flag, mapped(yes, func(text string) typed { return operand(text, flag.typ) }))
}
