package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// sample is what one process printed and cost.
type sample struct {
	output    []byte
	elapsed   time.Duration
	cpu       time.Duration
	peakBytes int64
}

// timed runs a program from its start to its exit.
func timed(program string, args ...string) (sample, error) {
	var stdout, stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return sample{}, fmt.Errorf("%s: %w\n%s%s", command, err, &stdout, &stderr)
	}
	s := sample{output: stdout.Bytes(), elapsed: time.Since(start)}
	s.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	s.peakBytes = command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		s.peakBytes <<= 10 // counted in kibibytes
	}
	return s, nil
}

// rows returns the main result of the answer that a process printed.
func (s sample) rows() ([][]any, error) {
	var answer struct{ Tables []struct{ Rows [][]any } }
	if err := json.Unmarshal(s.output, &answer); err != nil {
		return nil, err
	}
	if len(answer.Tables) == 0 || len(answer.Tables[0].Rows) == 0 {
		return nil, fmt.Errorf("the answer has no rows: %s", s.output)
	}
	return answer.Tables[0].Rows, nil
}

// percentile returns the time at the nearest rank.
func percentile(samples []sample, fraction float64) time.Duration {
	if len(samples) == 0 {
		return 0
	}
	times := make([]time.Duration, len(samples))
	for i, s := range samples {
		times[i] = s.elapsed
	}
	slices.Sort(times)
	return times[int(math.Ceil(fraction*float64(len(times))))-1]
}

func peakMB(samples []sample) int64 {
	var peak int64
	for _, s := range samples {
		peak = max(peak, s.peakBytes)
	}
	return peak / 1e6
}
