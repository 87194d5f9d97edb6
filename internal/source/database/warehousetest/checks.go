package warehousetest

import (
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
	"assay/internal/table"
)

// Patient limits suit a server that has only just started on a busy machine.
var Patient = database.Limits{Timeout: 2 * time.Minute}

// Discard is a sink for rows that do not matter.
var Discard = database.EachRow(func([]any) error { return nil })

type collector struct{ table.Table }

func (c *collector) Columns(columns []table.Column) error {
	c.Table.Columns = columns
	return nil
}

func (c *collector) Row(cells []any) error {
	c.Rows = append(c.Rows, cells)
	return nil
}

// Rows runs a statement that must succeed.
func Rows(t testing.TB, conn *database.Conn, sql string, args ...any) table.Table {
	t.Helper()
	var rows collector
	databasetest.Must(t, conn.Run(t.Context(), query.Statement{SQL: sql, Args: args}, &rows))
	return rows.Table
}

// Cell is an expression, and the cell that it must give.
type Cell struct {
	SQL  string
	Type table.Type
	Want any
}

// Cells selects the expressions in one statement, and checks each.
func Cells(t testing.TB, conn *database.Conn, args []any, cells []Cell) {
	t.Helper()
	var selected []string
	for i, c := range cells {
		selected = append(selected, fmt.Sprintf("%s AS c%d", c.SQL, i))
	}
	got := Rows(t, conn, "SELECT "+strings.Join(selected, ", "), args...)
	for i, c := range cells {
		if got.Columns[i].Type != c.Type || got.Rows[0][i] != c.Want {
			t.Errorf("%s gave the %s %#v, not the %s %#v", c.SQL, got.Columns[i].Type, got.Rows[0][i], c.Type, c.Want)
		}
	}
}

// Fingerprints checks that a statement which changes rows keeps the fingerprint, and one which changes a table does not.
func Fingerprints(t testing.TB, db *DB, conn *database.Conn, changeRows, changeTable string) {
	t.Helper()
	fingerprint := func() string {
		value, err := conn.Fingerprint(t.Context())
		databasetest.Must(t, err)
		return value
	}
	before := fingerprint()
	if db.Exec(changeRows); fingerprint() != before {
		t.Errorf("%s changed the fingerprint", changeRows)
	}
	if db.Exec(changeTable); fingerprint() == before {
		t.Errorf("%s kept the fingerprint", changeTable)
	}
}

// JSON prints a value with what it points to.
func JSON(value any) string {
	text, _ := json.Marshal(value) // what cannot be printed shows as nothing
	return string(text)
}

// SignedBy reports whether a JWT is current and was signed with a key.
func SignedBy(key *rsa.PrivateKey, token string) bool {
	_, err := jwt.Parse(token, func(*jwt.Token) (any, error) { return &key.PublicKey, nil })
	return err == nil
}

// Logged is all that an error can put on a page or in the log.
func Logged(err error) string {
	if err == nil {
		return ""
	}
	return err.Error() + " | " + Logged(errors.Unwrap(err))
}
