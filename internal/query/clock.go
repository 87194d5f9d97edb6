package query

import (
	"strconv"
	"strings"
	"time"

	"assay/internal/table"
)

// The units of time are year, quarter, month, week, day, hour, minute and second.

// truncate gives the first moment of the unit that holds t. Weeks start on Monday.
func truncate(unit string, t expr) expr {
	return sql("DATE_TRUNC('"+unit+"', {})", t).as("truncate", unit)
}

// timePart gives a unit's number within the next larger, or isodow (Monday is 1), dow or doy.
func timePart(unit string, t expr) expr {
	return sql("EXTRACT("+strings.ToUpper(unit)+" FROM {})", t).as("part", unit)
}

// addTime moves t by count units. A day that the target month lacks becomes its last.
func addTime(unit string, t, count expr) expr {
	moved := sql("{} + {} * INTERVAL '1' "+strings.ToUpper(unit), t.within(addition), count.within(product))
	return moved.binding(addition).as("add", unit)
}

// timeBetween counts the boundaries of a unit that lie between two times, or the whole weeks.
func timeBetween(unit string, from, to expr) expr {
	return sql("DATE_DIFF('"+unit+"', {}, {})", from, to).as("between", unit)
}

// portableDifference needs only days and parts, since some engines count whole units and some boundaries.
func portableDifference(unit string, from, to expr) expr {
	parts := arithmetic(timePart(unit, to), "-", timePart(unit, from))
	within := func(larger string, count int64) expr {
		return arithmetic(arithmetic(wide(timeBetween(larger, from, to)), "*", literal(count).expr), "+", parts)
	}
	switch unit {
	case "year":
		return parts
	case "quarter":
		return within("year", 4)
	case "month":
		return within("year", 12)
	case "week":
		return cast(call("TRUNC", divide(timeBetween("day", from, to), sql("7"))), table.Integer)
	case "hour":
		return within("day", 24)
	case "minute":
		return within("hour", 60)
	case "second":
		return within("minute", 60)
	}
	return sql("DATE_DIFF('day', {}, {})", from, to).as("days", "")
}

// inZone turns the clock in UTC into that of a zone.
func inZone(t expr, zone string) expr {
	return sql("({} AT TIME ZONE 'UTC' AT TIME ZONE {})", cast(t, table.Timestamp), param(zone)).as("zone", "")
}

// byOffsets writes out a zone's changes from 1970 to 2050, for the engines that may not know its name:
// MySQL gives NULL unless its zone tables were loaded, and SQL Server has names of its own.
func byOffsets(t expr, name string) expr {
	zone, err := time.LoadLocation(name)
	if err != nil {
		panic(malformed("Use a name such as Europe/Paris.", "The time zone %q is not known.", name))
	}
	offset := func(at time.Time) expr {
		_, seconds := at.In(zone).Zone()
		return numeral(strconv.Itoa(seconds))
	}
	var branches []expr
	at := time.Date(2050, time.January, 1, 0, 0, 0, 0, time.UTC)
	for start, _ := at.In(zone).ZoneBounds(); start.Year() >= 1970; start, _ = at.In(zone).ZoneBounds() {
		if before := start.Add(-time.Second); offset(before).text != offset(at).text {
			branches = append(branches, sql("WHEN {} >= {} THEN {}", t, param(moment(start.UTC().Format(time.DateTime))), offset(at)))
		}
		at = start.Add(-time.Second)
	}
	if len(branches) == 0 {
		return addTime("second", t, offset(at))
	}
	return addTime("second", t, sql("CASE {} ELSE {} END", joined(" ", branches), offset(at)))
}
