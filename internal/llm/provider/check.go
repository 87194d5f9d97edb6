package provider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"assay/internal/llm"
	"assay/internal/llm/wire"
	"assay/internal/problem"
)

// Finding is the outcome of one check.
type Finding struct {
	// Name says what was checked: settings, encryption, connection, tools or context.
	Name string `json:"name"`
	// OK is false when the model cannot be used as it is set up.
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	// Remedy says what to do. Beside OK, it is advice.
	Remedy string `json:"remedy,omitempty"`
}

const probeWord = "ready"

// probe holds none of the user's data.
var probe = llm.Request{
	Messages: []llm.Message{{Role: llm.User, Text: `Call the tool "report" with the status "` + probeWord + `".`}},
	Tools: []llm.Tool{{Name: "report", Description: "Reports a status.", Schema: json.RawMessage(
		`{"type":"object","properties":{"status":{"type":"string"}},"required":["status"]}`)}},
	MaxTokens: 2048,
}

// Check tries the settings with one small request that asks for a tool call. A finding that is not OK is
// always the last.
func Check(ctx context.Context, settings Settings) []Finding {
	if strings.TrimSpace(settings.Model) == "" {
		return []Finding{{Name: "settings", OK: true, Detail: "No model is chosen, so nothing leaves this machine.",
			Remedy: "Set ASSAY_MODEL to answer the questions that need a model."}}
	}
	m, err := open(settings)
	if err != nil {
		return []Finding{failed("settings", err)}
	}
	findings := m.checkSettings()
	reply, err := settings.Meter.Model(m).Complete(ctx, probe)
	// A model that rambles or says nothing was still reached.
	if err != nil && !errors.Is(err, llm.ErrLength) && !errors.Is(err, llm.ErrEmpty) {
		return append(findings, failed("connection", err))
	}
	tokens := "It reports no token counts."
	if reply.Usage.Input > 0 {
		tokens = fmt.Sprintf("It read %d tokens and wrote %d.", reply.Usage.Input, reply.Usage.Output)
	}
	return append(findings, Finding{Name: "connection", OK: true, Detail: "The model answered. " + tokens}, checkTools(reply))
}

func (m *model) checkSettings() []Finding {
	key := "no key"
	if m.at.Key != "" {
		key = "the key in " + m.keyVariable
	}
	findings := []Finding{{Name: "settings", OK: true, Detail: fmt.Sprintf("%s at %s, with %s.", m.Name(), m.at.URL, key)}}
	if inTheClear(m.at.URL) {
		findings = append(findings, Finding{Name: "encryption", OK: true, Detail: "Prompts and any key cross the network unencrypted.",
			Remedy: "Use an https:// address unless you trust this network."})
	}
	if m.provider == "ollama" {
		findings = append(findings, Finding{Name: "context", OK: true, Detail: "Ollama cuts a prompt that exceeds its context, and reports no error.",
			Remedy: "Start it with OLLAMA_CONTEXT_LENGTH=32768 or more."})
	}
	return findings
}

func inTheClear(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Scheme == "https" || u.Hostname() == "localhost" {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	return !ip.IsLoopback()
}

func checkTools(reply llm.Reply) Finding {
	if len(reply.Calls) == 0 {
		return Finding{Name: "tools", Detail: "The model did not call the tool that it was asked to.",
			Remedy: "Choose a model that is trained to call tools. Start llama.cpp with --jinja, and vLLM with --enable-auto-tool-choice and a --tool-call-parser."}
	}
	var arguments struct{ Status string }
	call := reply.Calls[0]
	if call.Name != probe.Tools[0].Name || json.Unmarshal(call.Arguments, &arguments) != nil || !strings.EqualFold(arguments.Status, probeWord) {
		return Finding{Name: "tools", Detail: "The model called a tool, but not as it was asked to.",
			Remedy: "Choose a larger model, or check that the server's chat template matches this one."}
	}
	return Finding{Name: "tools", OK: true, Detail: "The model called a tool correctly."}
}

// failed adds a failing server's own words, which here can quote nothing of the user's.
func failed(name string, err error) Finding {
	p := problem.From(err)
	detail := p.Problem + " " + p.Cause
	if fault, ok := errors.AsType[*wire.Fault](err); ok && fault.Failure == llm.ErrServer && fault.Detail != "" {
		detail += " It said: " + fault.Detail + "."
	}
	return Finding{Name: name, Detail: detail, Remedy: p.Remediation}
}
