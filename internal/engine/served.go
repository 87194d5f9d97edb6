package engine

import "context"

// Served says what spared a statement the reading of its tables.
type Served string

// What can serve a statement.
const (
	FromRollup Served = "rollup"
	FromCache  Served = "cache"
)

type servedKey struct{}

// Noting returns a context for one statement, and the place where the engine notes what served it.
func Noting(ctx context.Context) (context.Context, *Served) {
	served := new(Served)
	return context.WithValue(ctx, servedKey{}, served), served
}

func note(ctx context.Context, from Served) {
	if served, ok := ctx.Value(servedKey{}).(*Served); ok {
		*served = from
	}
}
