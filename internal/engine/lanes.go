package engine

import (
	"context"
	"database/sql"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"assay/internal/query"
)

const (
	// idleLanes is how many stay open after a crowd. One caller uses two: for a question, and for its total.
	idleLanes      = 16
	laneStatements = 64
)

// lane is a connection that keeps its statements prepared. Parsing and binding are half of a quick one's time, and
// questions of one kind differ only in their parameters. DuckDB still plans each run for its own values.
type lane struct {
	conn       *sql.Conn
	statements *simplelru.LRU[string, *sql.Stmt]
}

// QueryContext runs one SELECT.
func (l *lane) QueryContext(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	statement, ok := l.statements.Get(text)
	if !ok {
		var err error
		if statement, err = l.conn.PrepareContext(ctx, text); err != nil {
			return nil, err
		}
		l.statements.Add(text, statement)
	}
	return statement.QueryContext(ctx, args...)
}

var lastLimit = regexp.MustCompile(`^LIMIT (\d+)$`)

// withLimitBound makes a compiled statement's last limit one more parameter, so that a top 5 and a top 10 are parsed once.
func withLimitBound(st query.Statement) query.Statement {
	lastLine := strings.LastIndexByte(st.SQL, '\n') + 1
	found := lastLimit.FindStringSubmatch(st.SQL[lastLine:])
	if found == nil || len(st.Args) == 0 {
		return st
	}
	limit, _ := strconv.ParseInt(found[1], 10, 64) // the compiler printed an int
	st.Args = append(slices.Clip(st.Args), limit)
	st.SQL = st.SQL[:lastLine] + "LIMIT $" + strconv.Itoa(len(st.Args))
	return st
}

// close cannot lose anything, since a lane only reads.
func (l *lane) close() {
	l.statements.Purge()
	_ = l.conn.Close()
}

// lanes holds an instance's idle lanes.
type lanes struct {
	mu   sync.Mutex
	idle []*lane
}

func (ls *lanes) take(ctx context.Context, db *sql.DB) (*lane, error) {
	if l := ls.pop(); l != nil {
		return l, nil
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	statements, _ := simplelru.NewLRU(laneStatements, func(_ string, s *sql.Stmt) { _ = s.Close() }) // fails only for no size
	return &lane{conn, statements}, nil
}

func (ls *lanes) pop() (l *lane) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if last := len(ls.idle) - 1; last >= 0 {
		l, ls.idle = ls.idle[last], ls.idle[:last]
	}
	return l
}

// leave keeps a lane for the next statement, if this one left nothing on it.
func (ls *lanes) leave(l *lane, isClean bool) {
	ls.mu.Lock()
	isKept := isClean && len(ls.idle) < idleLanes
	if isKept {
		ls.idle = append(ls.idle, l)
	}
	ls.mu.Unlock()
	if !isKept {
		l.close()
	}
}

func (ls *lanes) close() {
	for l := ls.pop(); l != nil; l = ls.pop() {
		l.close()
	}
}
