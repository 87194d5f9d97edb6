package catalog

import "regexp"

var wideDecimal = regexp.MustCompile(`(?i)^(decimal|numeric)\((19|[23]\d)[,)]`)

// IsWide reports whether the column is known to be a decimal of more than 18 digits.
func (c *Column) IsWide() bool { return wideDecimal.MatchString(c.Native) }

// StoreAs notes what the compiler must know of the DuckDB type that holds a file's column.
func (c *Column) StoreAs(sqlType string) {
	if wideDecimal.MatchString(sqlType) {
		c.Native = sqlType
	}
}
