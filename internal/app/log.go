package app

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"assay/internal/analyst"
	"assay/internal/answer"
)

// Refusal answers with an error met before there was an app. The log gets it only if the home is
// already there, so that a mistyped command makes no folder.
func Refusal(home string, err error) answer.Answer {
	log := slog.New(slog.DiscardHandler)
	if path, err := findHome(home); err == nil {
		log = logIn(path)
	}
	return analyst.Analyst{Log: log, Now: time.Now}.Fail(err)
}

func logIn(home string) *slog.Logger {
	return slog.New(slog.NewTextHandler(logFile(filepath.Join(home, "assay.log")), nil))
}

// maxLogBytes bounds the log. One older file of the same size is kept beside it.
const maxLogBytes = 4 << 20

// logFile appends to the file at its path. It opens the file for each entry, because entries are
// rare and another process that shares the home may have moved it aside.
type logFile string

func (l logFile) Write(entry []byte) (int, error) {
	path := string(l)
	if info, err := os.Stat(path); err == nil && info.Size()+int64(len(entry)) > maxLogBytes {
		_ = os.Rename(path, path+".1") // fails when another process got there first
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return 0, err
	}
	n, err := file.Write(entry)
	return n, errors.Join(err, file.Close())
}
