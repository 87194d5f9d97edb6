package words

import "strings"

var irregularPlurals = map[string]string{
	"person": "people", "child": "children", "man": "men", "woman": "women", "foot": "feet", "shelf": "shelves",
	"half": "halves", "life": "lives", "knife": "knives", "diagnosis": "diagnoses", "analysis": "analyses",
	"status": "statuses", "bus": "buses", "campus": "campuses", "bonus": "bonuses", "movie": "movies",
	"cookie": "cookies", "calorie": "calories", "series": "series", "species": "species", "news": "news",
	"staff": "staff", "sku": "skus", "menu": "menus", "gas": "gases", "pos": "pos", "alias": "aliases", "niche": "niches",
}

var irregularSingulars = func() map[string]string {
	singulars := map[string]string{}
	for one, many := range irregularPlurals {
		singulars[many], singulars[one] = one, one
	}
	return singulars
}()

// Singular returns the singular of an English word in lower case.
func Singular(word string) string {
	if one, ok := irregularSingulars[word]; ok {
		return one
	}
	switch {
	case len(word) < 3 || word[len(word)-1] != 's' || hasSuffix(word, "ss", "us", "is"):
		return word
	case len(word) > 4 && hasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case hasSuffix(word, "sses", "xes", "ches", "shes"):
		return word[:len(word)-2]
	}
	return strings.TrimSuffix(word, "s")
}

// Plural returns the plural of an English noun phrase in lower case.
func Plural(phrase string) string {
	cut := strings.LastIndexByte(phrase, ' ') + 1
	head, word := phrase[:cut], Singular(phrase[cut:])
	if many, ok := irregularPlurals[word]; ok {
		return head + many
	}
	switch {
	case hasSuffix(word, "s", "x", "ch", "sh"):
		return head + word + "es"
	case hasSuffix(word, "y") && !hasSuffix(word, "ay", "ey", "oy", "uy"):
		return head + word[:len(word)-1] + "ies"
	}
	return head + word + "s"
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}
