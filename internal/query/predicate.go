package query

import (
	"regexp"
	"slices"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/table"
)

var orderings = map[Op]string{Less: "<", AtMost: "<=", Greater: ">", AtLeast: ">=", Is: "="}

// predicate tests one value. Read gives the filter's Other.
func (s *schema) predicate(x Filter, value typed, read func(Value) typed) expr {
	if x.Part != "" {
		value = partOf(value, x.Part)
	}
	switch {
	case x.Period != nil:
		return during(value, *x.Period)
	case x.Op == "" && (value.typ == table.Boolean || isFlag(value.of)):
		return isYes(value)
	case x.Op == "":
		panic(malformed("Add an op.", "A filter with no op must be a condition, and this one gives %s.", value.typ))
	case x.Op == IsNull:
		return isNull(value.expr)
	case x.Op == NotNull:
		return notNull(value.expr)
	case x.Op == IsNot:
		x.Op, x.Part = Is, ""
		return untrue(s.predicate(x, value, read))
	case x.Other != nil:
		return compared(value, x.Op, read(*x.Other))
	case x.Query != nil:
		return s.againstQuery(value, x)
	case x.Op == Is:
		return isAnyOf(value, x.Values)
	case x.Op == Between:
		return and(compared(value, AtLeast, operand(x.Values[0], value.typ)), compared(value, AtMost, operand(x.Values[1], value.typ)))
	case orderings[x.Op] != "":
		return compared(value, x.Op, operand(x.Values[0], value.typ))
	}
	return or(mapped(x.Values, func(v any) expr {
		return matches(string(x.Op), lowered(value.asText()), lowered(literal(operandText(v)).expr))
	})...)
}

// sideBySide refuses values of unlike kinds. A date beside a timestamp means the whole day.
func sideBySide(a, b typed) (typed, typed) {
	if !sqltree.Comparable(a.typ, b.typ) {
		panic(malformed("Compare values of one kind.", "A filter compares %s with %s.", a.typ, b.typ))
	}
	if a.typ == table.Date || b.typ == table.Date {
		return a.asDay(), b.asDay()
	}
	return a, b
}

func compared(a typed, op Op, b typed) expr {
	a, b = sideBySide(a, b)
	return compare(a, orderings[op], b)
}

func isAnyOf(value typed, values []any) expr {
	var tests []expr
	var days, exact []typed
	for _, v := range values {
		yes, isBool := v.(bool)
		switch {
		case isBool && isFlag(value.of) && yes:
			tests = append(tests, isYes(value))
		case isBool && isFlag(value.of):
			tests = append(tests, not(isYes(value)))
		case operand(v, value.typ).typ == table.Date:
			days = append(days, operand(v, value.typ))
		default:
			exact = append(exact, operand(v, value.typ))
		}
	}
	if len(days) > 0 {
		tests = append(tests, oneOf(value.asDay(), days))
	}
	if len(exact) > 0 {
		tests = append(tests, and(append(bareTest(value, exact), oneOf(value, exact))...))
	}
	return or(tests...)
}

var (
	asciiText = regexp.MustCompile(`^[ -~]*$`)
	uuidText  = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

// bareTest finds a few texts by an index. Texts that the column's type might not hold would fail it.
func bareTest(value typed, texts []typed) []expr {
	const few = 100
	if value.bare == nil || value.typ != table.Text || len(texts) > few {
		return nil
	}
	fits := asciiText
	if isAmong(uuidTypes, nativeType(value.of)) {
		fits = uuidText
	}
	if slices.ContainsFunc(texts, func(t typed) bool { return !fits.MatchString(t.value.(string)) }) {
		return nil
	}
	loose := mapped(texts, func(t typed) typed { return typed{expr: param(untyped(t.value.(string)))} })
	return []expr{oneOf(typed{expr: *value.bare}, loose)}
}

func (s *schema) againstQuery(value typed, x Filter) expr {
	r := s.subquery(x.Query)
	isSet := len(r.resolved.Dimensions) > 0
	if r.operand == nil || isSet && x.Op != Is {
		panic(malformed("Give it one measure and no dimension, or use is with a first dimension that has one key. "+
			"Amounts in several currencies need a filter on one.", "A filter's query does not give one value or one set."))
	}
	value, other := sideBySide(value, r.operandType)
	if isSet {
		return test("{} IN {}", value.exact(), selectFrom(r.operand.expr(), other.exact()).expr())
	}
	return compare(value, orderings[x.Op], typed{expr: selectFrom(r.operand.expr(), other.expr).expr(), typ: other.typ})
}

func isYear(value typed) bool {
	return value.of != nil && value.of.DatePart == "year" && !value.typ.IsTime()
}

func asInteger(value typed) expr {
	if value.typ.IsNumeric() {
		return value.expr
	}
	return value.tryConvert(table.Integer)
}

// during keeps half-open bounds on the bare value, so that the engine can skip whole blocks of rows.
func during(value typed, p Period) expr {
	bound := dateParam
	if isYear(value) {
		if slices.ContainsFunc([]Date{p.From, p.To}, func(d Date) bool { return d.YearDay() != 1 }) {
			panic(unanswerable("Ask about whole years.", "The column %s holds only the year.", value.of.Name))
		}
		value.expr = asInteger(value)
		bound = func(d Date) expr { return operand(d.Year(), table.Integer).expr }
	} else {
		requireTime(value, "A period")
	}
	var bounds []expr
	if value.bare != nil && value.typ.IsTime() {
		bounds = bareBounds(*value.bare, p)
	}
	if !p.From.IsZero() {
		bounds = append(bounds, test("{} >= {}", value.expr, bound(p.From)))
	}
	if !p.To.IsZero() {
		bounds = append(bounds, test("{} < {}", value.expr, bound(p.To)))
	}
	if len(bounds) == 0 {
		return notNull(value.expr)
	}
	return and(bounds...)
}

// bareBounds leave two days to spare, which is more than any two time zones differ.
func bareBounds(bare expr, p Period) (bounds []expr) {
	day := func(d Date) expr { return marked("bare day", "", param(moment(d.String()))) }
	if from := p.From.Plus(-2, Day); !p.From.IsZero() && from.Year() >= 1 {
		bounds = append(bounds, test("{} >= {}", bare, day(from)))
	}
	if to := p.To.Plus(2, Day); !p.To.IsZero() && to.Year() <= 9999 {
		bounds = append(bounds, test("{} < {}", bare, day(to)))
	}
	return bounds
}

func (t typed) description() string {
	if t.of != nil {
		return t.of.Name
	}
	return "the value"
}

func requireTime(value typed, purpose string) {
	if !value.typ.IsTime() {
		panic(unanswerable("Use a column of dates.", "%s needs dates, and %s is of type %s.", purpose, value.description(), value.typ))
	}
}

func requireClock(value typed) {
	if value.typ == table.Date {
		panic(unanswerable("Ask by day or longer.", "There is no time of day in %s.", value.description()))
	}
}

var partUnits = map[Part]string{
	HourOfDay: "hour", DayOfWeek: "isodow", DayOfMonth: "day", MonthOfYear: "month", QuarterOfYear: "quarter",
}

func partOf(value typed, p Part) typed {
	if value.of != nil && value.of.DatePart == partUnits[p] && value.typ == table.Integer {
		return value
	}
	requireTime(value, "The "+partName(p))
	if p == HourOfDay {
		requireClock(value)
	}
	return typed{expr: timePart(partUnits[p], value.expr), typ: table.Integer}
}

func partName(p Part) string { return strings.ReplaceAll(string(p), "_", " ") }
