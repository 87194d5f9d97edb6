package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

const modelDelay = 800 * time.Millisecond

// scripted is a model that knows the right SQL, and gives it in the form that each program wants, in as few calls as it allows.
type scripted struct {
	mu   sync.Mutex
	sql  string
	cost modelCost
	// floor, if set, is held by the program that asks. Another may work while the model waits.
	floor *sync.Mutex
}

// modelCost is a turn's calls, how long they took, and how long it then waited for the floor.
type modelCost struct {
	calls        int
	held, queued time.Duration
}

// expect sets the SQL for the next turn, or "" if the data cannot answer. It returns what the last turn cost.
func (m *scripted) expect(sql string) (last modelCost) {
	m.mu.Lock()
	defer m.mu.Unlock()
	last, m.sql, m.cost = m.cost, sql, modelCost{}
	return last
}

// think takes the model's time, and returns the turn's SQL.
func (m *scripted) think() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.floor != nil {
		m.floor.Unlock()
	}
	start := time.Now()
	time.Sleep(modelDelay)
	held := time.Since(start)
	if m.floor != nil {
		m.floor.Lock()
	}
	m.cost = modelCost{m.cost.calls + 1, m.cost.held + held, m.cost.queued + time.Since(start) - held}
	return m.sql
}

type object = map[string]any

type offeredTool struct{ Function struct{ Name string } }

func (m *scripted) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Stream   bool
		Tools    []offeredTool
		Messages []struct{ Role string }
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil || len(request.Messages) == 0 {
		http.Error(w, "no messages", http.StatusBadRequest)
		return
	}
	afterTool := request.Messages[len(request.Messages)-1].Role == "tool"
	message, finish := reply(m.think(), request.Tools, afterTool), "stop"
	if message["role"] = "assistant"; message["tool_calls"] != nil {
		finish = "tool_calls"
	}
	text, _ := json.Marshal(object{"id": "1", "object": "chat.completion", "model": "scripted", "created": 0,
		"choices": []object{{"index": 0, "message": message, "delta": message, "finish_reason": finish}},
		"usage":   object{"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}})
	if request.Stream {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", text)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(text)
}

func reply(sql string, tools []offeredTool, afterTool bool) object {
	const cannot = "The data does not hold that."
	call := func(name string, arguments object) object {
		text, _ := json.Marshal(arguments)
		return object{"tool_calls": []object{{"index": 0, "id": "call", "type": "function", "function": object{"name": name, "arguments": string(text)}}}}
	}
	offers := func(name string) bool {
		return slices.ContainsFunc(tools, func(t offeredTool) bool { return t.Function.Name == name })
	}
	switch {
	case offers("plan") && sql == "":
		return call("plan", object{"intent": "data", "cannot_answer": cannot})
	case offers("plan"):
		return call("plan", object{"intent": "data", "steps": []object{{"id": "main", "sql": sql}}})
	case offers("run_sql") && sql == "":
		return object{"content": cannot}
	case offers("run_sql") && afterTool:
		return object{"content": "The table holds the answer."}
	case offers("run_sql"):
		return call("run_sql", object{"sql": sql})
	case sql == "": // PandasAI wants a query in all code
		return object{"content": "```python\nif False:\n    execute_sql_query('SELECT 1')\nresult = {'type': 'string', 'value': '" + cannot + "'}\n```"}
	}
	return object{"content": "```python\nquery = " + strconv.Quote(sql) + "\nresult = {'type': 'dataframe', 'value': execute_sql_query(query)}\n```"}
}
