package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/peterh/liner"
	"github.com/rogpeppe/go-internal/lockedfile"
)

// history is the file of the questions typed in chats. Each is added as it is asked, under a lock, so
// that chats at once all keep theirs. It is a convenience: a chat goes on whatever happens to it.
type history string

func (h history) lines() []string {
	text, _ := lockedfile.Read(string(h))
	return splitLines(text)
}

func (h history) add(line string) {
	// Questions can name people and sums, and Transform would make a file that anyone can read.
	file, err := os.OpenFile(string(h), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return
	}
	file.Close()
	_ = lockedfile.Transform(string(h), func(text []byte) ([]byte, error) {
		lines := slices.Compact(append(splitLines(text), line))
		return []byte(strings.Join(lines[max(0, len(lines)-liner.HistoryLimit):], "\n") + "\n"), nil
	})
}

func splitLines(text []byte) []string {
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}
