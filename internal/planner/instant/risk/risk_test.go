package risk

import (
	"math"
	"strings"
	"testing"
)

func TestEveryLineButTheCommentIsAWeight(t *testing.T) {
	t.Parallel()
	if got, want := len(Fitted()), strings.Count(weightsFile, "\n")-1; got != want {
		t.Errorf("read %d weights from %d lines", got, want)
	}
}

func TestSignsAddToTheLogOdds(t *testing.T) {
	t.Parallel()
	w := Weights{Base: -math.Log(9), "strain": math.Log(3)}
	for want, signs := range map[float64]Signs{0.1: {"unlisted": 1}, 0.25: {"strain": 1}, 0.5: {"strain": 2}} {
		if got := w.Of(signs); math.Abs(got-want) > 1e-5 {
			t.Errorf("the risk of %v is %v, want %v", signs, got, want)
		}
	}
}
