package stack

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"assay/internal/source/file/importer"
	"assay/internal/source/file/vocabulary"
	"assay/internal/words"
)

var tokenPattern = regexp.MustCompile(`\d+|\D+`)

// splitName parts a name into its lasting words and those that give a period or a part number:
// "Sales Q1-2024" gives sales, and q, 1, 2024.
func splitName(name string) (lasting, period []string) {
	var tokens []string
	for _, word := range words.OfName(name) {
		tokens = append(tokens, tokenPattern.FindAllString(word, -1)...)
	}
	isPeriod := func(i int) bool {
		return i >= 0 && i < len(tokens) && (tokens[i][0] <= '9' || vocabulary.Month(tokens[i]) > 0)
	}
	for i, token := range tokens {
		marks := vocabulary.Words().Periods.Has(token) && (isPeriod(i+1) || len(token) == 1 && isPeriod(i-1))
		if isPeriod(i) || marks {
			period = append(period, token)
		} else {
			lasting = append(lasting, token)
		}
	}
	return lasting, period
}

// names returns what the part is called, from the outermost folder to the file or sheet.
func (p *Part) names() []string {
	names := strings.Split(strings.TrimSuffix(p.File, path.Ext(p.File)), "/")
	if p.OneOfSeveral {
		return append(names, strings.Split(p.Table.Name, importer.TitleMark)...)
	}
	return names
}

func (p *Part) split() (lasting, period []string) { return splitName(strings.Join(p.names(), " / ")) }

// stem is the same for parts whose names differ only by a period or a part number.
func (p *Part) stem() string {
	lasting, _ := p.split()
	return strings.Join(lasting, " ")
}

// says reports whether a list has a word of the part's name, in English.
func (p *Part) says(list vocabulary.List) bool {
	lasting, _ := p.split()
	return list.Has(lasting...) || list.Has(words.Concepts(strings.Join(lasting, " "))...)
}

// nameChoices returns the names that a table could take, shortest first: its own, and then with the
// names of its file and folders before it.
func nameChoices(parts []*Part) []string {
	var choices []string
	names := append([]string{parts[0].Folder}, parts[0].names()...)
	for depth, name := range slices.Backward(names) {
		varies := slices.ContainsFunc(parts, func(p *Part) bool {
			return depth > 0 && (depth > len(p.names()) || p.names()[depth-1] != name)
		})
		snake := words.Snake(name)
		if varies {
			lasting, period := splitName(name)
			// Sheet1 and part-0001-9f3c say nothing of what they hold.
			if snake = strings.Join(lasting, "_"); snake == "sheet" || len(period) > 0 && strings.HasPrefix(name, "part-") {
				snake = ""
			}
		}
		if snake != "" && len(choices) > 0 {
			snake += "_" + choices[len(choices)-1]
		}
		if snake != "" {
			choices = append(choices, snake)
		}
	}
	if len(choices) == 0 {
		return []string{"data"}
	}
	// The folder that holds everything tells no two tables apart.
	if len(choices) > 1 && words.Snake(parts[0].Folder) != "" {
		return choices[:len(choices)-1]
	}
	return choices
}

// assignNames gives each table the shortest name that no other wants, and numbers those that still clash.
func assignNames(tables []*Table) {
	choices, wanted := make([][]string, len(tables)), map[string]int{}
	for i, t := range tables {
		choices[i] = nameChoices(t.Parts)
		for _, choice := range choices[i] {
			wanted[choice]++
		}
	}
	taken := map[string]bool{}
	for i, t := range tables {
		base := choices[i][max(0, slices.IndexFunc(choices[i], func(choice string) bool { return wanted[choice] == 1 }))]
		name := base
		for n := 2; taken[name] || name != base && wanted[name] > 0; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		taken[name] = true
		t.Name, t.Mount.Table = name, name
	}
}

// byPreference puts first the part to keep among several with the same rows: "sales" before "sales (1)".
func byPreference(a, b *Part) int {
	return cmp.Or(cmp.Compare(b.Table.Rows, a.Table.Rows), cmp.Compare(len(a.Label()), len(b.Label())))
}
