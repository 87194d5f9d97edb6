// Package sqltree parses SQL with DuckDB's own parser, and admits only what is on its allow-lists.
package sqltree

import "strings"

// QuoteName writes a name so that SQL reads it as one identifier, whatever it holds.
func QuoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// QuoteText writes a string literal, for the few places where SQL takes no parameter.
func QuoteText(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
