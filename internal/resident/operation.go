package resident

import (
	"math"
	"slices"
	"time"
)

type operation func(args ...vector) vector

var operations = map[string]operation{
	equal:                          comparison(func(order int) bool { return order == 0 }),
	"COMPARE_NOTEQUAL":             comparison(func(order int) bool { return order != 0 }),
	"COMPARE_LESSTHAN":             comparison(func(order int) bool { return order < 0 }),
	"COMPARE_LESSTHANOREQUALTO":    comparison(func(order int) bool { return order <= 0 }),
	"COMPARE_GREATERTHAN":          comparison(func(order int) bool { return order > 0 }),
	"COMPARE_GREATERTHANOREQUALTO": comparison(func(order int) bool { return order >= 0 }),
	"COMPARE_DISTINCT_FROM":        isDistinct,
	"COMPARE_IN":                   isAmong,
	"OPERATOR_IS_NULL":             nullTest(true),
	"OPERATOR_IS_NOT_NULL":         nullTest(false),
	"OPERATOR_NOT":                 not,
	and:                            conjunction(truth(false)),
	"CONJUNCTION_OR":               conjunction(truth(true)),
	"OPERATOR_COALESCE":            coalesce,
	"CASE_EXPR":                    choose,
	"nullif":                       nullIf,
	"abs":                          absolute,
	"+":                            addition(1),
	"-":                            addition(-1),
	"*":                            multiply,
	"/":                            divide,
}

var condition = typ{kind: boolean}

func comparison(holds func(order int) bool) operation {
	return func(args ...vector) vector {
		args, t := alike(args...)
		return strictly(condition, args, func(c []cell) cell { return truth(holds(t.compare(c[0], c[1]))) })
	}
}

func (k kind) differ(a, b cell) bool {
	return a.isNull != b.isNull || !a.isNull && k.compare(a, b) != 0
}

func isDistinct(args ...vector) vector {
	args, t := alike(args...)
	return combine(condition, args, func(c []cell) cell { return truth(t.differ(c[0], c[1])) })
}

func isAmong(args ...vector) vector {
	const mostListed = 32
	require(len(args) <= mostListed)
	args, t := merged(args...)
	return combine(condition, args, func(c []cell) cell {
		isFound := !c[0].isNull && slices.ContainsFunc(c[1:], func(other cell) bool { return !t.differ(c[0], other) })
		if !isFound && slices.Contains(c, null) {
			return null
		}
		return truth(isFound)
	})
}

func nullTest(isNull bool) operation {
	return func(args ...vector) vector {
		return combine(condition, args, func(c []cell) cell { return truth(c[0].isNull == isNull) })
	}
}

func not(args ...vector) vector {
	return strictly(condition, []vector{args[0].cast(condition)}, func(c []cell) cell { return truth(!c[0].isTrue()) })
}

// conjunction takes the one value that settles it, whatever else is NULL.
func conjunction(settling cell) operation {
	return func(args ...vector) vector {
		args, t := alike(args...)
		require(t == condition)
		return combine(t, args, func(c []cell) cell {
			switch {
			case slices.Contains(c, settling):
				return settling
			case slices.Contains(c, null):
				return null
			}
			return c[0]
		})
	}
}

func coalesce(args ...vector) vector {
	args, t := merged(args...)
	return combine(t, args, func(c []cell) cell {
		return c[max(slices.IndexFunc(c, func(one cell) bool { return !one.isNull }), 0)]
	})
}

// choose is a CASE with one WHEN.
func choose(args ...vector) vector {
	require(len(args) == 3)
	results, t := merged(args[1:]...)
	return combine(t, append(results, args[0].cast(condition)), func(c []cell) cell {
		if c[2].isTrue() {
			return c[0]
		}
		return c[1]
	})
}

func nullIf(args ...vector) vector {
	return choose(isDistinct(args...), args[0], constant(typ{}, null, len(args[0].codes)))
}

func absolute(args ...vector) vector {
	t := args[0].typ
	require(t.kind == exact || t.kind == float)
	return strictly(t, args, func(c []cell) cell {
		if t.kind == float {
			return ofFloat(math.Abs(c[0].float()))
		}
		return cell{number: max(c[0].number, product(c[0].number, -1))}
	})
}

func inFloats(args []vector, apply func(a, b float64) float64) vector {
	args, t := alike(args...)
	require(len(args) == 2 && (t.kind == exact || t.kind == float))
	t = typ{kind: float}
	return strictly(t, []vector{args[0].cast(t), args[1].cast(t)}, func(c []cell) cell { return ofFloat(apply(c[0].float(), c[1].float())) })
}

func areExact(args []vector) bool {
	return len(args) == 2 && args[0].kind == exact && args[1].kind == exact
}

func addition(sign int64) operation {
	return func(args ...vector) vector {
		if !areExact(args) {
			return inFloats(args, func(a, b float64) float64 { return a + float64(sign)*b })
		}
		args, t := alike(args...)
		return strictly(t, args, func(c []cell) cell { return cell{number: sum(c[0].number, product(c[1].number, sign))} })
	}
}

func multiply(args ...vector) vector {
	if !areExact(args) {
		return inFloats(args, func(a, b float64) float64 { return a * b })
	}
	t := typ{exact, args[0].scale + args[1].scale}
	require(t.scale <= mostScale)
	return strictly(t, args, func(c []cell) cell { return cell{number: product(c[0].number, c[1].number)} })
}

func divide(args ...vector) vector {
	return inFloats(args, func(a, b float64) float64 { return a / b })
}

func truncated(days vector, unit string) vector {
	months := map[string]time.Month{"month": 1, "quarter": 3, "year": 12}[unit]
	require(days.kind == date && (months > 0 || unit == "week"))
	return strictly(days.typ, []vector{days}, func(c []cell) cell {
		day := c[0].time()
		if months == 0 {
			return cellOf(day.AddDate(0, 0, -int(day.Weekday()+6)%7))
		}
		return cellOf(time.Date(day.Year(), day.Month()-(day.Month()-1)%months, 1, 0, 0, 0, 0, time.UTC))
	})
}
