// Package eval asks questions whose answers are known, and reports how many came out right.
package eval

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assay/internal/problem"
	"assay/internal/query"
)

const (
	// MaxRows is the most rows that an expected result may have. Rows match in any order and within a
	// tolerance, so comparing two results can take time in the square of this.
	MaxRows = 10_000
	// maxLineBytes bounds one question with its readings.
	maxLineBytes = 16 << 20
)

// Set is a list of questions that is run, and compared with its last run, as one.
type Set struct {
	// Name is for people, and Key tells this set from every other.
	Name, Key string
	Cases     []Case
}

// Case is one conversation, whose last answer is judged.
type Case struct {
	ID, Kind string
	// Data is the path of the source to ask. Empty means the caller's own sources.
	Data string
	// Today is the day that relative dates count from. Zero means the caller's.
	Today query.Date
	Ask   []string
	// Readings are the results that count as right. With none, only declining is right.
	Readings []Reading
	// Unjudged says why the right result could not be had, which fails the case unasked.
	Unjudged string
}

// line is a case as a file holds it.
type line struct {
	ID       string    `json:"id"`
	Kind     string    `json:"kind"`
	Data     string    `json:"data"`
	Today    string    `json:"today"`
	Ask      []string  `json:"ask"`
	Readings []Reading `json:"readings"`
}

// ReadSet reads a file with one case a line. Their data lies under dataDir, or, when that is empty,
// is looked for from the file's own folder.
func ReadSet(path, dataDir string) (Set, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return Set{}, unreadable(path, err)
	}
	file, err := os.Open(path)
	if err != nil {
		return Set{}, unreadable(path, err)
	}
	defer file.Close()
	cases, err := readCases(path, file)
	for i, c := range cases {
		cases[i].Data = locate(c.Data, dataDir, filepath.Dir(absolute))
	}
	return Set{Name: path, Key: absolute, Cases: cases}, err
}

func readCases(name string, in io.Reader) ([]Case, error) {
	var cases []Case
	lineOf := map[string]int{}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		text := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if len(text) == 0 {
			continue
		}
		c, err := parseCase(text)
		if first, taken := lineOf[c.ID]; err == nil && taken {
			err = fmt.Errorf("the id %q is also on line %d", c.ID, first)
		}
		if err != nil {
			return nil, malformed(name, number, err)
		}
		cases, lineOf[c.ID] = append(cases, c), number
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, malformed(name, number, fmt.Errorf("it is longer than %d MiB", maxLineBytes>>20))
	case err != nil:
		return nil, unreadable(name, err)
	case len(cases) == 0:
		return nil, malformed(name, 1, errors.New("there is no question"))
	}
	return cases, nil
}

func parseCase(text []byte) (Case, error) {
	var l line
	if err := json.Unmarshal(text, &l); err != nil {
		return Case{}, reword(err)
	}
	c := Case{ID: l.ID, Kind: l.Kind, Data: l.Data, Ask: l.Ask, Readings: l.Readings}
	switch {
	case l.ID == "" || l.Kind == "" || l.Data == "":
		return c, errors.New(`"id", "kind" and "data" are all needed`)
	case len(l.Ask) == 0 || slices.ContainsFunc(l.Ask, func(turn string) bool { return strings.TrimSpace(turn) == "" }):
		return c, errors.New(`"ask" must list at least one question, and no blank one`)
	case l.Readings == nil:
		// Taking a misspelt field for an empty list would count every refusal as right.
		return c, errors.New(`"readings" is missing; write [] if the data cannot answer`)
	}
	if l.Today != "" {
		today, err := time.Parse(time.DateOnly, l.Today)
		if err != nil {
			return c, errors.New(`"today" is not of the form YYYY-MM-DD`)
		}
		c.Today = query.DateOf(today)
	}
	for i, reading := range l.Readings {
		if err := reading.check(); err != nil {
			return c, fmt.Errorf("reading %d %w", i+1, err)
		}
	}
	return c, nil
}

// reword keeps Go's type names out of a decoding error.
func reword(err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return fmt.Errorf("it is not JSON: %w", err)
	case mismatch.Field == "":
		return errors.New("it is not a JSON object")
	}
	return fmt.Errorf("%q cannot hold a JSON %s", mismatch.Field, mismatch.Value)
}

// locate finds a case's data. With no dataDir that is beside the set, or else in the nearest folder
// called data that has it, so that sets and data can lie in sibling folders.
func locate(data, dataDir, setDir string) string {
	if filepath.IsAbs(data) {
		return data
	}
	if dataDir != "" {
		return filepath.Join(dataDir, data)
	}
	beside := filepath.Join(setDir, data)
	places := []string{beside}
	for dir, below := setDir, ""; dir != below; dir, below = filepath.Dir(dir), dir {
		places = append(places, filepath.Join(dir, "data", data))
	}
	for _, place := range places {
		if _, err := os.Stat(place); err == nil {
			return place
		}
	}
	return beside
}

func unreadable(path string, err error) error {
	return problem.New(fmt.Sprintf("The question set %s could not be read.", path), fmt.Sprintf("The system said: %v.", err),
		"Name a file with one question a line, as JSON.").See("docs/eval.md#question-sets")
}

func malformed(path string, line int, err error) error {
	return problem.New(fmt.Sprintf("The question set %s is malformed.", path), fmt.Sprintf("On line %d, %v.", line, err),
		"Correct that line.").See("docs/eval.md#question-sets")
}
