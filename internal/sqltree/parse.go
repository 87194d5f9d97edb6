package sqltree

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"assay/internal/duck"
	"assay/internal/problem"
)

const (
	// MaxBytes is the size of the largest statement.
	MaxBytes = 64 << 10
	// maxBrackets bounds nesting before the parser sees it: 5,000 open brackets keep it busy for seconds.
	maxBrackets = 100
	// maxDepth bounds the tree, since a chain of joins or unions nests without any bracket.
	maxDepth = 2000
)

// parser is a private instance that holds no data and reaches no file.
var parser = sync.OnceValues(func() (*sql.DB, error) {
	db, err := duck.Open(duck.Settings{"threads": "1"})
	if err != nil {
		return nil, err
	}
	return db, duck.Lock(context.Background(), db)
})

// serializer stays prepared, since DuckDB takes longer to read it than the statement that it is given.
var serializer = sync.OnceValues(func() (*sql.Stmt, error) {
	db, err := parser()
	if err != nil {
		return nil, err
	}
	return db.PrepareContext(context.Background(),
		"SELECT json_serialize_sql(?::VARCHAR, skip_null := true, skip_empty := true)::VARCHAR")
})

// Parse returns the tree of one SELECT statement, as DuckDB's json_serialize_sql writes it, less its
// null and empty fields. Nothing is bound or run, and nothing is checked against an allow-list.
func Parse(ctx context.Context, statement string) (Node, error) {
	if err := checkText(statement); err != nil {
		return nil, err
	}
	serialize, err := serializer()
	if err != nil {
		return nil, err
	}
	var serialized []byte
	if err := serialize.QueryRowContext(ctx, statement).Scan(&serialized); err != nil {
		return nil, errors.Join(ctx.Err(), fmt.Errorf("parse SQL: %w", err))
	}
	var parsed Node
	if err := json.Unmarshal(serialized, &parsed); err != nil {
		// The text is valid JSON, so only the decoder's own limit on nesting can fail it.
		return nil, tooDeep().Because(err)
	}
	statements, complaint := parsed.Nodes("statements"), strings.TrimSuffix(parsed.Text("error_message"), ".")
	switch {
	case parsed.Text("error_type") == "not implemented":
		return nil, notSelect()
	case strings.HasPrefix(complaint, "Max expression depth"):
		return nil, tooDeep()
	case parsed.Flag("error"):
		return nil, problem.New("The SQL could not be read.", fmt.Sprintf("DuckDB says: %.300s.", complaint),
			"Correct the SQL and try again.").See(docsPage)
	case len(statements) != 1:
		return nil, refuse(fmt.Sprintf("It holds %d statements.", len(statements)), "Send exactly one SELECT statement.")
	case depth(map[string]any(statements[0])) > maxDepth:
		return nil, tooDeep()
	}
	return statements[0].Node("node"), nil
}

// Print writes a tree from Parse, which may have been changed, as a statement.
func Print(ctx context.Context, root Node) (string, error) {
	db, err := parser()
	if err != nil {
		return "", err
	}
	tree, err := json.Marshal(Node{"error": false, "statements": []Node{{"node": unplaced(root)}}})
	if err != nil {
		return "", err
	}
	var statement string
	if err := db.QueryRowContext(ctx, "SELECT json_deserialize_sql(?::VARCHAR::JSON)", string(tree)).Scan(&statement); err != nil {
		return "", errors.Join(ctx.Err(), fmt.Errorf("print SQL: %w", err))
	}
	return statement, nil
}

func checkText(statement string) error {
	switch {
	case len(statement) > MaxBytes:
		return refuse(fmt.Sprintf("It is longer than %d KB.", MaxBytes>>10), "Shorten it, or put long lists of values in a file.")
	case strings.ContainsRune(statement, 0) || !utf8.ValidString(statement):
		// DuckDB's C interface would cut the text at a NUL, and run something other than what was checked.
		return refuse("It holds bytes that are not text.", "Send the SQL as UTF-8 text.")
	case bracketDepth(statement) > maxBrackets:
		return tooDeep()
	}
	return nil
}

const docsPage = "docs/sql.md"

func refuse(cause, remedy string) *problem.Error {
	return problem.New("The SQL was refused.", cause, remedy).See(docsPage)
}

func notSelect() *problem.Error {
	return refuse("Assay only reads data, and this is not a plain SELECT statement.", "Send one SELECT statement.")
}

func tooDeep() *problem.Error {
	return refuse("It is nested too deeply.", "Name the inner parts in a WITH clause.")
}
