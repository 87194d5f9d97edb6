package values

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

func TestSharingTheFilingChangesNothing(t *testing.T) {
	t.Parallel()
	all := make([]value, 3*leastShare+7)
	for i := range all {
		all[i] = value{fmt.Sprintf("%s box box %d", []string{"steel", "paper", "wooden"}[i%3], i), int64(i % 5)}
	}
	var alone filing
	alone.add(all, 0)
	want := slices.Compact(slices.Sorted(slices.Values(slices.Concat(alone.drawers[:]...))))
	shared := fileAll(all)
	if got := slices.Concat(shared.drawers[:]...); !slices.Equal(got, want) || !maps.Equal(shared.wordRows, alone.wordRows) {
		t.Errorf("got %d postings and %v, want %d and %v", len(got), shared.wordRows, len(want), alone.wordRows)
	}
}
