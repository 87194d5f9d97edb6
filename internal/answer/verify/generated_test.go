package verify_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"assay/internal/answer/verify"
	"assay/internal/locale"
	"assay/internal/table"
)

// frame is a true sentence with slots: [A] is a row's name, [A.m] a figure, [m] and [d] are words, and
// <rose|fell> holds the true word and a false one. [A!] marks a name that no other could replace.
type frame struct {
	shape    string
	language locale.Language
	text     string
}

func readFrames(t testing.TB, path string) []frame {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var frames []frame
	var section []string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "## ") {
			section = strings.Fields(line)
		} else if line != "" && line[0] != '#' {
			frames = append(frames, frame{section[1], locale.Language(section[2]), line})
		}
	}
	return frames
}

var slotPattern = regexp.MustCompile(`\[[^\]]+\]|<[^>]+>`)

var faults = []string{"digit", "scale", "entity", "direction"}

// write fills a frame, with one fault unless that is empty. It reports false if no slot can take the fault.
func (w *world) write(f frame, fault string) (string, bool) {
	slots := slotPattern.FindAllString(f.text, -1)
	var open []int
	for i, slot := range slots {
		key := strings.Trim(slot, "[]!")
		_, isCell := w.cells[key]
		_, isName := w.names[key]
		hasFigure := isName && regexp.MustCompile(`\[[A-Z]?`+key+`[A-Z]?\.`).MatchString(f.text)
		if isCell && (fault == "digit" || fault == "scale") || fault == "direction" && slot[0] == '<' ||
			fault == "entity" && (hasFigure || strings.HasSuffix(slot, "!]")) {
			open = append(open, i)
		}
	}
	target, i := -1, -1
	if len(open) > 0 {
		target = pick(w.random, open)
	}
	cites := w.random.IntN(2) == 0
	text := slotPattern.ReplaceAllStringFunc(f.text, func(slot string) string {
		if i++; i == target {
			return w.fill(slot, fault, cites)
		}
		return w.fill(slot, "", cites)
	})
	return locale.Capital(text), fault == "" || target >= 0
}

func (w *world) fill(slot, fault string, cites bool) string {
	key := strings.Trim(slot, "[]<>!")
	if right, wrong, ok := strings.Cut(key, "|"); ok {
		return map[bool]string{true: right, false: wrong}[fault == ""]
	}
	if address, ok := w.names[key]; ok {
		if fault != "" {
			others := slices.DeleteFunc(slices.Sorted(maps.Keys(w.names)), func(o string) bool {
				return o == key || w.names[o].Column != address.Column
			})
			address = w.names[pick(w.random, others)]
		}
		column := w.Tables[address.Table].Columns[address.Column]
		if column.Type == table.Date {
			column.Grain = column.Name
		}
		if cites && w.random.IntN(2) == 0 {
			return w.cite(address)
		}
		return w.Language.Full(column, w.Tables[address.Table].Rows[address.Row][address.Column])
	}
	if address, ok := w.cells[key]; ok {
		if cites && fault == "" {
			return w.cite(address)
		}
		return w.spell(address, fault)
	}
	return w.words[key]
}

func (w *world) cite(f verify.Figure) string {
	return fmt.Sprintf("{t%d.r%d.%s}", f.Table, f.Row, pick(w.random, []string{"c" + strconv.Itoa(f.Column), w.Tables[f.Table].Columns[f.Column].Name}))
}

// spell types a figure without its sign, in one of the ways that models do.
func (w *world) spell(f verify.Figure, fault string) string {
	column := w.Tables[f.Table].Columns[f.Column]
	v, _ := table.Float(w.Tables[f.Table].Rows[f.Row][f.Column])
	if v = math.Abs(v); fault == "scale" {
		v *= pick(w.random, []float64{10, 0.1, 1000, 0.001})
	}
	id := map[bool]int{true: 1}[w.Language == locale.Indonesian]
	hedge, digits, suffix := "", w.Language.Number(v), ""
	power := min(int(math.Log10(v))/3, 4)
	switch style := w.random.IntN(4); {
	case column.Unit == table.Fraction:
		digits, suffix = w.significant(100*v, 2+style%2), pick(w.random, []string{"%", "%", []string{" percent", " persen"}[id]})
	case column.Type == table.Integer || style == 0:
	case style == 1 || power < 1:
		digits = w.Language.Integer(int64(math.Round(v)))
	default:
		scales := [][]string{{"K", " thousand", " ribu", " rb"}, {"M", " million", " juta", " jt"}, {"B", " billion", " miliar", " M"}, {"T", " trillion", " triliun", " T"}}
		digits, suffix = w.significant(v/math.Pow(1000, float64(power)), style), scales[power-1][2*id+w.random.IntN(2)]
		if w.random.IntN(3) == 0 {
			hedge = pick(w.random, [][]string{{"about ", "roughly "}, {"sekitar "}}[id])
		}
	}
	if fault == "digit" {
		digits = w.mistype(digits)
	}
	return hedge + map[table.Unit]string{"USD": "$", "IDR": "Rp"}[column.Unit] + digits + suffix
}

func (w *world) significant(v float64, digits int) string {
	decimals := max(0, digits-1-int(math.Floor(math.Log10(v))))
	return strings.Replace(strconv.FormatFloat(v, 'f', decimals, 64), ".", w.Language.Template("number.point"), 1)
}

// mistype changes any one digit to another that is not zero, which might only round the figure.
func (w *world) mistype(digits string) string {
	for {
		i, digit := w.random.IntN(len(digits)), byte('1'+w.random.IntN(9))
		if digits[i] >= '0' && digits[i] != digit {
			return digits[:i] + string(digit) + digits[i+1:]
		}
	}
}

func TestGeneratedSentences(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/frames/*.txt")
	if len(paths) == 0 {
		t.Fatal("no frames")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			frames := readFrames(t, path)
			made, stopped := score(t, frames)
			var wrong, caught int
			for _, fault := range faults {
				wrong, caught = wrong+made[fault], caught+stopped[fault]
				t.Logf("%s errors: %d of %d stopped", fault, stopped[fault], made[fault])
			}
			t.Logf("%d frames: %d of %d wrong sentences stopped (%.1f%%), %d of %d true ones (%.1f%%)", len(frames),
				caught, wrong, 100*float64(caught)/float64(wrong), stopped[""], made[""], 100*float64(stopped[""])/float64(made[""]))
			if wrong < 300 || made[""] < 300 || 100*caught < 99*wrong || 100*stopped[""] > 2*made[""] {
				t.Error("want 300 of each, at least 99% of the wrong ones stopped and at most 2% of the true ones")
			}
		})
	}
}

// score counts the sentences made and stopped by their fault. It logs the first mistake of each frame.
func score(t *testing.T, frames []frame) (made, stopped map[string]int) {
	made, stopped = map[string]int{}, map[string]int{}
	for i, f := range frames {
		random, logged := rand.New(rand.NewPCG(1, uint64(i))), map[bool]bool{}
		for _, fault := range slices.Concat(make([]string, 10), faults, faults, faults) {
			w := newWorld(f.shape, f.language, random)
			text, ok := w.write(f, fault)
			if !ok {
				continue
			}
			_, err := verify.Prose(text, w.Evidence)
			if made[fault]++; err != nil {
				stopped[fault]++
			}
			if (err == nil) != (fault == "") && !logged[err == nil] {
				logged[err == nil] = true
				t.Logf("MISJUDGED %s %q: %v", fault, map[bool]string{true: text, false: f.text}[err == nil], err)
			}
		}
	}
	return made, stopped
}
