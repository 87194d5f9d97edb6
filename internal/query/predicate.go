package query

import (
	"slices"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/table"
)

var orderings = map[Op]string{Less: "<", AtMost: "<=", Greater: ">", AtLeast: ">=", Is: "="}

// predicate tests one value. Read gives the filter's Other.
func (s *schema) predicate(x Filter, value typed, read func(Value) typed) expr {
	if x.Part != "" {
		value = s.part(value, x.Part)
	}
	switch {
	case x.Period != nil:
		return during(value, *x.Period)
	case x.Op == "" && (value.typ == table.Boolean || isFlag(value.of)):
		return isYes(value)
	case x.Op == "":
		panic(malformed("Add an op.", "A filter with no op must be a condition, and this one gives %s.", value.typ))
	case x.Op == IsNull:
		return test("{} IS NULL", value.expr)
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
		return s.dialect.likeAnyCase(value.asText(), param(likePattern(x.Op, operandText(v))))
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
	return test("{} "+orderings[op]+" {}", a.expr, b.expr)
}

func isAnyOf(value typed, values []any) expr {
	var tests, days, exact []expr
	for _, v := range values {
		yes, isBool := v.(bool)
		switch {
		case isBool && isFlag(value.of) && yes:
			tests = append(tests, isYes(value))
		case isBool && isFlag(value.of):
			tests = append(tests, sql("NOT {}", isYes(value).within(atom)).binding(negation))
		case operand(v, value.typ).typ == table.Date:
			days = append(days, operand(v, value.typ).expr)
		default:
			exact = append(exact, operand(v, value.typ).expr)
		}
	}
	if len(days) > 0 {
		tests = append(tests, oneOf(value.asDay().expr, days))
	}
	if len(exact) > 0 {
		tests = append(tests, oneOf(value.expr, exact))
	}
	return or(tests...)
}

var likeEscaper = strings.NewReplacer("!", "!!", "%", "!%", "_", "!_")

func likePattern(op Op, text string) string {
	pattern := likeEscaper.Replace(text)
	if op != StartsWith {
		pattern = "%" + pattern
	}
	if op != EndsWith {
		pattern += "%"
	}
	return pattern
}

func (s *schema) againstQuery(value typed, x Filter) expr {
	r := s.subquery(x.Query)
	isSet := len(r.resolved.Dimensions) > 0
	if r.operand == nil || isSet && x.Op != Is {
		panic(malformed("Give it one measure and no dimension, or use is with a first dimension that has one key. "+
			"Amounts in several currencies need a filter on one.", "A filter's query does not give one value or one set."))
	}
	value, other := sideBySide(value, r.operandType)
	rows := selectFrom(r.operand.expr(), other.expr).expr()
	if isSet {
		return test("{} IN {}", value.expr, rows)
	}
	return test("{} "+orderings[x.Op]+" {}", value.expr, rows)
}

func isYear(value typed) bool {
	return value.of != nil && value.of.DatePart == "year" && !value.typ.IsTime()
}

func asInteger(value typed) expr {
	if value.typ.IsNumeric() {
		return value.expr
	}
	return sql("TRY_CAST({} AS BIGINT)", value.expr)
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

func (c *compiler) part(value typed, p Part) typed {
	if value.of != nil && value.of.DatePart == partUnits[p] && value.typ == table.Integer {
		return value
	}
	requireTime(value, "The "+partName(p))
	if p == HourOfDay {
		requireClock(value)
	}
	return typed{expr: c.dialect.part(partUnits[p], value.expr), typ: table.Integer}
}

func partName(p Part) string { return strings.ReplaceAll(string(p), "_", " ") }
