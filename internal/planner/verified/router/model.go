package router

import (
	"context"
	_ "embed" // for the prompt
	"encoding/json"
	"fmt"
	"strings"

	"assay/internal/answer"
	"assay/internal/llm"
)

// maxTokens leaves room for hidden reasoning. The verdict itself takes about 40.
const maxTokens = 2048

//go:embed prompt.txt
var promptFile string

// ModelJudge makes a judge of a language model. Its confidence is its own say-so, and is not calibrated.
func ModelJudge(m llm.Model) Judge { return modelJudge{m} }

type modelJudge struct{ model llm.Model }

func (j modelJudge) judge(ctx context.Context, b ballot, call *answer.ModelCall) (v verdict, err error) {
	call.Model = j.model.Name()
	asked, err := json.Marshal(b)
	if err != nil {
		return v, err
	}
	system := prompt(questions())
	if call.Sent, err = json.Marshal(map[string]string{"system": system, "user": string(asked)}); err != nil {
		return v, err
	}
	reply, err := j.model.Complete(ctx, llm.Request{
		System: []llm.Block{{Text: system}}, Messages: []llm.Message{{Role: llm.User, Text: string(asked)}}, MaxTokens: maxTokens,
	})
	call.Tokens = answer.Tokens{Input: int64(reply.Usage.Input), Cached: int64(reply.Usage.CachedInput), Output: int64(reply.Usage.Output)}
	if err != nil {
		return v, err
	}
	if call.Received, err = json.Marshal(reply.Text); err != nil {
		return v, err
	}
	// Small models wrap JSON in a code fence or a sentence.
	from, to := strings.Index(reply.Text, "{"), strings.LastIndex(reply.Text, "}")
	if from < 0 || to < from {
		return v, malformed()
	}
	if err := json.Unmarshal([]byte(reply.Text[from:to+1]), &v); err != nil {
		return v, malformed().Because(err)
	}
	return v, nil
}

func prompt(q judgeQuestions) string {
	var levels strings.Builder
	for i, level := range q.Levels {
		fmt.Fprintf(&levels, " %d: %s", i, level)
	}
	return fmt.Sprintf(promptFile, q.Pick, none, q.None, q.ReadOnly, q.Ambiguity, levels.String())
}
