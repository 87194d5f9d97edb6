package document

import "testing"

func TestAWordThatIsCutAcrossLinesIsWhole(t *testing.T) {
	t.Parallel()
	bands := bandsOf([]line{
		{size: 12, words: []word{{"Product", 38, 91, 0, 14, true}, {"SK", 180.6, 198.9, 0, 14, false}}},
		{size: 12, words: []word{{"U", 198.3, 208, 0, 14, true}, {"Unit", 273, 297, 0, 14, false}}},
		{size: 12, words: []word{{"price", 299, 330, 0, 14, true}}},
	})
	if len(bands) != 1 || bands[0].text() != "Product SKU Unit price" {
		t.Errorf("got %v", bands)
	}
}
