package query

import "assay/internal/table"

// BigQuery is the dialect of GoogleSQL.
var BigQuery = &dialect{
	name: "BigQuery", quotes: "``", parameter: "?", maxParameters: 10000, joinsForExists: true,
	byWindows: []string{"percentile"},
	natives: map[table.Type]map[string]string{
		table.Text:      {"json": "TO_JSON_STRING({0})", "collated": "COLLATE({0}, '')"},
		table.Timestamp: {"timestamp": "DATETIME({0})"},
	},
	spellings: map[string]string{
		"to text": "CAST({0} AS STRING)", "to integer": "CAST({0} AS INT64)", "to number": "CAST({0} AS FLOAT64)",
		"to boolean": "CAST({0} AS BOOL)", "to timestamp": "CAST({0} AS DATETIME)",
		"try text to integer": "SAFE_CAST(SAFE_CAST({0} AS NUMERIC) AS INT64)",
		"try text to number":  "SAFE_CAST({0} AS FLOAT64)", "try day": "SAFE_CAST({0} AS DATE)",
		// A date does not compare with an instant, but a literal does.
		"bare day": "{0}",
		// A window cannot be partitioned by floats.
		"partition number": "CAST({0} AS STRING)",
		// An outer join needs a plain equality.
		"same key": "TO_JSON_STRING({0}) = TO_JSON_STRING({1})",

		"remainder integer": "MOD({0}, {1})", "remainder number": refusedSpelling,

		"trim": "TRIM({0}, ' ')", "ltrim": "LTRIM({0}, ' ')", "rtrim": "RTRIM({0}, ' ')",
		"contains": "STRPOS({0}, {1}) > 0", "like": `{0} LIKE REPLACE({1}, '\\', '\\\\')`,
		"split_part": "CASE WHEN {0} IS NOT NULL THEN COALESCE(SPLIT({0}, {1})[SAFE_OFFSET({2} - 1)], '') END",

		"make_date": "DATE({0}, {1}, {2})",
		"truncate":  "DATETIME_TRUNC(CAST({0} AS DATETIME), {KIND})", "truncate week": "DATE_TRUNC(CAST({0} AS DATE), ISOWEEK)",
		"part":      "EXTRACT({KIND} FROM CAST({0} AS DATETIME))",
		"part week": "EXTRACT(ISOWEEK FROM {0})", "part doy": "EXTRACT(DAYOFYEAR FROM {0})",
		"part isodow": "(MOD(EXTRACT(DAYOFWEEK FROM {0}) + 5, 7) + 1)", "part dow": "(EXTRACT(DAYOFWEEK FROM {0}) - 1)",
		"days": "DATE_DIFF(CAST({1} AS DATE), CAST({0} AS DATE), DAY)",
		"add":  "DATETIME_ADD(CAST({0} AS DATETIME), INTERVAL {1} {KIND})",
		"zone": "DATETIME(TIMESTAMP({0}), {1})",
	},
}
