package knowledge

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"assay/internal/knowledge/rank"
)

const (
	// So many of the passages with the nearest signs have their whole vectors measured, and so many of those are read.
	shortlist, nearestRead = 200, 15
	// A passage's nearness takes this share from the nearer passage next to it, since a subject runs on.
	neighbourShare = 0.3
	// Places are fused, not scores, because every model has its own range of cosines.
	meaningShare, fusionOffset = 0.35, 10
)

// withMeaning adds the nearest passages to those found by words, and gives each its place by meaning.
func (s *search) withMeaning(ctx context.Context, byWords []*candidate, question []float32) ([]*candidate, error) {
	var places []rank.Place
	for _, c := range byWords {
		places = append(places, c.place)
	}
	for _, place := range rank.Nearest(s.ranked(), question, shortlist) {
		if !slices.Contains(places[:len(byWords)], place) {
			places = append(places, place)
		}
	}
	all := s.candidates(places)
	cosines, err := s.vectors.similarities(ctx, s.organization, idsOf(all), question)
	if err != nil {
		return nil, err
	}
	if len(cosines) < len(all) {
		return nil, errReplaced
	}
	farthest, nearness := slices.Min(slices.Collect(maps.Values(cosines))), map[*candidate]float64{}
	for _, c := range all {
		beside := farthest
		for _, number := range []int{c.Number - 1, c.Number + 1} {
			if cosine, measured := cosines[passageID(c.edition, number)]; measured {
				beside = max(beside, cosine)
			}
		}
		nearness[c] = (1-neighbourShare)*cosines[c.id] + neighbourShare*beside
	}
	nearest := slices.SortedStableFunc(slices.Values(all), func(a, b *candidate) int {
		return cmp.Compare(nearness[b], nearness[a])
	})
	for i, c := range nearest {
		c.byMeaning = i + 1
	}
	others := slices.DeleteFunc(all[len(byWords):], func(c *candidate) bool { return c.byMeaning > nearestRead })
	return all[:len(byWords)+len(others)], nil
}

// fuse takes candidates in their order by words, and mixes in their places by meaning if they have any.
func fuse(found []*candidate) {
	for i, c := range found {
		if c.byMeaning == 0 {
			return
		}
		if c.Score > 0 {
			c.Score = (1 - meaningShare) / float64(fusionOffset+i+1)
		}
		c.Score += meaningShare / float64(fusionOffset+c.byMeaning)
	}
	sortByScore(found)
}
