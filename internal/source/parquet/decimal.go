package parquet

import "fmt"

// MostDigits is the width of DuckDB's widest decimal. A finer decimal that joins one such is rounded to its scale.
const MostDigits = 38

// DecimalSize reads a DuckDB type. It gives zeros for one that is no decimal.
func DecimalSize(sqlType string) (digits, scale int) {
	_, _ = fmt.Sscanf(sqlType, "DECIMAL(%d,%d)", &digits, &scale)
	return digits, scale
}

// WideDecimal is the widest type of a scale.
func WideDecimal(scale int) string { return fmt.Sprintf("DECIMAL(%d,%d)", MostDigits, scale) }
