package main

import (
	"database/sql"
	"embed"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"time"

	"go.yaml.in/yaml/v3"

	"assay/internal/sqltree"
)

var (
	seed          = flag.Uint64("seed", uint64(time.Now().Unix()), "what the questions' values and periods are drawn by")
	questionsFrom = flag.String("questions", "", "a folder with another lake.yaml and tpch.yaml")

	//go:embed questions
	ownQuestions embed.FS
)

// drawn is one question with the SQL that answers it.
type drawn struct {
	Ask, SQL string
	kind     string
}

// workload draws questions, none of them twice.
type workload struct {
	Slots     map[string]string
	Questions []drawn

	values map[string][][]any
	asked  map[string]bool
	random *rand.Rand
}

func readWorkload(name string, db *sql.DB) (*workload, error) {
	text, err := ownQuestions.ReadFile("questions/" + name)
	if *questionsFrom != "" {
		text, err = os.ReadFile(*questionsFrom + "/" + name)
	}
	w := &workload{values: map[string][][]any{}, asked: map[string]bool{}, random: rand.New(rand.NewPCG(*seed, 0))}
	if err == nil {
		err = yaml.Unmarshal(text, w)
	}
	for slot, query := range w.Slots {
		if err == nil {
			w.values[slot], err = rowsOf(db, "FROM ("+query+") ORDER BY ALL")
		}
	}
	return w, err
}

var slot = regexp.MustCompile(`\{(\w+)(?:\.(\d))?\}`)

// draw takes the kinds in turn. One that has run out of values is passed over.
func (w *workload) draw(count int) (questions []drawn) {
	for tries := 0; len(questions) < count && tries < 100*count; tries++ {
		kind := w.Questions[len(questions)%len(w.Questions)]
		if tries >= 20*(len(questions)+1) {
			kind = w.Questions[w.random.IntN(len(w.Questions))]
		}
		chosen := map[string][]any{}
		cell := func(mark string) any {
			parts := slot.FindStringSubmatch(mark)
			if rows := w.values[parts[1]]; chosen[parts[1]] == nil {
				chosen[parts[1]] = rows[w.random.IntN(len(rows))]
			}
			at, _ := strconv.Atoi(parts[2])
			return chosen[parts[1]][max(at, 1)-1]
		}
		q := drawn{kind: kind.Ask, Ask: slot.ReplaceAllStringFunc(kind.Ask, func(mark string) string { return fmt.Sprint(cell(mark)) })}
		q.SQL = slot.ReplaceAllStringFunc(kind.SQL, func(mark string) string {
			if text, ok := cell(mark).(string); ok {
				return sqltree.QuoteText(text)
			}
			return fmt.Sprint(cell(mark))
		})
		if !w.asked[q.Ask] {
			w.asked[q.Ask], questions = true, append(questions, q)
		}
	}
	return questions
}
