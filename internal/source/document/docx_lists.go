package document

import (
	"regexp"
	"strconv"
	"strings"
)

const listLevels = 9

// lists numbers paragraphs as Word does, since a contract's clauses are known by numbers that its text lacks.
type lists struct {
	instances, definitions map[string]*element
	// counts holds, for each definition, how many paragraphs each level has had since its parent's last.
	counts map[string]*[listLevels]int
	begun  map[*element]bool
}

func newLists(numbering *element) *lists {
	return &lists{numbering.by("num", "numId"), numbering.by("abstractNum", "abstractNumId"),
		map[string]*[listLevels]int{}, map[*element]bool{}}
}

var levelMark = regexp.MustCompile(`%[1-9]`)

// marker counts a paragraph, and returns what is printed before it.
func (l *lists) marker(numbering *element) string {
	instance := l.instances[numbering.child("numId").value()]
	id := instance.child("abstractNumId").value()
	levels := l.definitions[id].by("lvl", "ilvl")
	depth, _ := strconv.Atoi(numbering.child("ilvl").value())
	own := levels[strconv.Itoa(depth)]
	switch {
	case own == nil || depth < 0 || depth >= listLevels:
		return ""
	case own.child("numFmt").value() == "bullet":
		return "• "
	}
	if restarts := !l.begun[instance] && len(instance.all("startOverride")) > 0; restarts || l.counts[id] == nil {
		l.counts[id] = &[listLevels]int{}
	}
	counts := l.counts[id]
	l.begun[instance], counts[depth] = true, counts[depth]+1
	clear(counts[depth+1:])
	return levelMark.ReplaceAllStringFunc(own.child("lvlText").value(), func(mark string) string {
		at := int(mark[1] - '1')
		level := levels[strconv.Itoa(at)]
		start := level.child("start")
		if override := instance.by("lvlOverride", "ilvl")[strconv.Itoa(at)].child("startOverride"); override != nil {
			start = override
		}
		first, _ := strconv.Atoi(start.value())
		return spell(first+max(counts[at], 1)-1, level.child("numFmt").value())
	}) + " "
}

func spell(n int, format string) string {
	spelt := strconv.Itoa(n)
	switch {
	case strings.HasSuffix(format, "Letter") && n >= 1 && n <= 26:
		spelt = string(rune('a' + n - 1))
	case strings.HasSuffix(format, "Roman") && n >= 1 && n < 40:
		spelt = strings.Repeat("x", n/10) + []string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}[n%10]
	}
	if strings.HasPrefix(format, "upper") {
		return strings.ToUpper(spelt)
	}
	return spelt
}
