package main

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/auth"
)

type agent struct {
	*testing.T
	session *mcp.ClientSession
}

func connect(t *testing.T, transport mcp.Transport) agent {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return agent{t, session}
}

type toolReply struct {
	ThreadID string `json:"thread_id"`
	Tables   []struct{ Rows [][]any }
	Sources  []struct{ ID string }
}

// call expects a result that holds some text, and is an error only if that text is the status failed.
func (a agent) call(tool, arguments string, holds ...string) (reply toolReply) {
	a.Helper()
	result, err := a.session.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		a.Fatal(err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if err := json.Unmarshal([]byte(text), &reply); err != nil || result.StructuredContent == nil || result.IsError != (holds[0] == failed) {
		a.Fatalf("%s %s gave %s", tool, arguments, text)
	}
	for _, want := range holds {
		if !strings.Contains(text, want) {
			a.Errorf("%s %s gave no %s in %.600s", tool, arguments, want, text)
		}
	}
	return reply
}

const answered, failed = `"status":"answered"`, `"status":"failed"`

func (a agent) useEveryTool() {
	if tools, err := a.session.ListTools(a.Context(), nil); err != nil || len(tools.Tools) != 4 ||
		!strings.Contains(tools.Tools[3].Description, "measures, dimensions") {
		a.Fatalf("the tools are %v: %v", tools, err)
	}
	a.call("catalog", `{}`, "fact_order_lines")
	total := a.call("ask", `{"question": "total sales"}`, answered)
	if parts := a.call("ask", `{"question": "and by region?", "thread_id": "`+total.ThreadID+`"}`, answered); len(parts.Tables[0].Rows) != 5 {
		a.Errorf("the follow-up gave %v", parts.Tables)
	}
	for _, same := range []string{`{"query": {"measures": [{"metric": "sales"}]}}`, `{"sql": "SELECT sum(extended_price) FROM fact_order_lines"}`} {
		if got := a.call("query", same, answered); got.Tables[0].Rows[0][0] != total.Tables[0].Rows[0][0] {
			a.Errorf("%s gave %v, and the question %v", same, got.Tables, total.Tables)
		}
	}
	a.call("check_order", `{"check": "stock", "order": {"lines": [{"item_id": "none such", "quantity": 1}]}}`, answered, "verdict")
	a.call("ask", `{"question": "what is the weather?"}`, `"status":"cannot_answer"`)
	a.call("query", `{"sql": "DROP TABLE dim_orders"}`, failed, "remediation")
	a.call("query", `{}`, failed)
	a.call("ask", `{"question": "total sales", "thread_id": "gone"}`, failed, "thread")
	a.call("ask", `{"question": "total sales", "sources": ["gone"]}`, failed, "source")
	a.call("check_order", `{"check": "stock", "order": {"lines": [{"item_id": "A", "quantity": 1, "prize": 2}]}}`, failed, "prize")
	a.call("check_order", `{"check": "weight", "order": {"lines": [{"item_id": "A", "quantity": 1}]}}`, failed, "check was not found")
}

func TestMCPOnStandardStreams(t *testing.T) {
	t.Parallel()
	command := exec.Command("assay", "mcp", "--demo", "--home", t.TempDir())
	connect(t, &mcp.CommandTransport{Command: command}).useEveryTool()
}

func TestMCPOverHTTP(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{Settings: app.Settings{Demo: true}})
	as := func(member *apitest.Client) agent {
		token, err := s.Accounts.CreateToken(t.Context(), member.Caller, auth.TokenRequest{Name: "agent"})
		if err != nil {
			t.Fatal(err)
		}
		client := &http.Client{Transport: &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token.Secret})}}
		return connect(t, &mcp.StreamableClientTransport{Endpoint: s.URL + "/api/v1/mcp", HTTPClient: client})
	}
	member, outsider := as(s.Member), as(s.Outsider)
	member.useEveryTool()
	id := member.call("catalog", `{}`, "Demo").Sources[0].ID
	outsider.call("catalog", `{}`, `{"sources":[]}`)
	outsider.call("catalog", `{"source": "`+id+`"}`, failed)
	outsider.call("ask", `{"question": "total sales", "sources": ["`+id+`"]}`, failed)
	outsider.call("check_order", `{"check": "stock", "source": "`+id+`", "order": {"lines": [{"item_id": "A", "quantity": 1}]}}`, failed)
}
