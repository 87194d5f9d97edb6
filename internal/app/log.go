package app

import (
	"errors"
	"os"
)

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
