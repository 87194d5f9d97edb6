package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/problem"
)

const (
	docsPage = "docs/sql.md"
	// maxMessage bounds DuckDB's words, which may quote a value of any length.
	maxMessage = 600
)

// explain turns an error from DuckDB into one that is safe to show, and names none of the paths.
func explain(ctx context.Context, err error, limits Limits, paths []string) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	failure, ok := errors.AsType[*duckdb.Error](err)
	if !ok {
		return err
	}
	switch {
	case IsDamage(err):
		return damagedCopy().Because(err)
	case failure.Type == duckdb.ErrorTypeOutOfMemory:
		return limits.outOfMemory().Because(err)
	case failure.Type == duckdb.ErrorTypePermission:
		return problem.New("The SQL was refused.", "It reaches outside the tables of this source.",
			"Read only the source's tables.").See(docsPage).Because(err)
	case failure.Type == duckdb.ErrorTypeIO:
		return problem.New("The data could not be read.", "A file is missing or damaged, or the disk is full.",
			"Check the source's files and the free space in ASSAY_HOME, and try again.").Because(err)
	case isFatal(err):
		return engineStopped().Because(err)
	}
	return problem.New("The query could not be run.", "DuckDB says: "+sentence(failure.Msg, paths),
		"Correct the query and try again.").See(docsPage).Because(err)
}

func engineStopped() *problem.Error {
	return problem.New("The query could not be run.", "It made the database engine stop, and the next query gets a new one.",
		"Try again, or write the query in a simpler way.").See(docsPage)
}

// isFatal reports whether the instance may fail all further work: DuckDB has given up on it, or one of
// its files or its spill folder is gone.
func isFatal(err error) bool {
	failure, ok := errors.AsType[*duckdb.Error](err)
	return IsDamage(err) ||
		ok && slices.Contains([]duckdb.ErrorType{duckdb.ErrorTypeFatal, duckdb.ErrorTypeInternal, duckdb.ErrorTypeIO}, failure.Type)
}

// sentence puts DuckDB's message on one line, less the paths and its excerpt of the wrapped statement.
func sentence(message string, paths []string) string {
	message, _, _ = strings.Cut(message, "\nLINE ")
	for _, path := range paths {
		if path != "" {
			message = strings.ReplaceAll(message, path, "…")
		}
	}
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "") + "…"
	}
	message = strings.Join(strings.Fields(message), " ")
	if strings.HasSuffix(message, "?") {
		return message
	}
	return strings.TrimRight(message, ".!") + "."
}
