package engine

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"time"

	"assay/internal/problem"
	"assay/internal/sqltree"
)

// childFlag marks the guard's child. It looks like a flag so that a program that forgot ServeIfChild
// rejects it, and does not start children without end.
const childFlag = "--serve-sql-guard"

// The child's exit codes. The Go runtime uses 2.
const (
	exitParentGone  = 3
	exitOutOfMemory = 4
)

// ServeIfChild must be called first in main and in TestMain. In the guard's child process it serves
// the parent and exits; anywhere else it returns at once.
func ServeIfChild() {
	if len(os.Args) == 2 && os.Args[1] == childFlag {
		var s server
		serve(s.answer)
	}
}

// serve answers requests until the parent goes. It never returns.
func serve(answer func(setup, request) reply) {
	// Ctrl-C reaches every process of the terminal, and what it means is for the parent to say.
	signal.Ignore(os.Interrupt)
	in, out := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	var s setup
	if in.Decode(&s) != nil {
		os.Exit(exitParentGone)
	}
	// The input is watched during a query too: its end is how any system tells of the parent's death.
	requests := make(chan request)
	go func() {
		for {
			var r request
			if in.Decode(&r) != nil {
				_ = os.RemoveAll(s.Folder)
				os.Exit(exitParentGone)
			}
			requests <- r
		}
	}()
	for r := range requests {
		done := make(chan struct{})
		go watchMemory(s.Limits.processMemory(), done)
		answered := answer(s, r)
		answered.Cells, answered.Result.Rows = packCells(answered.Result.Rows), nil
		answered.Memory = residentBytes()
		if out.Encode(answered) != nil {
			os.Exit(exitParentGone)
		}
		close(done)
	}
}

// watchMemory ends the process when it outgrows the limit, which DuckDB's own does not ensure: long
// strings and query plans lie outside it. A limit on address space would count what is merely reserved.
func watchMemory(limit int64, done <-chan struct{}) {
	tick := time.Tick(5 * time.Millisecond)
	for {
		select {
		case <-done:
			return
		case <-tick:
			if residentBytes() > limit {
				os.Exit(exitOutOfMemory)
			}
		}
	}
}

// server is the child's side of the guard. It sets no deadline, since the parent kills it at one.
type server struct {
	box     *sandbox
	mounted string
}

func (s *server) answer(set setup, r request) reply {
	ctx := context.Background()
	if r.Check != nil {
		read, err := sqltree.Check(ctx, r.Check.SQL, r.Check.Tables)
		if err == nil {
			err = checkDoubts(ctx, r.Check.SQL, read, r.Check.Doubts)
		}
		if err != nil {
			return failure(err, err)
		}
		return reply{Read: read}
	}
	var answered reply
	var err error
	if r.Run.Into != "" {
		answered.Result, err = keep(ctx, set, *r.Run)
	} else if err = s.mount(ctx, set, r.Run.Mounts, r.Run.Clock); err == nil {
		answered.Result, err = s.box.run(ctx, *r.Run)
	}
	if err != nil {
		return failure(listColumns(explain(ctx, err, set.Limits, []string{set.Folder}), r.Run.Tables), err)
	}
	return answered
}

// mount keeps the sandbox for as long as the mounts and the clock stay the same.
func (s *server) mount(ctx context.Context, set setup, mounts []Mount, local clock) (err error) {
	wanted := fingerprint(mounts, local)
	if s.box != nil {
		if s.mounted == wanted {
			return nil
		}
		if err := s.box.db.Close(); err != nil {
			return err
		}
	}
	s.mounted = wanted
	s.box, err = openSandbox(ctx, set.Folder, mounts, local, set.Limits, "")
	return err
}

var unknownColumn = regexp.MustCompile(`Binder Error: .*([Cc]olumn .*(not found|does not exist)|does not have a column)`)

// listColumns makes the error about an unknown column name those that exist.
func listColumns(err error, tables []sqltree.Table) error {
	shown, ok := errors.AsType[*problem.Error](err)
	if !ok || len(tables) == 0 || !unknownColumn.MatchString(shown.Cause) {
		return err
	}
	lists := make([]string, len(tables))
	for i, t := range tables {
		lists[i] = "The columns of " + t.Name + " are " + sqltree.ListNames(t.Columns) + "."
	}
	shown.Remediation = "Use a column that exists. " + strings.Join(lists, " ")
	return shown
}
