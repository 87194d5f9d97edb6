package main

import (
	"flag"
	"fmt"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var soakFor = flag.Duration("soak", 0, "how long the soak lasts, such as 20m; by default it is left out")

const (
	soakRound   = 3 * time.Second
	soakWindows = 10
)

// gauges are what must stay flat. Each may rise by a fifth, or by its slack if that is more.
var gauges = []struct {
	name, metric string
	unit, slack  float64
}{
	{"resident MB", "process_resident_memory_bytes", 1e6, 0},
	{"Go heap goal MB", "go_memstats_next_gc_bytes", 1e6, 0},
	{"goroutines", "go_goroutines", 1, 0},
	{"threads", "go_threads", 1, 4},
	{"open files", "process_open_fds", 1, 0},
}

// measureSoak uses one server in many ways at a gentle rate, and fails if a request does or if the server keeps growing.
func (b bench) measureSoak() error {
	if *soakFor == 0 {
		fmt.Println("\nThe soak was left out. Add -soak 20m to run it.")
		return nil
	}
	model := &scripted{}
	served := httptest.NewServer(model)
	defer served.Close()
	b.env = append(b.env, "ASSAY_MODEL=compatible/scripted", "ASSAY_MODEL_URL="+served.URL, "ASSAY_RESULT_CACHE=on")
	return b.serving(filepath.Join(b.dir, "soak"), []string{"--demo", "--planner", "auto"}, func(c caller) error {
		return (&user{caller: c, model: model}).soak()
	})
}

func (u *user) soak() error {
	fmt.Print("\n| minute | requests |")
	for _, g := range gauges {
		fmt.Printf(" %s |", g.name)
	}
	fmt.Print("\n|" + strings.Repeat(" --: |", 2+len(gauges)) + "\n")
	medians := make([][]float64, len(gauges))
	u.settleIn()
	for start, window := time.Now(), 1; window <= soakWindows; window++ {
		end := start.Add(*soakFor * time.Duration(window) / soakWindows)
		readings, err := u.workUntil(end)
		if err != nil {
			return err
		}
		fmt.Printf("| %.0f | %d |", end.Sub(start).Minutes(), u.requests)
		for i, values := range readings {
			slices.Sort(values)
			medians[i] = append(medians[i], values[len(values)/2])
			fmt.Printf(" %.0f |", values[len(values)/2])
		}
		fmt.Println()
	}
	for i, g := range gauges {
		// Caches fill in the first two windows.
		early, late := slices.Max(medians[i][2:5]), slices.Min(medians[i][soakWindows-2:])
		if late > early+max(early/5, g.slack) {
			return fmt.Errorf("the server's %s grew from %.0f to %.0f", g.name, early, late)
		}
	}
	return nil
}

// workUntil does one round at least, and reads the gauges in the rest after each.
func (u *user) workUntil(end time.Time) ([][]float64, error) {
	readings := make([][]float64, len(gauges))
	for isOver := false; !isOver; isOver = time.Now().After(end) {
		rested := time.After(soakRound)
		if u.work(); u.err != nil {
			return nil, u.err
		}
		<-rested
		for i, g := range gauges {
			value, err := u.metric(g.metric)
			if err != nil {
				return nil, err
			}
			readings[i] = append(readings[i], value/g.unit)
		}
	}
	return readings, nil
}
