package knowledge

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
)

// rowsAtOnce spares Postgres a round trip for each row.
const rowsAtOnce = 50

// parameters is a statement's arguments.
type parameters []any

// list adds values, and returns their placeholders in brackets.
func list[T any](p *parameters, values []T) string {
	marks := make([]string, len(values))
	for i, value := range values {
		*p = append(*p, value)
		marks[i] = "$" + strconv.Itoa(len(*p))
	}
	return "(" + strings.Join(marks, ", ") + ")"
}

func insertRows(ctx context.Context, tx *sql.Tx, into string, count int, row func(int) []any) error {
	for first := 0; first < count; first += rowsAtOnce {
		var args parameters
		var rows []string
		for i := first; i < min(first+rowsAtOnce, count); i++ {
			rows = append(rows, list(&args, row(i)))
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO "+into+" VALUES "+strings.Join(rows, ", "), args...); err != nil {
			return err
		}
	}
	return nil
}
