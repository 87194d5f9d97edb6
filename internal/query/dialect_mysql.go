package query

import "assay/internal/table"

// MySQL, from 8.0.17, and MariaDB, from 10.4, share no collation that heeds trailing spaces.
// Their sessions must be in UTC.
var (
	MySQL   = likeMySQL("MySQL", "utf8mb4_0900_bin")
	MariaDB = likeMySQL("MariaDB", "utf8mb4_nopad_bin")
)

func likeMySQL(name, collation string) Dialect {
	const (
		numeral = "CASE WHEN {0} REGEXP '" + numeralPattern + "' THEN {0} END"
		// 0000-00-00 stands for no date.
		realDay = "CASE WHEN DAYOFMONTH({0}) > 0 THEN {0} END"
		year    = "MAKEDATE(YEAR({0}), 1)"
		clock   = "DATE_ADD(CAST(DATE({0}) AS DATETIME), INTERVAL "
	)
	return &dialect{
		name: name, quotes: "``", parameter: "?", maxParameters: 65535, blind: true, indexed: true,
		byWindows: []string{"percentile", "corr"},
		natives: map[table.Type]map[string]string{
			table.Integer:   {"bit": "CAST({0} AS UNSIGNED)"},
			table.Number:    {"float": byDigits("CHAR", "FLOAT", "DOUBLE")},
			table.Date:      {"date": realDay},
			table.Timestamp: {"datetime": realDay, "timestamp": realDay},
		},
		spellings: map[string]string{
			"to text":    "(CAST({0} AS CHAR CHARACTER SET utf8mb4) COLLATE " + collation + ")",
			"to integer": "CAST({0} AS SIGNED)", "to boolean": "({0} <> 0)", "to timestamp": "CAST({0} AS DATETIME(6))",
			// A cast of other text would give 0 or NULL, and no error.
			"convert text to integer": refusedSpelling, "convert text to number": refusedSpelling, "convert text to date": refusedSpelling,
			"try text to integer": "CAST(CAST(" + numeral + " AS DECIMAL(65, 10)) AS SIGNED)",
			"try text to number":  "CAST(" + numeral + " AS DOUBLE)",
			"try day":             "CAST(CASE WHEN {0} REGEXP '" + dayPattern + "' THEN {0} END AS DATE)",
			// The difference of two unsigned numbers may not be negative.
			"wide": "CAST({0} AS DECIMAL(38, 0))",
			// A zero divisor gives NULL anyway, and within NULLIF MySQL 8.4 adds a window's only row twice.
			"divisor": "{0}",

			"same": "{0} <=> {1}", "ascending": "{0} IS NULL, {0}", "descending": "{0} DESC",
			"distinct stddev_samp": refusedSpelling, "distinct var_samp": refusedSpelling,
			// A double rounds halves to even.
			"round": "ROUND(CAST({0} AS DECIMAL(65, 25)), {1})", "trunc": "TRUNCATE({0}, 0)",

			"||": "CONCAT({0}, {1})", "length": "CHAR_LENGTH({0})",
			"split_part": "SUBSTRING_INDEX(SUBSTRING_INDEX(CONCAT({0}, REPEAT({1}, {2})), {1}, {2}), {1}, -1)",

			"make_date":     "CAST(CONCAT(LPAD({0}, 4, '0'), '-', {1}, '-', {2}) AS DATE)",
			"truncate year": year, "truncate quarter": "DATE_ADD(" + year + ", INTERVAL (QUARTER({0}) - 1) QUARTER)",
			"truncate month":  "DATE_SUB(DATE({0}), INTERVAL (DAYOFMONTH({0}) - 1) DAY)",
			"truncate week":   "DATE_SUB(DATE({0}), INTERVAL WEEKDAY({0}) DAY)",
			"truncate day":    "DATE({0})",
			"truncate hour":   clock + "HOUR({0}) HOUR)",
			"truncate minute": clock + "(HOUR({0}) * 60 + MINUTE({0})) MINUTE)",
			"truncate second": clock + "(HOUR({0}) * 3600 + MINUTE({0}) * 60 + SECOND({0})) SECOND)",
			"part":            "{KIND}({0})",
			"part week":       "WEEK({0}, 3)", "part doy": "DAYOFYEAR({0})",
			"part isodow": "(WEEKDAY({0}) + 1)", "part dow": "MOD(WEEKDAY({0}) + 1, 7)",
			"days": "DATEDIFF({1}, {0})", "add": "DATE_ADD({0}, INTERVAL {1} {KIND})",
		},
	}
}
