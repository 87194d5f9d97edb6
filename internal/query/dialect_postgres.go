package query

import "assay/internal/table"

// Postgres is the dialect of PostgreSQL 12 and later.
var Postgres = &dialect{
	name: "PostgreSQL", quotes: `""`, parameter: "$", maxParameters: 65535, indexed: true, inline: "NOT MATERIALIZED ",
	natives: map[table.Type]map[string]string{
		table.Text:    {"collated": `(CAST({0} AS TEXT) COLLATE "C")`},
		table.Number:  {"money": "CAST({0} AS NUMERIC)", "real": byDigits("TEXT", "REAL", "DOUBLE PRECISION")},
		table.Boolean: {"bit": "(CAST({0} AS INTEGER) <> 0)"},
		table.Timestamp: {
			"timestamptz": "({0} AT TIME ZONE 'UTC')", "timestamp with time zone": "({0} AT TIME ZONE 'UTC')",
		},
	},
	spellings: map[string]string{
		"to text": "CAST({0} AS TEXT)", "to number": "CAST({0} AS DOUBLE PRECISION)",
		"convert date to text": "TO_CHAR({0}, 'YYYY-MM-DD')",
		"try text to integer":  "CAST(CAST(" + postgresNumeral + " AS NUMERIC) AS BIGINT)",
		"try text to number":   "CAST(" + postgresNumeral + " AS DOUBLE PRECISION)",
		"try day":              "CAST(CASE WHEN {0} ~ '" + dayPattern + "' THEN {0} END AS DATE)",
		// Two bare NULLs in a UNION make text. A whole number gives way to any other kind of number.
		"missing text": "NULL", "missing integer": "CAST(NULL AS BIGINT)", "missing number": "CAST(NULL AS BIGINT)",
		"missing": "CAST(NULL AS {KIND})",

		"min boolean": "BOOL_AND({0})", "max boolean": "BOOL_OR({0})",
		"min text": `MIN({0} COLLATE "C")`, "max text": `MAX({0} COLLATE "C")`,
		"ordered": `({0} COLLATE "C")`,
		// A database's own collation may know the letter case of A to Z only.
		"lower": `(LOWER({0} COLLATE "und-x-icu") COLLATE "C")`, "upper": `(UPPER({0} COLLATE "und-x-icu") COLLATE "C")`,

		// A double rounds halves to even.
		"round":            "ROUND(CAST({0} AS NUMERIC), CAST({1} AS INTEGER))",
		"remainder number": "MOD(CAST({0} AS NUMERIC), CAST({1} AS NUMERIC))",
		"make_date":        "MAKE_DATE(CAST({0} AS INTEGER), CAST({1} AS INTEGER), CAST({2} AS INTEGER))",

		"truncate": "DATE_TRUNC('{kind}', CAST({0} AS TIMESTAMP))",
		"part":     "CAST(FLOOR(EXTRACT({KIND} FROM CAST({0} AS TIMESTAMP))) AS BIGINT)",
		"days":     "(CAST({1} AS DATE) - CAST({0} AS DATE))",
		"add":      "({0} + {1} * INTERVAL '1 {kind}')", "add quarter": "({0} + {1} * INTERVAL '3 month')",
		"zone": "({0} AT TIME ZONE 'UTC' AT TIME ZONE {1})",
	},
}

const postgresNumeral = "CASE WHEN {0} ~ '" + numeralPattern + "' THEN {0} END"
