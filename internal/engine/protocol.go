package engine

import (
	"encoding/gob"
	"errors"
	"fmt"
	"time"

	"assay/internal/problem"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// The parent and its child exchange gobs over the child's standard input and output: first a setup,
// then one reply for each request.

func init() { gob.Register(time.Time{}) }

type setup struct {
	// Folder is the child's own, and the parent removes it when the child has ended.
	Folder string
	Limits Limits
}

// request holds either Check or Run.
type request struct {
	Check *checkRequest
	Run   *runRequest
}

type checkRequest struct {
	SQL    string
	Tables []sqltree.Table
	Doubts []doubted
}

type runRequest struct {
	SQL     string
	MaxRows int
	Mounts  []Mount
	Clock   clock
	Inputs  map[string]table.Table
	// Tables are those that the statement reads, for the error about an unknown column.
	Tables []sqltree.Table
	// Into is a new file that gets the rows. The result is then their number.
	Into string
}

type reply struct {
	Read   []sqltree.Table
	Result table.Table
	// Cells holds the result's rows while they travel.
	Cells cells
	// Problem is the error as users see it, and Detail is for the log.
	Problem *problem.Error
	Detail  string
	// Broken is set when the child can serve no further request.
	Broken bool
	// Damaged is set when one of the mounts' files is.
	Damaged bool
	// Memory is what the child holds, in bytes.
	Memory int64
}

func failure(shown, cause error) reply {
	r := reply{Problem: problem.From(shown), Detail: cause.Error(), Broken: isFatal(cause), Damaged: IsDamage(cause)}
	if inner := errors.Unwrap(cause); inner != nil {
		r.Detail = fmt.Sprintf("%v: %v", cause, inner)
	}
	return r
}

func (r reply) err() error {
	if r.Problem == nil {
		return nil
	}
	if r.Damaged {
		return r.Problem.Because(fmt.Errorf("%w: %s", errDamaged, r.Detail))
	}
	return r.Problem.Because(errors.New(r.Detail))
}
