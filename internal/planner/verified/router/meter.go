package router

import (
	"context"
	"encoding/json"

	"assay/internal/answer"
	"assay/internal/llm"
)

// Metered returns a judge whose every call goes through a meter, under a name.
func Metered(j Judge, name string, meter llm.Meter) Judge { return metered{j, name, meter} }

type metered struct {
	Judge
	name  string
	meter llm.Meter
}

func (m metered) judge(ctx context.Context, b ballot, call *answer.ModelCall) (v verdict, _ error) {
	asked, err := json.Marshal(b)
	if err != nil {
		return v, err
	}
	err = m.meter(ctx, m.name, llm.TokensIn(len(asked)+len(questionsFile)), func() (_ llm.Usage, err error) {
		v, err = m.Judge.judge(ctx, b, call)
		return llm.Usage{Input: int(call.Tokens.Input), Output: int(call.Tokens.Output)}, err
	})
	return v, err
}
