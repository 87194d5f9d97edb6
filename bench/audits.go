package main

import (
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"assay/internal/store"
)

var (
	tenants     = flag.Int("tenants", 200, "organizations whose audits run")
	tenantLines = flag.Int("tenant-lines", 30_000, "order lines of each of them")
)

const (
	// askEvery is steady, so that questions meet the audits' work and their rests in proportion.
	askEvery = 100 * time.Millisecond
	quarters = 4
)

// measureAudits asks questions of the demo while the audits of many other organizations run, and again after them.
func (b bench) measureAudits() error {
	home := filepath.Join(b.dir, "audits-home")
	if err := b.addTenants(home); err != nil {
		return err
	}
	state, err := sql.Open("sqlite", "file:"+filepath.Join(home, store.FileName)+"?mode=ro&_pragma=busy_timeout(10000)")
	if err != nil {
		return err
	}
	defer state.Close()
	return b.serving(home, []string{"--demo"}, func(c caller) error { return c.reportAudits(state) })
}

// addTenants binds one lake to many organizations, each of which gets a copy of its own.
func (b bench) addTenants(home string) error {
	lake := filepath.Join(b.dir, "audits-lake")
	_, err := timed(b.assay, "demo", "--write", lake, "--lines", strconv.Itoa(*tenantLines), "--home", home, "--today", today)
	for i := 0; i < *tenants && err == nil; i++ {
		_, err = timed(b.assay, "organization", "create", fmt.Sprint("Tenant ", i), "--home", home)
	}
	listed, listErr := timed(b.assay, "organization", "list", "--home", home)
	err = errors.Join(err, listErr)
	for line := range strings.Lines(string(listed.output)) {
		if id, name, _ := strings.Cut(line, "\t"); err == nil && strings.HasPrefix(name, "Tenant") {
			_, err = timed(b.assay, "lake", "bind", lake, "--tenant", "demo", "--organization", id, "--force", "--home", home)
		}
	}
	return err
}

func (c caller) reportAudits(state *sql.DB) error {
	start, all := time.Now(), 2*(*tenants+1)
	var during, after []sample
	var peaks [quarters]float64
	for done, ticks := 0, time.Tick(askEvery); len(after) < 10**runs; <-ticks {
		var failed int
		err := state.QueryRow(`SELECT count(*) FILTER (WHERE state = 'done'), count(*) FILTER (WHERE state = 'failed')
			FROM monitor_runs`).Scan(&done, &failed)
		asked, askErr := c.ask(questions[(len(during)+len(after))%len(questions)])
		resident, memoryErr := c.residentMB()
		switch err = errors.Join(err, askErr, memoryErr); {
		case err != nil:
			return err
		case failed > 0 || time.Since(start) > time.Hour:
			return fmt.Errorf("of %d audits, %d ended well and %d failed", all, done, failed)
		case done >= all:
			if after = append(after, asked); len(after) == 1 {
				fmt.Printf("\n%d audits of %d organizations, with %d order lines each, ended %.0f s after the start.\n",
					all-2, *tenants, *tenantLines, time.Since(start).Seconds())
			}
		case done > 0:
			during = append(during, asked)
			peaks[done*quarters/all] = max(peaks[done*quarters/all], resident)
		}
	}
	if len(during) == 0 {
		return errors.New("no question was asked during the audits")
	}
	fmt.Printf("The server's peak resident MB in each quarter of them: %.0f.\n", peaks)
	fmt.Print("\n| a question every 100 ms | asked | median ms | p95 ms |\n| --- | --: | --: | --: |\n")
	for i, samples := range [][]sample{during, after} {
		fmt.Printf("| %s the audits | %d | %.1f | %.1f |\n", []string{"during", "after"}[i], len(samples),
			1000*percentile(samples, 0.5).Seconds(), 1000*percentile(samples, 0.95).Seconds())
	}
	fmt.Printf("\nThe median is %.2f times as long during the audits.\n",
		float64(percentile(during, 0.5))/float64(percentile(after, 0.5)))
	return nil
}
