package prompt

import (
	"unicode/utf8"

	"assay/internal/llm"
)

// Tokens estimates a text's tokens, erring high: one for every four letters of a word or part of four,
// one for each digit, mark and line break, and one for every two bytes outside ASCII.
func Tokens(text string) (tokens int) {
	letters := 0
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z':
			if letters++; letters%4 == 1 {
				tokens++
			}
			continue
		case r != ' ':
			tokens += (utf8.RuneLen(r) + 1) / 2
		}
		letters = 0
	}
	return tokens
}

// framing is what a provider adds around each block, message and tool.
const framing = 20

// RequestTokens estimates a whole first request, with its tools.
func RequestTokens(r llm.Request) (tokens int) {
	for _, block := range r.System {
		tokens += framing + Tokens(block.Text)
	}
	for _, tool := range r.Tools {
		tokens += framing + Tokens(tool.Name+" "+tool.Description+string(tool.Schema))
	}
	for _, message := range r.Messages {
		tokens += framing + Tokens(message.Text)
	}
	return tokens
}

// fitting returns the first lines that fit in so many tokens.
func fitting(lines []string, tokens int) []string {
	for i, line := range lines {
		if tokens -= Tokens(line) + 1; tokens < 0 {
			return lines[:i]
		}
	}
	return lines
}
