package reply

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"assay/internal/locale"
	"assay/internal/words"
)

// Figure is a number that a plan wants from a document. Its steps write [[ID]] for it.
type Figure struct {
	ID       string `json:"id"`
	Phrase   string `json:"phrase"`
	Document string `json:"document"`
	Unit     string `json:"unit"`
}

// A figure's id must not look like a reference to a private value.
var figureID, valueID = regexp.MustCompile(`^\w{1,40}$`), regexp.MustCompile(`^v\d+$`)

// ReadFigures reads the figures among the plan tool's arguments. What else is wrong with those is for ReadPlan to say.
func ReadFigures(arguments []byte) (figures []Figure, _ locale.Language, _ error) {
	const most = 4
	var sent struct {
		Figures  json.RawMessage
		Language locale.Language
	}
	if len(arguments) > MaxBytes || json.Unmarshal(unquoted(arguments), &sent) != nil || !isGiven(sent.Figures) {
		return nil, "", nil //nolint:nilerr // see above
	}
	if err := decode(sent.Figures, &figures); err != nil {
		return nil, "", err
	}
	for i, f := range figures {
		if i == most || !figureID.MatchString(f.ID) || valueID.MatchString(f.ID) || f.Phrase == "" || f.Unit == "" {
			return nil, "", errors.New("figures lists up to 4, each with a word as its id, a phrase, a document and a unit")
		}
		figures[i].Unit = words.Singular(strings.ToLower(f.Unit))
	}
	if !slices.Contains(locale.Languages, sent.Language) {
		sent.Language = locale.English
	}
	return figures, sent.Language, nil
}
