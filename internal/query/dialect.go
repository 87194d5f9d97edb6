package query

import (
	"strconv"
	"strings"

	"assay/internal/table"
)

// Dialect prints what engines disagree on. A dialect embeds commonSQL and overrides only what it must.
// Units are year, quarter, month, week, day, hour, minute and second.
type Dialect interface {
	// truncate gives the first moment of the unit that holds t. Weeks start on Monday.
	truncate(unit string, t expr) expr
	// part gives a unit's number within the next larger, or isodow (Monday is 1), dow or doy.
	part(unit string, t expr) expr
	// addTime moves t by count units. A day that the target month lacks becomes its last.
	addTime(unit string, t, count expr) expr
	// timeBetween counts the boundaries of a unit that lie between two times.
	timeBetween(unit string, from, to expr) expr
	// divide is real division, even of integers, and gives NULL for a zero divisor.
	divide(a, b expr) expr
	// sortKey orders by e, with NULL last in both directions.
	sortKey(e expr, descending bool) expr
	// likeAnyCase matches a LIKE pattern whose escape character is "!", ignoring letter case.
	likeAnyCase(text, pattern expr) expr
	// percentile interpolates between the two nearest values.
	percentile(e, fraction expr) expr
	limit(rows int) expr
	// parameter marks the nth parameter, and tells whether the mark may appear more than once.
	parameter(n int) (mark string, reusable bool)
}

// DuckDB is the dialect of the built-in engine.
var DuckDB Dialect = duckDB{}

type commonSQL struct{}

func (commonSQL) truncate(unit string, t expr) expr { return sql("DATE_TRUNC('"+unit+"', {})", t) }

func (commonSQL) part(unit string, t expr) expr {
	return sql("EXTRACT("+strings.ToUpper(unit)+" FROM {})", t)
}

func (commonSQL) addTime(unit string, t, count expr) expr {
	return arithmetic(t, "+", arithmetic(count, "*", sql("INTERVAL '1' "+strings.ToUpper(unit))))
}

func (commonSQL) timeBetween(unit string, from, to expr) expr {
	return sql("DATE_DIFF('"+unit+"', {}, {})", from, to)
}

func (commonSQL) divide(a, b expr) expr {
	return arithmetic(cast(a, table.Number), "/", call("NULLIF", b, zero))
}

func (commonSQL) sortKey(e expr, descending bool) expr {
	if descending {
		return sql("{} DESC NULLS LAST", e)
	}
	return sql("{} NULLS LAST", e)
}

func (commonSQL) likeAnyCase(text, pattern expr) expr {
	return test("LOWER({}) LIKE LOWER({}) ESCAPE '!'", text, pattern)
}

func (commonSQL) percentile(e, fraction expr) expr {
	return sql("PERCENTILE_CONT({}) WITHIN GROUP (ORDER BY {})", fraction, e)
}

func (commonSQL) limit(rows int) expr { return sql("FETCH FIRST " + strconv.Itoa(rows) + " ROWS ONLY") }

func (commonSQL) parameter(int) (string, bool) { return "?", false }

type duckDB struct{ commonSQL }

func (duckDB) divide(a, b expr) expr { return arithmetic(a, "/", call("NULLIF", b, zero)) }

func (duckDB) limit(rows int) expr { return sql("LIMIT " + strconv.Itoa(rows)) }

func (duckDB) parameter(n int) (string, bool) { return "$" + strconv.Itoa(n), true }
