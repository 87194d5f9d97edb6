// Package prompt writes all that a model reads. The same input always gives the same text.
package prompt

import (
	"bytes"
	_ "embed" // for the prompts
	"encoding/json"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"assay/internal/answer/verify"
	"assay/internal/llm"
	"assay/internal/locale"
)

var (
	//go:embed system.md
	system string
	//go:embed tools.json
	toolsFile []byte
	//go:embed notices.yaml
	noticesFile []byte
)

// The names of the tools.
const (
	PlanTool   = "plan"
	SearchTool = "search"
)

// System returns the instructions, which are the same for every question and catalog.
func System() string { return system + verify.Rules }

// QueryGuide is the part of the instructions that teaches typed queries.
func QueryGuide() string {
	_, guide, _ := strings.Cut(system, "# Typed query\n")
	guide, _, _ = strings.Cut(guide, "\n# ")
	return guide
}

// Tools returns the tools that a model may call.
var Tools = sync.OnceValue(func() (tools []llm.Tool) {
	var compact bytes.Buffer
	must(json.Compact(&compact, toolsFile))
	must(json.Unmarshal(compact.Bytes(), &tools))
	return tools
})

// Notices are the fixed things that Assay tells a model between its calls.
type Notices struct {
	NoTool       string `yaml:"no_tool"`
	OnePlan      string `yaml:"one_plan"`
	Repair       string `yaml:"repair"`
	Doubt        string `yaml:"doubt"`
	LastRound    string `yaml:"last_round"`
	Results      string `yaml:"results"`
	Refused      string `yaml:"refused"`
	NothingFound string `yaml:"nothing_found"`
	Live         string `yaml:"live"`
	Documents    string `yaml:"documents"`
}

// Notice returns the notices.
var Notice = sync.OnceValue(func() (n Notices) {
	must(yaml.Unmarshal(noticesFile, &n))
	return n
})

// must panics on a broken file: the files are embedded, and every test reads them.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// JSON writes a value on one line. It is for values that can always be encoded.
func JSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	must(encoder.Encode(value))
	return strings.TrimSuffix(text.String(), "\n")
}

// Quote writes text from the data as a JSON string of at most so many characters, so that it cannot end
// its own line or string and pose as a part of the prompt.
func Quote(text string, most int) string { return JSON(Cut(locale.Printable(text), most)) }

// Cut shortens text to at most so many characters, and marks the cut.
func Cut(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "…"
		}
	}
	return text
}
