package route

import (
	"bytes"
	"encoding/json"
	"testing"

	"assay/internal/auth"
	"assay/internal/locale"
)

// Users' text may look like the keys that are reworded, and must come through as it is.
func FuzzEncode(f *testing.F) {
	for _, seed := range []string{`{"problem":"Try again."}`, `","cause":"Try again.`, `\","notes":["Try again."]`, `\`} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		body := map[string]any{"rows": [][]string{{text}}, "title": text, "x" + name: []string{text}}
		want, _ := json.Marshal(body)
		got, err := (&Exchange{Caller: auth.Caller{ID: "ana", Language: locale.Indonesian}}).encode(body)
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s became %s: %v", want, got, err)
		}
	})
}
