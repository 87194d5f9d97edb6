package rollup

import (
	"testing"
	"time"

	"assay/internal/query"
)

func TestAQuestionReopensWhatWasOnlyAGuess(t *testing.T) {
	t.Parallel()
	var q queue
	shapes := []query.Shape{{From: "lines"}}
	q.add(query.Need{Shapes: shapes, Reads: 1000 / guessShare}, 0)
	q.next()
	for _, isOpen := range []bool{true, false} {
		q.add(query.Need{Shapes: shapes, Reads: 1000}, time.Second)
		if w := q.next(); (w != nil) != isOpen || isOpen && w.Reads != 1000 {
			t.Errorf("got %+v, want one: %v", w, isOpen)
		}
	}
}
