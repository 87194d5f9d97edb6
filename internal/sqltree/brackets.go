package sqltree

import (
	"regexp"
	"strings"
)

// token finds the next bracket, quoted text or comment. It matches words too, so that the e of
// date'…' or the $ of a$b$ does not open a special string.
var token = regexp.MustCompile(`(?s)[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|--[^\r\n]*|/\*` +
	`|\$(?:[A-Za-z_[:^ascii:]][\w[:^ascii:]]*)?\$|[A-Za-z_[:^ascii:]][\w$[:^ascii:]]*|[][(){}]`)

// bracketDepth measures how deeply brackets nest outside quotes and comments.
func bracketDepth(statement string) int {
	open, deepest := 0, 0
	for rest := statement; ; {
		at := token.FindStringIndex(rest)
		if at == nil {
			return deepest
		}
		found := rest[at[0]:at[1]]
		rest = rest[at[1]:]
		switch found[0] {
		case '(', '[', '{':
			open++
			deepest = max(deepest, open)
		case ')', ']', '}':
			open = max(open-1, 0)
		case '$':
			if _, after, closed := strings.Cut(rest, found); closed {
				rest = after
			}
		case '/':
			rest = afterComment(rest)
		}
	}
}

// afterComment skips the rest of a block comment, which may hold others.
func afterComment(rest string) string {
	for open := 1; open > 0 && rest != ""; {
		switch {
		case strings.HasPrefix(rest, "/*"):
			open, rest = open+1, rest[2:]
		case strings.HasPrefix(rest, "*/"):
			open, rest = open-1, rest[2:]
		default:
			rest = rest[1:]
		}
	}
	return rest
}
