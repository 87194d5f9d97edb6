package template

import (
	_ "embed" // for the word lists
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed words.yaml
var listsFile []byte

// phrases is a list of folded phrases.
type phrases []string

type wordLists struct {
	Padding      phrases `yaml:"padding"`
	Opening      phrases `yaml:"opening"`
	BeforePeriod phrases `yaml:"before_period"`
	FromToday    phrases `yaml:"from_today"`
	Leaning      phrases `yaml:"leaning"`
	LeaningStart phrases `yaml:"leaning_start"`
}

var lists = sync.OnceValue(func() (l wordLists) {
	if err := yaml.Unmarshal(listsFile, &l); err != nil {
		panic(err)
	}
	return l
})

// lengthAt returns the number of words in the longest phrase that starts at a token, or 0.
func (p phrases) lengthAt(w *Wording, at int) (longest int) {
	for _, phrase := range p {
		if at >= len(w.words) || !strings.HasPrefix(phrase, w.words[at]) {
			continue
		}
		if n := strings.Count(phrase, " ") + 1; n > longest && at+n <= len(w.words) && w.phrase(span{at, at + n}) == phrase {
			longest = n
		}
	}
	return longest
}

func (p phrases) areIn(w *Wording) bool {
	for at := range w.words {
		if p.lengthAt(w, at) > 0 {
			return true
		}
	}
	return false
}
