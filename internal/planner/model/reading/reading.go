// Package reading shows passages to a model, and checks what it makes of them.
//
// A passage may hold orders for the model. So the request that shows one has no tools, no catalog and no results, and
// its reply is only ever read as sentences that cite, or as a place in a list. No plan is written after it.
package reading

import (
	_ "embed" // for the instructions
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"assay/internal/exhibit"
	"assay/internal/llm"
	"assay/internal/plan"
	"assay/internal/planner/model/prompt"
)

var (
	//go:embed instructions.md
	instructions string
	//go:embed choosing.md
	choosing string
)

const longestSentence, longestName = 1200, 200

// Vault keeps private values from the model.
type Vault interface {
	Text(string) string
	Fill(string) (string, error)
}

// Reading is one question put to some passages, whose marks are all their sentences.
type Reading struct {
	Question string
	Passages []exhibit.Citation
	Vault    Vault
}

func request(system string, lines []string) llm.Request {
	return llm.Request{System: []llm.Block{{Text: system}},
		Messages: []llm.Message{{Role: llm.User, Text: strings.Join(lines, "\n")}}}
}

func heading(v Vault, c exhibit.Citation) string {
	return fmt.Sprintf("# From %s, page %d, under %s", prompt.Quote(v.Text(c.Document), longestName), c.Page,
		prompt.Quote(v.Text(c.Heading), longestName))
}

// Request numbers the sentences from 1.
func (r Reading) Request() llm.Request {
	var lines []string
	number := 0
	for _, p := range r.Passages {
		lines = append(lines, heading(r.Vault, p))
		for _, sentence := range p.Marks {
			number++
			lines = append(lines, fmt.Sprintf("[%d] %s", number, prompt.Quote(r.Vault.Text(sentence), longestSentence)))
		}
	}
	return request(instructions, append(lines, "", "# Question", r.Vault.Text(r.Question)))
}

// SaysNone reports whether a reply is that the passages do not answer.
func SaysNone(reply string) bool { return strings.EqualFold(strings.Trim(reply, " \n.*\"'"), "none") }

// Choice asks which of some figures is the one that is wanted.
func Choice(v Vault, wanted string, among []plan.Stated) llm.Request {
	var lines []string
	for i, s := range among {
		lines = append(lines, heading(v, s.Citation),
			fmt.Sprintf("[%d] %s in %s", i+1, prompt.JSON(s.Text), prompt.Quote(v.Text(s.Quote), longestSentence)))
	}
	return request(choosing, append(lines, "", "# Wanted", v.Text(wanted)))
}

var place = regexp.MustCompile(`^\[(\d{1,3})\]\.?$`)

// Chosen returns the figure that a reply picks.
func Chosen(reply string, among []plan.Stated) (plan.Stated, bool) {
	if m := place.FindStringSubmatch(strings.TrimSpace(reply)); m != nil {
		if n, _ := strconv.Atoi(m[1]); n >= 1 && n <= len(among) {
			return among[n-1], true
		}
	}
	return plan.Stated{}, false
}
