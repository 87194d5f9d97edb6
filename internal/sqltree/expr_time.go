package sqltree

import (
	"slices"
	"strconv"
	"strings"
)

var (
	timeUnits = []string{"year", "quarter", "month", "week", "day", "hour", "minute", "second"}
	timeParts = append([]string{"isodow", "dow", "doy"}, timeUnits...)
	partNames = map[string]string{"dayofweek": "dow", "dayofyear": "doy", "dayofmonth": "day", "weekofyear": "week"}
)

func timeUnit(word string) string {
	word = strings.TrimSuffix(strings.ToLower(word), "s")
	if part, ok := partNames[word]; ok {
		return part
	}
	return word
}

// timeFunction reads the calls that name a unit of time, which SQL cannot take as a parameter.
// It returns nil for any other call.
func (r *exprReader) timeFunction(name string, args []Node) *Expr {
	switch {
	case len(args) == 1 && slices.Contains(timeParts, timeUnit(name)):
		return r.inUnit("date_part", name, timeParts, args)
	case name == "date_part" && len(args) == 2:
		return r.inUnit(name, args[0].Node("literal").Text("text"), timeParts, args[1:])
	case name == "date_trunc" && len(args) == 2, name == "date_diff" && len(args) == 3:
		return r.inUnit(name, args[0].Node("literal").Text("text"), timeUnits, args[1:])
	case (name == "+" || name == "-" || name == "date_add") && len(args) == 2:
		count, unit := r.interval(args[1])
		if count == nil {
			return nil
		}
		if name == "-" {
			count = &Expr{Op: OpNegate, Args: []*Expr{count}}
		}
		e := r.inUnit("date_add", unit, timeUnits, args[:1])
		e.Args = append(e.Args, count)
		return e
	}
	return nil
}

func (r *exprReader) inUnit(op, unit string, allowed []string, args []Node) *Expr {
	if unit = timeUnit(unit); !slices.Contains(allowed, unit) {
		return r.reject("The unit of %s must be one of: %s.", op, strings.Join(allowed, ", "))
	}
	e := r.node(op, args...)
	e.Unit = unit
	return e
}

// interval reads INTERVAL '3 days', or INTERVAL 3 DAY, which DuckDB writes as to_days(3).
func (r *exprReader) interval(n Node) (count *Expr, unit string) {
	if unit, ok := strings.CutPrefix(n.Text("function_name"), "to_"); ok && len(callArguments(n)) == 1 {
		return r.read(callArguments(n)[0]), unit
	}
	if n.Text("class") != "CAST" || castName(n) != "interval" {
		return nil, ""
	}
	digits, unit, _ := strings.Cut(n.Node("child").Node("literal").Text("text"), " ")
	whole, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return r.reject("An interval must be a whole number and one unit, such as INTERVAL 3 DAY."), "day"
	}
	return &Expr{Op: OpLiteral, Value: whole}, unit
}
