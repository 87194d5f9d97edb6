package query

import "assay/internal/table"

const snowflakeInstant = "CAST(CONVERT_TIMEZONE('UTC', {0}) AS TIMESTAMP_NTZ)"

// Snowflake is the dialect of Snowflake. It depends on no session parameter, such as WEEK_START.
var Snowflake = &dialect{
	name: "Snowflake", quotes: `""`, parameter: ":", maxParameters: 16384, joinsForExists: true,
	byWindows: []string{"percentile"},
	natives: map[table.Type]map[string]string{
		table.Text:      {"collated": "COLLATE({0}, '')"},
		table.Timestamp: {"timestamp_tz": snowflakeInstant, "timestamp_ltz": snowflakeInstant},
	},
	spellings: map[string]string{
		"to timestamp": "CAST({0} AS TIMESTAMP_NTZ)", "convert date to text": "TO_CHAR({0}, 'YYYY-MM-DD')",
		// TRY_CAST takes only text.
		"try text to integer": "CAST(TRY_CAST(TRIM({0}) AS DECIMAL(38, 10)) AS BIGINT)",
		"log10":               "LOG(10, {0})",
		"numbered":            "ROW_NUMBER() OVER (ORDER BY NULL)",
		"contains":            "CONTAINS({0}, {1})",

		"make_date":     "DATE_FROM_PARTS({0}, {1}, {2})",
		"truncate":      "DATE_TRUNC('{kind}', CAST({0} AS TIMESTAMP_NTZ))",
		"truncate week": "DATEADD(day, 1 - DAYOFWEEKISO({0}), CAST({0} AS DATE))",
		"part":          "EXTRACT({KIND} FROM CAST({0} AS TIMESTAMP_NTZ))",
		"part week":     "WEEKISO({0})", "part doy": "DAYOFYEAR({0})",
		"part isodow": "DAYOFWEEKISO({0})", "part dow": "MOD(DAYOFWEEKISO({0}), 7)",
		"days": "DATEDIFF(day, {0}, {1})", "add": "DATEADD({kind}, {1}, CAST({0} AS TIMESTAMP_NTZ))",
		"zone": "CONVERT_TIMEZONE('UTC', {1}, {0})",
	},
}
