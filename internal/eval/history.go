package eval

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// History is the folder that keeps each set's last run. Several processes may share it.
type History string

// record is a run as it is kept. It holds no question and no row.
type record struct {
	At       time.Time          `json:"at"`
	Setup    string             `json:"setup"`
	Figures  Figures            `json:"figures"`
	Outcomes map[string]Outcome `json:"outcomes"`
}

// Comparison is a set's last run, and what has changed since.
type Comparison struct {
	At      time.Time `json:"at"`
	Setup   string    `json:"setup"`
	Figures Figures   `json:"figures"`
	Changes []Change  `json:"changes"`
	// Added and Removed count the cases that only one of the runs had.
	Added   int `json:"added"`
	Removed int `json:"removed"`
}

// Change is a case whose outcome differs from last time.
type Change struct {
	ID   string   `json:"id"`
	Ask  []string `json:"ask"`
	From Outcome  `json:"from"`
	To   Outcome  `json:"to"`
}

// advance puts a run in the place of the set's last one, and compares the two.
func (h History) advance(set Set, run record, results []Result) (*Comparison, error) {
	run.Figures, run.Outcomes = figuresOf(results), map[string]Outcome{}
	for _, r := range results {
		run.Outcomes[r.ID] = r.Outcome
	}
	var last []byte
	err := os.MkdirAll(string(h), 0o700)
	if err == nil {
		path := filepath.Join(string(h), fmt.Sprintf("%.16x.json", sha256.Sum256([]byte(set.Key))))
		err = lockedfile.Transform(path, func(old []byte) ([]byte, error) {
			last = old
			return json.Marshal(run)
		})
	}
	if err != nil {
		return nil, fmt.Errorf("the run of %s was not kept: %w", set.Name, err)
	}
	if len(last) == 0 {
		return nil, nil
	}
	var before record
	if json.Unmarshal(last, &before) != nil {
		return nil, errors.New("the last run of " + set.Name + " could not be read, and has been replaced")
	}
	return compare(before, results), nil
}

func compare(before record, results []Result) *Comparison {
	c := &Comparison{At: before.At, Setup: before.Setup, Figures: before.Figures, Changes: []Change{}}
	for _, r := range results {
		if was, ok := before.Outcomes[r.ID]; !ok {
			c.Added++
		} else if was != r.Outcome {
			c.Changes = append(c.Changes, Change{r.ID, r.Ask, was, r.Outcome})
		}
	}
	c.Removed = len(before.Outcomes) - (len(results) - c.Added)
	return c
}
