package verify_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"assay/internal/answer/verify"
	"assay/internal/locale"
	"assay/internal/table"
)

var (
	choiceSlot = regexp.MustCompile(`\[([^\]]*)\]`)
	nameSlot   = regexp.MustCompile(`<(\d)(?:\.(\d))?>`)
	cellSlot   = regexp.MustCompile(`\{(\d)\.`)
	typedSlot  = regexp.MustCompile(`\$\((\d)\.(\w+)\)`)
)

// A scene is some tables and the frames that speak of them.
type scene struct {
	evidence verify.Evidence
	frames   []string
}

func TestScenes(t *testing.T) {
	t.Parallel()
	var frames, truths, refused, faults, passed int
	for _, s := range readScenes(t, "testdata/scenes.txt") {
		frames += len(s.frames)
		for _, scale := range []float64{1, 0.037, 23} {
			e := scaled(s.evidence, scale)
			for _, frame := range s.frames {
				right, wrong := sentencesOf(frame, e)
				truths, faults = truths+len(right), faults+len(wrong)
				for _, text := range right {
					if _, err := verify.Prose(text, e); err != nil {
						refused++
						t.Errorf("refused: %v", err)
					}
				}
				for _, text := range wrong {
					if _, err := verify.Prose(text, e); err == nil {
						passed++
						t.Errorf("passed: %s", text)
					}
				}
			}
		}
	}
	t.Logf("%d frames: %d of %d true sentences refused, %d of %d errors passed", frames, refused, truths, passed, faults)
}

// sentencesOf spells a frame out in every true way, and with each single error.
func sentencesOf(frame string, e verify.Evidence) (right, wrong []string) {
	choose := func(text string) string {
		return choiceSlot.ReplaceAllStringFunc(text, func(m string) string { return strings.Split(m[1:len(m)-1], "|")[0] })
	}
	right = spell(choose(frame), e, 1)
	for _, at := range choiceSlot.FindAllStringSubmatchIndex(frame, -1) {
		for _, fault := range strings.Split(frame[at[2]:at[3]], "|")[1:] {
			wrong = append(wrong, spell(choose(frame[:at[0]]+fault+frame[at[1]:]), e, 1)...)
		}
	}
	if typedSlot.MatchString(frame) {
		wrong = slices.Concat(wrong, spell(choose(frame), e, 1.13), spell(choose(frame), e, 1000))
	}
	return right, wrong
}

// spell writes a sentence with its names cited, and with them typed. Typed figures are multiplied by skew.
func spell(text string, e verify.Evidence, skew float64) []string {
	main := e.Tables[0]
	number := func(s string) int { n, _ := strconv.Atoi(s); return n }
	text = cellSlot.ReplaceAllString(text, "{t0.r$1.")
	text = typedSlot.ReplaceAllStringFunc(text, func(m string) string {
		parts := typedSlot.FindStringSubmatch(m)
		column := main.Index(parts[2])
		return e.Language.Brief(main.Columns[column], times(main.Rows[number(parts[1])][column], skew))
	})
	names := func(write func(row, column int) string) string {
		return nameSlot.ReplaceAllStringFunc(text, func(m string) string {
			parts := nameSlot.FindStringSubmatch(m)
			return write(number(parts[1]), number(parts[2]))
		})
	}
	return slices.Compact([]string{
		names(func(row, column int) string { return fmt.Sprintf("{t0.r%d.%s}", row, main.Columns[column].Name) }),
		names(func(row, column int) string { return e.Language.Full(main.Columns[column], main.Rows[row][column]) }),
	})
}

func times(cell any, factor float64) any {
	switch v := cell.(type) {
	case float64:
		return v * factor
	case int64:
		return int64(float64(v) * factor)
	}
	return cell
}

// scaled multiplies every amount of money, so that each frame meets figures of several sizes.
func scaled(e verify.Evidence, factor float64) verify.Evidence {
	e.Tables = slices.Clone(e.Tables)
	for i, tab := range e.Tables {
		e.Tables[i].Rows = nil
		for _, row := range tab.Rows {
			row = slices.Clone(row)
			for c, column := range tab.Columns {
				if column.Unit.IsMoney() {
					row[c] = times(row[c], factor)
				}
			}
			e.Tables[i].Rows = append(e.Tables[i].Rows, row)
		}
	}
	return e
}

func readScenes(t *testing.T, path string) []*scene {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var scenes []*scene
	var s *scene
	previous := ""
	for line := range strings.SplitSeq(string(data), "\n") {
		switch head, rest, _ := strings.Cut(line, " "); head {
		case "", "#":
		case "=":
			language, question, _ := strings.Cut(rest, " ")
			s = &scene{evidence: verify.Evidence{Language: locale.Language(language), Question: question}}
			scenes = append(scenes, s)
		case "limited":
			s.evidence.Orders = map[int]verify.Order{0: {Column: rest, Limited: true}}
		case "|":
			s.addLine(t, strings.Split(rest, " | "), !strings.HasPrefix(previous, "|"))
		default:
			s.frames = append(s.frames, line)
		}
		previous = line
	}
	return scenes
}

func (s *scene) addLine(t *testing.T, fields []string, header bool) {
	t.Helper()
	if header {
		var tab table.Table
		for _, field := range fields {
			tab.Columns = append(tab.Columns, sceneColumn(field))
		}
		s.evidence.Tables = append(s.evidence.Tables, tab)
		return
	}
	tab := &s.evidence.Tables[len(s.evidence.Tables)-1]
	row := make([]any, len(fields))
	for i, field := range fields {
		var err error
		switch kind := tab.Columns[i].Type; {
		case field == "-":
		case kind == table.Number:
			row[i], err = strconv.ParseFloat(field, 64)
		case kind == table.Integer:
			row[i], err = strconv.ParseInt(field, 10, 64)
		case kind == table.Date:
			row[i], err = time.Parse(time.DateOnly, field)
		default:
			row[i] = field
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	tab.Rows = append(tab.Rows, row)
	tab.TotalRows++
}

func sceneColumn(field string) table.Column {
	switch name, kind, _ := strings.Cut(field, " "); kind {
	case "":
		return table.Column{Name: name, Type: table.Text}
	case "integer":
		return table.Column{Name: name, Type: table.Integer}
	case "code":
		return table.Column{Name: name, Type: table.Integer, Unit: table.Code}
	case "month", "quarter":
		return table.Column{Name: name, Type: table.Date, Grain: kind}
	default:
		return table.Column{Name: name, Type: table.Number, Unit: table.Unit(kind)}
	}
}
