package main

import (
	"bufio"
	"cmp"
	_ "embed" // for the rivals' program
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed rivals.py
var rivalsProgram string

// rivalPackages are installed apart, since PandasAI needs an older pandas.
var rivalPackages = map[string][]string{
	"vanna":    {"vanna[openai,duckdb]==2.0.2"},
	"pandasai": {"pandasai==3.0.0", "pandasai-openai==0.1.6"},
	"pandas":   {"pandas==3.1.2", "pyarrow", "openpyxl==3.1.5"},
}

// pythonWith returns a Python that has a rival, which it installs from PyPI on first use.
func pythonWith(rival string) (string, error) {
	cache, err := os.UserCacheDir()
	folder := filepath.Join(cmp.Or(os.Getenv("ASSAY_TEST_TOOLS"), filepath.Join(cache, "assay-tools")), rival)
	python, done := filepath.Join(folder, "bin", "python"), filepath.Join(folder, "installed")
	if _, missing := os.Stat(done); missing == nil || err != nil {
		return python, err
	}
	if _, err = timed("python3", "-m", "venv", folder); err == nil {
		_, err = timed(python, append([]string{"-m", "pip", "install"}, rivalPackages[rival]...)...)
	}
	if err != nil {
		return "", err
	}
	return python, os.WriteFile(done, nil, 0o600)
}

// worker is a rival's process, which answers a line with a line.
type worker struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     *json.Decoder
}

// outcome is a worker's answer.
type outcome struct {
	SQL, Error string
	Rows       [][]any
	Seconds    float64
}

// startWorker returns once the rival has loaded its data.
func (b bench) startWorker(rival string, args ...string) (*worker, error) {
	python, err := pythonWith(rival)
	if err != nil {
		return nil, err
	}
	w := &worker{command: exec.Command(python, append([]string{"-c", rivalsProgram}, args...)...)}
	w.command.Dir, w.command.Stderr = b.dir, os.Stderr
	in, inErr := w.command.StdinPipe()
	out, outErr := w.command.StdoutPipe()
	if err := errors.Join(inErr, outErr, w.command.Start()); err != nil {
		return nil, err
	}
	w.in, w.out = in, json.NewDecoder(bufio.NewReader(out))
	if err := w.out.Decode(&outcome{}); err != nil {
		return nil, fmt.Errorf("%s did not start: %w", rival, errors.Join(err, w.close()))
	}
	return w, nil
}

func (w *worker) ask(request any) (o outcome, err error) {
	if err = json.NewEncoder(w.in).Encode(request); err == nil {
		err = w.out.Decode(&o)
	}
	return o, err
}

func (w *worker) close() error { return errors.Join(w.in.Close(), w.command.Wait()) }
