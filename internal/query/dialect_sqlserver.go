package query

import "assay/internal/table"

const (
	byCodePoint = " COLLATE Latin1_General_100_BIN2)"
	// Only under such a collation does an emoji count as one character.
	byCharacter = " COLLATE Latin1_General_100_CS_AS_SC"
	// A last character below the space keeps trailing spaces from being ignored.
	unpadded = "({0} + NCHAR(1))"
	// The year 1 began on a Monday, whatever DATEFIRST says.
	sinceMonday = "DATEDIFF(day, CAST('0001-01-01' AS DATE), {0})"
	midnight    = "CAST(CAST({0} AS DATE) AS DATETIME2)"
	textLength  = "(LEN(({0} + N'.')" + byCharacter + ") - 1)"
	trimmedText = "NULLIF(LTRIM(RTRIM({0})), N'')"
)

// SQLServer is the dialect of SQL Server 2016 and later, and of Azure SQL.
var SQLServer = &dialect{
	// A call takes 2,100 parameters, and the statement and its declarations are two of them.
	name: "SQL Server", quotes: "[]", parameter: "@p", maxParameters: 2098,
	noBooleans: true, groupsByName: true, blind: true, padded: true, indexed: true, top: true,
	byWindows: []string{"percentile", "corr", "stddev_samp", "var_samp"},
	natives: map[table.Type]map[string]string{
		table.Text: {
			"nvarchar": "({0}" + byCodePoint, "nchar": "(RTRIM({0})" + byCodePoint,
			"char":             "(RTRIM(CAST({0} AS NVARCHAR(MAX)))" + byCodePoint,
			"uniqueidentifier": "(LOWER(CAST({0} AS NVARCHAR(36)))" + byCodePoint,
		},
		table.Number: {
			"money": "CAST({0} AS DECIMAL(19, 4))", "smallmoney": "CAST({0} AS DECIMAL(19, 4))",
			"real": byDigits("NVARCHAR(30)", "REAL", "FLOAT"),
		},
		table.Timestamp: {"datetimeoffset": "CAST(SWITCHOFFSET({0}, '+00:00') AS DATETIME2)"},
	},
	spellings: map[string]string{
		"to text": "(CAST({0} AS NVARCHAR(MAX))" + byCodePoint, "to number": "CAST({0} AS FLOAT)",
		"to boolean": "CAST({0} AS INT)", "to timestamp": "CAST({0} AS DATETIME2)", "true": "1", "false": "0",
		"missing date": "CAST(NULL AS DATE)", "missing timestamp": "CAST(NULL AS DATETIME2)",
		"missing text": "CAST(NULL AS NVARCHAR(1))",
		// A cast of empty text would give 0.
		"convert text to integer": refusedSpelling, "convert text to number": refusedSpelling,
		"try text to integer": "TRY_CAST(ROUND(TRY_CAST(" + trimmedText + " AS DECIMAL(38, 10)), 0) AS BIGINT)",
		"try text to number":  "TRY_CAST(" + trimmedText + " AS FLOAT)",

		"exact": unpadded, "ordered": unpadded, "apart text": "{0}, DATALENGTH({0})", "partition text": "{0}, DATALENGTH({0})",
		"ascending": "CASE WHEN {0} IS NULL THEN 1 ELSE 0 END, {0}", "descending": "{0} DESC",
		"numbered": "ROW_NUMBER() OVER (ORDER BY (SELECT NULL))",

		"count": "COUNT_BIG({0})", "distinct count": "COUNT_BIG(DISTINCT {0})",
		"sum integer": "SUM(CAST({0} AS BIGINT))", "distinct sum integer": "SUM(DISTINCT CAST({0} AS BIGINT))",
		// A sum of decimals has 38 digits, so what is computed from it would lose decimal places.
		"sum number":           "CAST(SUM({0}) AS FLOAT)",
		"distinct stddev_samp": refusedSpelling, "distinct var_samp": refusedSpelling,
		// Adding 0 makes room for 9.5 to become 10.
		"round": "ROUND({0} + 0, {1})", "trunc": "ROUND({0}, 0, 1)", "ceil": "CEILING({0})", "ln": "LOG({0})",
		"remainder number": refusedSpelling,

		"||": "({0} + {1})", "length": textLength, "trim": "LTRIM(RTRIM({0}))", "split_part": refusedSpelling,
		"substring":      "(SUBSTRING(({0} + N'')" + byCharacter + ", {1}, {2})" + byCodePoint,
		"substring rest": "(SUBSTRING(({0} + N'')" + byCharacter + ", {1}, DATALENGTH({0}))" + byCodePoint,
		"contains":       "(CHARINDEX({1}, {0}) > 0 OR DATALENGTH({1}) + 0 * DATALENGTH({0}) = 0)",
		"like":           "{0} LIKE REPLACE(REPLACE({1}, N'!', N'!!'), N'[', N'![') ESCAPE N'!'",

		"make_date":        "DATEFROMPARTS({0}, {1}, {2})",
		"truncate year":    "DATEFROMPARTS(YEAR({0}), 1, 1)",
		"truncate quarter": "DATEFROMPARTS(YEAR({0}), DATEPART(quarter, {0}) * 3 - 2, 1)",
		"truncate month":   "DATEFROMPARTS(YEAR({0}), MONTH({0}), 1)",
		"truncate week":    "DATEADD(day, -(" + sinceMonday + " % 7), CAST({0} AS DATE))",
		"truncate day":     "CAST({0} AS DATE)",
		"truncate":         "DATEADD({kind}, DATEDIFF({kind}, " + midnight + ", {0}), " + midnight + ")",
		"part":             "DATEPART({kind}, CAST({0} AS DATETIME2))",
		"part week":        "DATEPART(iso_week, {0})", "part doy": "DATEPART(dayofyear, {0})",
		"part isodow": "(" + sinceMonday + " % 7 + 1)", "part dow": "((" + sinceMonday + " + 1) % 7)",
		"days": "DATEDIFF(day, {0}, {1})", "add": "DATEADD({kind}, {1}, CAST({0} AS DATETIME2))",
	},
}
