package duck

import "strings"

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// LiteralPath escapes a path for DuckDB's file readers, which take "sales[1].csv" to mean "sales1.csv".
func LiteralPath(path string) string { return globEscaper.Replace(path) }
