package duck

import "strings"

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// LiteralPath escapes a path for DuckDB's file readers, which take "sales[1].csv" to mean "sales1.csv".
func LiteralPath(path string) string { return globEscaper.Replace(path) }

// NoLog is the ATTACH option for a file that is thrown away unless it is finished. It spares writing rows twice.
const NoLog = "RECOVERY_MODE 'no_wal_writes'"
