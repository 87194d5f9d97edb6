package file

import (
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"

	"assay/internal/source"
)

// meter reports the import of a set of files as one task, in bytes. It never goes back.
type meter struct {
	progress source.Progress
	task     string
	total    int64

	finished atomic.Int64
	mutex    sync.Mutex
	shown    int64
}

func newMeter(files listing, progress source.Progress) *meter {
	// Less than this is over before a bar could be read.
	const fewestBytes, fewestFiles = 1 << 20, 20
	m := &meter{progress: progress, task: fmt.Sprintf("Importing %d files", len(files.Files))}
	if len(files.Files) == 1 {
		m.task = "Importing " + filepath.Base(files.Files[0].Path)
	}
	for _, file := range files.Files {
		m.total += file.Size
	}
	if progress == nil || m.total < fewestBytes && len(files.Files) < fewestFiles {
		m.progress = func(string, int64, int64) {}
	}
	return m
}

// reporter returns what hears the progress through one file.
func (m *meter) reporter(size int64) func(float64) {
	return func(fraction float64) {
		m.show(min(m.finished.Load()+int64(min(fraction, 1)*float64(size)), m.total-1))
	}
}

func (m *meter) advance(size int64) {
	m.show(min(m.finished.Add(size), m.total-1))
}

func (m *meter) finish() { m.show(m.total) }

func (m *meter) show(done int64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if done > m.shown {
		m.shown = done
		m.progress(m.task, done, m.total)
	}
}
