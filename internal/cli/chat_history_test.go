package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/peterh/liner"
)

func TestChatsAtOnceKeepEachOthersHistory(t *testing.T) {
	t.Parallel()
	h := history(filepath.Join(t.TempDir(), "history"))
	var chats sync.WaitGroup
	for chat := range 4 {
		chats.Go(func() {
			for question := range 10 {
				h.add(fmt.Sprint("chat ", chat, " question ", question))
			}
		})
	}
	chats.Wait()
	if got := h.lines(); len(got) != 40 {
		t.Errorf("got %q", got)
	}
	if info, err := os.Stat(string(h)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is not private: %v, %v", info, err)
	}
}

func TestHistoryKeepsTheLatest(t *testing.T) {
	t.Parallel()
	h := history(filepath.Join(t.TempDir(), "history"))
	if err := os.WriteFile(string(h), []byte(strings.Repeat("a\nb\n", liner.HistoryLimit)), 0o600); err != nil {
		t.Fatal(err)
	}
	h.add("last")
	if got := h.lines(); len(got) != liner.HistoryLimit || got[len(got)-1] != "last" {
		t.Errorf("got %d lines", len(got))
	}
}
