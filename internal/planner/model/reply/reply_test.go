package reply

import (
	"slices"
	"testing"

	"assay/internal/locale"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`{"intent":"data","steps":[{"query":{"measures":[{"metric":"sales"}]}}]}`, `{"sql":"SELECT 1","units":{"a":"USD"}}`,
		`so: {"name":"search","arguments":"{\"phrases\":[\"a\"]}"}`, `{"steps":"[{\"query\":\"limit: 1\"}]","language":"fr"}`, `{"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		call, _ := InText(text)
		if phrases, err := ReadSearch(call.Arguments); err == nil && len(phrases) == 0 {
			t.Error("a search for nothing was read")
		}
		p, err := ReadPlan(call.Arguments)
		if err != nil {
			return
		}
		if !slices.Contains(locale.Languages, p.Language) || p.Intent == Data && len(p.Steps) == 0 && p.Clarify+p.CannotAnswer == "" {
			t.Errorf("read %+v", p)
		}
		for _, step := range p.Steps {
			for _, unit := range step.Units {
				if unit == "USD" {
					t.Error("a model named a currency")
				}
			}
		}
	})
}

func FuzzReadFigures(f *testing.F) {
	f.Add(`{"figures":[{"id":"days","phrase":"within 30 days","document":"terms.pdf","unit":"Days"}],"language":"id"}`)
	f.Fuzz(func(t *testing.T, arguments string) {
		figures, language, _ := ReadFigures([]byte(arguments))
		for _, figure := range figures {
			if figure.ID == "" || figure.Phrase == "" || !slices.Contains(locale.Languages, language) {
				t.Errorf("read %+v in %q", figure, language)
			}
		}
	})
}
