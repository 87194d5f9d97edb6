// Package reply reads what a model sends back, allowing for the slips that small models make.
package reply

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/plan"
)

// MaxBytes is the size of the largest arguments.
const MaxBytes = 256 << 10

// Intent is what a model takes a question to be.
type Intent string

// The intents.
const (
	Data       Intent = "data"
	Chat       Intent = "chat"
	Help       Intent = "help"
	Inventory  Intent = "inventory"
	Documents  Intent = "documents"
	OutOfScope Intent = "out_of_scope"
)

// Plan holds the arguments of the plan tool. None of its text has been checked.
type Plan struct {
	Intent       Intent          `json:"intent"`
	Question     string          `json:"question"`
	Language     locale.Language `json:"language"`
	Look         bool            `json:"look"`
	Assumed      string          `json:"assumed"`
	Say          string          `json:"say"`
	Clarify      string          `json:"clarify"`
	CannotAnswer string          `json:"cannot_answer"`
	Options      []string        `json:"options"`
	Steps        []plan.Step     `json:"-"`
}

// ReadPlan reads the arguments of the plan tool. Its errors are worded for the model.
func ReadPlan(arguments []byte) (Plan, error) {
	var sent struct {
		Plan
		Steps   json.RawMessage `json:"steps"`
		Figures json.RawMessage `json:"figures"` // see ReadFigures
		step                    // a lone step, written beside the intent
	}
	if err := decode(arguments, &sent); err != nil {
		return Plan{}, err
	}
	var steps []step
	if isGiven(sent.Steps) {
		if err := decode(sent.Steps, &steps); err != nil {
			return Plan{}, fmt.Errorf("in steps, %w", err)
		}
	}
	if sent.hasJob() {
		steps = append(steps, sent.step)
	}
	p := sent.Plan
	for i, s := range steps {
		read, err := s.read()
		if err != nil {
			return Plan{}, fmt.Errorf("in step %d: %w", i+1, err)
		}
		p.Steps = append(p.Steps, read)
	}
	if !slices.Contains(locale.Languages, p.Language) {
		p.Language = locale.English
	}
	p.Intent = cmp.Or(p.Intent, Data)
	return p, p.check()
}

func (p Plan) check() error {
	given := slices.DeleteFunc([]bool{len(p.Steps) > 0, p.Clarify != "", p.CannotAnswer != ""}, func(is bool) bool { return !is })
	switch intents := []Intent{Data, Chat, Help, Inventory, Documents, OutOfScope}; {
	case !slices.Contains(intents, p.Intent):
		return fmt.Errorf("intent must be one of %s", intents)
	case p.Intent == Data && len(given) != 1:
		return errors.New("the intent data needs exactly one of steps, clarify and cannot_answer")
	case p.Intent != Data && len(p.Steps) > 0:
		return errors.New("steps go only with the intent data")
	}
	return nil
}

// ReadSearch reads the phrases of the search tool.
func ReadSearch(arguments []byte) ([]string, error) {
	const mostPhrases, longestPhrase = 10, 200
	var sent struct {
		Phrases []string `json:"phrases"`
	}
	if err := decode(arguments, &sent); err != nil {
		return nil, err
	}
	if len(sent.Phrases) == 0 || len(sent.Phrases) > mostPhrases || slices.ContainsFunc(sent.Phrases, func(p string) bool { return len(p) > longestPhrase }) {
		return nil, fmt.Errorf("phrases must list from 1 to %d short phrases", mostPhrases)
	}
	return sent.Phrases, nil
}

// decode refuses unknown fields, since a filter or a limit in the wrong place must not just be dropped.
func decode(data []byte, into any) error {
	if len(data) > MaxBytes {
		return fmt.Errorf("the arguments are larger than %d KB", MaxBytes>>10)
	}
	data = unquoted(data)
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return fmt.Errorf("the arguments are not valid JSON: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be of type %s", cmp.Or(strings.TrimPrefix(mismatch.Field, "Plan."), "the value"), mismatch.Value)
	} else if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

// unquoted returns the JSON within a string, where a model encoded it twice.
func unquoted(data []byte) []byte {
	var text string
	if json.Unmarshal(data, &text) == nil && text != "" {
		return []byte(text)
	}
	return data
}

// isGiven tells a value from the empty ones with which some models fill every field.
func isGiven(data json.RawMessage) bool {
	return !slices.Contains([]string{"", "null", "{}", "[]", `""`}, strings.Join(strings.Fields(string(data)), ""))
}
