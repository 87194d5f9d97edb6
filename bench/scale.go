package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var (
	grown       = flag.String("grow", "formats,members,rows,tables,threads", "what the scale part makes ten times as large")
	grownFactor = flag.Float64("grow-by", 1, "multiplies the sizes of the scale part")
)

// growths time some features at a size, in a folder of their own. Size is the smaller of the two.
var growths = map[string]struct {
	size    int
	measure func(bench, *timesheet) error
}{
	"formats": {30_000, bench.growFormats},
	"rows":    {100_000, bench.growRows},
	"tables":  {20, bench.growTables},
	"threads": {100, bench.growThreads},
	"members": {500, bench.growMembers},
}

// timesheet holds what each feature cost at one size. After a failure it keeps the error, and times nothing more.
type timesheet struct {
	user
	size    int
	names   []string
	samples []sample
}

// measureScale runs each feature small, and then with ten times as much.
func (b bench) measureScale() error {
	for name := range strings.SplitSeq(*grown, ",") {
		growth, ok := growths[name]
		if !ok {
			return fmt.Errorf("-grow takes %s", slices.Sorted(maps.Keys(growths)))
		}
		size := max(1, int(float64(growth.size)**grownFactor))
		small, large := &timesheet{size: size}, &timesheet{size: 10 * size}
		for _, t := range []*timesheet{small, large} {
			apart := b
			apart.dir = filepath.Join(b.dir, name)
			if err := cmp.Or(os.Mkdir(apart.dir, 0o700), growth.measure(apart, t), t.err, os.RemoveAll(apart.dir)); err != nil {
				return fmt.Errorf("%s at %d: %w", name, t.size, err)
			}
		}
		fmt.Printf("\n| %s | ms at %d | ms at %d | times | CPU ms | MB |\n| --- | --: | --: | --: | --: | --: |\n",
			name, small.size, large.size)
		for i, l := range large.samples {
			s := small.samples[i]
			fmt.Printf("| %s | %.0f | %.0f | %.1f | %.0f, %.0f | %d, %d |\n", large.names[i], inMS(s.elapsed), inMS(l.elapsed),
				float64(l.elapsed)/float64(s.elapsed), inMS(s.cpu), inMS(l.cpu), s.peakBytes/1e6, l.peakBytes/1e6)
		}
	}
	return nil
}

func inMS(d time.Duration) float64 { return 1000 * d.Seconds() }

func (t *timesheet) note(name string, s sample, err error) {
	if t.names, t.samples = append(t.names, name), append(t.samples, s); err != nil {
		t.err = errors.Join(t.err, fmt.Errorf("%s: %w", name, err))
	}
}

// command times a whole process.
func (t *timesheet) command(name, program string, args ...string) {
	s, err := timed(program, args...)
	t.note(name, s, err)
}

// request notes the median time of some requests, the server's mean processor time, and its memory after them.
func (t *timesheet) request(name string, times int, send func()) {
	const cpu = "process_cpu_seconds_total"
	before, beforeErr := t.metric(cpu)
	samples := make([]sample, times)
	for i := range samples {
		start := time.Now()
		send()
		samples[i].elapsed = time.Since(start)
	}
	after, afterErr := t.metric(cpu)
	resident, err := t.residentMB()
	t.note(name, sample{elapsed: percentile(samples, 0.5), peakBytes: int64(resident * 1e6),
		cpu: time.Duration((after - before) * float64(time.Second) / float64(times))}, errors.Join(beforeErr, afterErr, err))
}

// read times a GET.
func (t *timesheet) read(name, path string) {
	t.request(name, *runs, func() { t.do("GET", path, nil) })
}

// onServer has the timesheet work a server, and gives it the id of the server's source.
func (b bench) onServer(t *timesheet, source string, use func(id string)) error {
	return b.serving(b.home(), []string{source}, func(c caller) error {
		t.caller = c
		for _, listed := range t.do("GET", "/sources", nil).Items {
			use(t.imported(listed.ID))
		}
		return nil
	})
}

func (b bench) home() string { return filepath.Join(b.dir, "home") }
