package vocabulary

import "sync"

// Thesaurus holds the words of many trades. They are tried only for a word that names nothing in the data.
type Thesaurus struct {
	names, values, broader map[string][]string
}

// OfTrades returns the shared thesaurus.
var OfTrades = sync.OnceValue(func() *Thesaurus {
	t := &Thesaurus{map[string][]string{}, map[string][]string{}, map[string][]string{}}
	eachPhrase("thesaurus", func(section Entry, phrase string, meanings []string) {
		phrase = singular(phrase)
		if section.Class != "alike" {
			t.broader[phrase] = append(t.broader[phrase], meanings...)
			return
		}
		if t.names[phrase] = append(t.names[phrase], meanings...); section.Arg != "names" {
			t.values[phrase] = append(t.values[phrase], meanings...)
		}
	})
	return t
})

// Names returns the phrases that mean the same in a name. It may hold the phrase itself.
func (t *Thesaurus) Names(phrase string) []string { return inAnyForm(t.names, phrase) }

// Values returns the phrases that mean the same as a stored value. It may hold the phrase itself.
func (t *Thesaurus) Values(phrase string) []string { return inAnyForm(t.values, phrase) }

// Broader returns the names under which data may keep what a phrase says, as an apartment is kept under "unit".
func (t *Thesaurus) Broader(phrase string) []string { return inAnyForm(t.broader, phrase) }

// Has reports whether the thesaurus lists a phrase.
func (t *Thesaurus) Has(phrase string) bool {
	return t.Names(phrase) != nil || t.Broader(phrase) != nil
}
