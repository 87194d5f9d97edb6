package query

import "assay/internal/table"

// Trino is the dialect of Trino.
var Trino = &dialect{
	name: "Trino", quotes: `""`, parameter: "?", maxParameters: 65535, joinsForExists: true,
	byWindows: []string{"percentile"},
	natives: map[table.Type]map[string]string{
		table.Text:      {"json": "JSON_FORMAT({0})", "char": "RTRIM(CAST({0} AS VARCHAR), ' ')"},
		table.Number:    {"real": byDigits("VARCHAR", "REAL", "DOUBLE")},
		table.Timestamp: {"timestamp with time zone": "CAST({0} AT TIME ZONE 'UTC' AS TIMESTAMP(6))"},
	},
	spellings: map[string]string{
		// With no precision, a time would be rounded to the millisecond, and so into the next day.
		"to timestamp": "CAST({0} AS TIMESTAMP(6))",

		"round": "ROUND({0}, CAST({1} AS INTEGER))", "trunc": "TRUNCATE({0})",

		"trim": "TRIM({0}, ' ')", "ltrim": "LTRIM({0}, ' ')", "rtrim": "RTRIM({0}, ' ')",
		"replace":    "CASE WHEN {1} = '' THEN {0} ELSE REPLACE({0}, {1}, {2}) END",
		"split_part": "CASE WHEN {0} IS NOT NULL THEN COALESCE(SPLIT_PART({0}, {1}, {2}), '') END",

		"make_date":   "CAST(CAST({0} AS VARCHAR) || '-' || CAST({1} AS VARCHAR) || '-' || CAST({2} AS VARCHAR) AS DATE)",
		"truncate":    "DATE_TRUNC('{kind}', CAST({0} AS TIMESTAMP(6)))",
		"part":        "EXTRACT({KIND} FROM CAST({0} AS TIMESTAMP(6)))",
		"part isodow": "DAY_OF_WEEK({0})", "part dow": "MOD(DAY_OF_WEEK({0}), 7)",
		"days": "DATE_DIFF('day', CAST({0} AS DATE), CAST({1} AS DATE))",
		"add":  "DATE_ADD('{kind}', {1}, CAST({0} AS TIMESTAMP(6)))",
		"zone": "CAST(AT_TIMEZONE(WITH_TIMEZONE({0}, 'UTC'), {1}) AS TIMESTAMP(6))",
	},
}
