package reply

import (
	"encoding/json"
	"regexp"
	"strings"

	"assay/internal/llm"
	"assay/internal/planner/model/prompt"
)

var objectStart = regexp.MustCompile(`\{\s*"`)

// InText finds a call that a model wrote into its text as JSON: either the arguments alone, or an
// object with the tool's name and its arguments. Broken JSON is returned too, so that reading it says what is wrong.
func InText(text string) (llm.ToolCall, bool) {
	at := objectStart.FindStringIndex(text)
	if at == nil {
		return llm.ToolCall{}, false
	}
	call := llm.ToolCall{Name: prompt.PlanTool}
	if json.NewDecoder(strings.NewReader(text[at[0]:])).Decode(&call.Arguments) != nil {
		call.Arguments = json.RawMessage(text[at[0]:])
		return call, true
	}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(call.Arguments, &fields) // it has just been read as an object
	for _, wrapper := range []string{"arguments", "parameters"} {
		if fields[wrapper] != nil && json.Unmarshal(fields["name"], &call.Name) == nil {
			call.Arguments = fields[wrapper]
		}
	}
	if fields["phrases"] != nil {
		call.Name = prompt.SearchTool
	}
	return call, true
}
