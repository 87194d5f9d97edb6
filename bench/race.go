package main

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"assay/internal/eval"
	"assay/internal/rollup"
)

var (
	raceOn    = flag.String("on", "120000,1200000,12000000,tpch", "what the race is run on: lakes by their order lines, and tpch")
	raceCount = flag.Int("count", 48, "timed questions in each race")
	tpchScale = flag.Float64("tpch-scale", 1, "TPC-H's scale factor")
	keepIn    = flag.String("keep", "", "keep generated data in this folder, and use what is there")
	eachKind  = flag.Bool("kinds", false, "also print each kind of question's times")
	quick     = flag.Bool("quick", false, "leave out the first answer, the crowd and the run without rollups")
)

// track is one source, which Assay and the reference both answer from.
type track struct {
	name, folder, questions string
	// source is how Assay is told of it.
	source    []string
	reference *sql.DB
	work      *workload
}

// measureRace sets whole answers over HTTP against the reference's bare queries, and checks that they agree.
func (b bench) measureRace() error {
	fmt.Printf("\nQuestions are drawn with -seed %d.\n", *seed)
	for on := range strings.SplitSeq(*raceOn, ",") {
		t, err := b.layTrack(on)
		if err == nil {
			err = errors.Join(b.race(t), t.reference.Close())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b bench) layTrack(on string) (t track, err error) {
	t = track{name: "lake of " + on + " lines", folder: filepath.Join(cmp.Or(*keepIn, b.dir), "lake-"+on), questions: "lake.yaml"}
	t.source = []string{"--tenant", "demo", t.folder}
	write := func() error {
		_, err := timed(b.assay, "demo", "--write", t.folder, "--lines", on, "--today", today, "--home", filepath.Join(b.dir, "writer"))
		return err
	}
	if on == "tpch" {
		t.name, t.folder = fmt.Sprint("TPC-H at scale ", *tpchScale), filepath.Join(cmp.Or(*keepIn, b.dir), fmt.Sprint("tpch-", *tpchScale))
		t.questions, t.source, write = "tpch.yaml", []string{t.folder}, func() error { return writeTPCH(t.folder, *tpchScale) }
	}
	if _, err = os.Stat(t.folder); err != nil {
		err = write()
	}
	if err == nil {
		t.reference, err = openReference(t.folder)
	}
	if err == nil {
		t.work, err = readWorkload(t.questions, t.reference)
	}
	return t, err
}

func (b bench) race(t track) error {
	fmt.Printf("\n| %s | Assay | reference | faster by | least |\n| --- | --: | --: | --: | --: |\n", t.name)
	if !*quick {
		if err := b.coldStart(t); err != nil {
			return err
		}
	}
	home := filepath.Join(b.dir, "home of "+t.name)
	defer os.RemoveAll(home)
	start := time.Now()
	err := b.serving(home, t.source, func(c caller) error {
		if err := t.warm(c); err != nil {
			return err
		}
		fmt.Printf("| all caches built: s, then MB on disk against the files' | %.0f s, %d MB | %d MB | | |\n",
			time.Since(start).Seconds(), megabytesIn(filepath.Join(home, "cache")), megabytesIn(t.folder))
		printRollups(home)
		err := errors.Join(t.heat("a whole answer", c, "question"), t.heat("guarded SQL", c, "sql"))
		if err == nil && !*quick {
			err = t.crowd(c)
		}
		return err
	})
	if err != nil || *quick {
		return err
	}
	// A new process knows no question, and the crowd has used up the kinds that have few values.
	clear(t.work.asked)
	b.env = append(b.env, "ASSAY_ROLLUPS=off")
	return b.serving(home, t.source, func(c caller) error {
		return errors.Join(t.warm(c), t.heat("a whole answer, with rollups off", c, "question"))
	})
}

// coldStart times whole processes, on a home that has never seen the source: three, or one if that takes long.
func (b bench) coldStart(t track) error {
	const long = 5 * time.Second
	self, err := os.Executable()
	var ours, theirs []sample
	for i, q := range t.work.draw(4)[1:] {
		home := filepath.Join(b.dir, "first"+strconv.Itoa(i))
		own, ownErr := timed(b.assay, append([]string{"ask", "--json", "--home", home, "--today", today, q.Ask}, t.source...)...)
		other, otherErr := timed(self, "-child", "reference", t.folder, q.SQL)
		want, _, wantErr := t.query(q)
		if err = errors.Join(err, ownErr, otherErr, wantErr, os.RemoveAll(home)); err != nil {
			return err
		}
		ours, theirs, err = append(ours, own), append(theirs, other), checkAnswer(q, own, want)
		if own.elapsed > long {
			break
		}
	}
	printRace("the first answer, as a whole process, ms", ours, theirs)
	return err
}

// warm asks other questions of each kind, in words and in SQL, and lets the server finish what they set off.
func (t track) warm(c caller) error {
	for range 3 {
		for _, q := range t.work.draw(len(t.work.Questions)) {
			_, askErr := c.post("question", q.Ask)
			_, sqlErr := c.post("sql", q.SQL)
			if _, _, err := t.query(q); errors.Join(askErr, sqlErr, err) != nil {
				return errors.Join(askErr, sqlErr, err)
			}
		}
		if err := c.awaitRest(); err != nil {
			return err
		}
	}
	return nil
}

func (t track) query(q drawn) ([][]any, sample, error) {
	start := time.Now()
	rows, err := rowsOf(t.reference, q.SQL)
	return rows, sample{elapsed: time.Since(start)}, err
}

// heat has the two take turns, so that both meet the same machine.
func (t track) heat(name string, c caller, field string) error {
	questions := t.work.draw(*raceCount)
	ours, theirs := make([]sample, len(questions)), make([]sample, len(questions))
	var failed error
	for i, q := range questions {
		var want [][]any
		var ownErr, otherErr error
		ours[i], ownErr = c.post(field, map[string]string{"question": q.Ask, "sql": q.SQL}[field])
		if want, theirs[i], otherErr = t.query(q); ownErr != nil || otherErr != nil {
			return errors.Join(ownErr, otherErr)
		}
		failed = errors.Join(failed, checkAnswer(q, ours[i], want))
	}
	printRace(name+", ms", ours, theirs)
	for i := 0; *eachKind && i < len(t.work.Questions); i++ {
		var own, other []sample
		for at, q := range questions {
			if q.kind == t.work.Questions[i].Ask {
				own, other = append(own, ours[at]), append(other, theirs[at])
			}
		}
		printRace("· "+t.work.Questions[i].Ask, own, other)
	}
	return failed
}

// crowd gives both the same questions, from all callers at once.
func (t track) crowd(c caller) error {
	questions := t.work.draw(2 * crowd)
	answers, wanted := make([]sample, len(questions)), make([][][]any, len(questions))
	rate := func(answer func(i int) error) (float64, error) {
		var all errgroup.Group
		all.SetLimit(crowd)
		start := time.Now()
		for i := range questions {
			all.Go(func() error { return answer(i) })
		}
		err := all.Wait()
		return float64(len(questions)) / time.Since(start).Seconds(), err
	}
	ours, ownErr := rate(func(i int) (err error) { answers[i], err = c.post("question", questions[i].Ask); return err })
	theirs, err := rate(func(i int) (err error) { wanted[i], _, err = t.query(questions[i]); return err })
	if err = errors.Join(ownErr, err); err != nil {
		return err
	}
	for i, q := range questions {
		err = errors.Join(err, checkAnswer(q, answers[i], wanted[i]))
	}
	fmt.Printf("| %d callers at once, answers a second | %.1f | %.1f | %.1fx | |\n", crowd, ours, theirs, ours/theirs)
	return err
}

func checkAnswer(q drawn, answered sample, want [][]any) error {
	got, err := answered.rows()
	if err == nil && !(eval.Reading{Rows: want}).IsMetBy(got) {
		err = fmt.Errorf("the answer has %.300s\nand the reference %.300s", fmt.Sprint(got), fmt.Sprint(want))
	}
	if err != nil {
		return fmt.Errorf("%q: %.900w", q.Ask, err)
	}
	return nil
}

// printRace gives geometric means, and the least ratio of any one question.
func printRace(name string, ours, theirs []sample) {
	var own, other float64
	ratios := []float64{math.Inf(1)}
	for i := range ours {
		own, other = own+math.Log(ours[i].elapsed.Seconds()), other+math.Log(theirs[i].elapsed.Seconds())
		ratios = append(ratios, theirs[i].elapsed.Seconds()/ours[i].elapsed.Seconds())
	}
	own, other = 1000*math.Exp(own/float64(len(ours))), 1000*math.Exp(other/float64(len(ours)))
	fmt.Printf("| %s | %.1f | %.1f | %.2fx | %.2fx |\n", name, own, other, other/own, slices.Min(ratios))
}

// printRollups reads the records that lie beside them. The time includes that of weighing those which were not built.
func printRollups(home string) {
	var count, bytes int64
	var took time.Duration
	records, _ := filepath.Glob(filepath.Join(home, "cache", "sources", "*", "rollups", "*", "*.json"))
	for _, path := range records {
		var r rollup.Record
		if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, &r) == nil {
			count, bytes, took = count+min(r.Bytes, 1), bytes+r.Bytes, took+r.Took
		}
	}
	fmt.Printf("| of that, %d rollups | %.0f s, %d MB | | | |\n", count, took.Seconds(), bytes/1e6)
}

func megabytesIn(folder string) int64 {
	var total int64
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total / 1e6
}
