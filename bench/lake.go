package main

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

var (
	lakeLines = flag.Int("lake-lines", 12_000_000, "order lines in the lake")
	lakeAt    = flag.String("lake", "", "read the tenant demo from this folder or bucket, and write no lake")
)

// measureLake times how soon a tenant whose copy is on disk gives its first row.
func (b bench) measureLake() error {
	home := filepath.Join(b.dir, "lake-home")
	lake, err := b.demoLake(home)
	if err != nil {
		return err
	}
	bound, err := timed(b.assay, "lake", "bind", lake, "--tenant", "demo", "--home", home)
	if err != nil {
		return err
	}
	const question = "how many customers"
	var opened, asked, warm, whole []sample
	for range *runs + 1 {
		err := b.serving(home, nil, func(c caller) error {
			preview, previewErr := c.send(http.MethodGet, "/sources/"+strings.TrimSpace(string(bound.output))+"/preview?limit=1", nil)
			first, firstErr := c.ask(question)
			second, err := c.ask(question)
			opened, asked, warm = append(opened, preview), append(asked, first), append(warm, second)
			return errors.Join(previewErr, firstErr, err)
		})
		if err != nil {
			return err
		}
		process, err := timed(b.assay, "ask", "--json", "--home", home, "--today", today, "--tenant", "demo", question, lake)
		if err != nil {
			return err
		}
		whole = append(whole, process)
	}
	fmt.Printf("\nBinding the lake, which copies it, took %.1f s.\n", bound.elapsed.Seconds())
	fmt.Print("\n| on a mirrored lake | median ms | p95 ms |\n| --- | --: | --: |\n")
	// The first round fills the command line's own cache.
	printTimes("a new server lists the lake, opens the session and gives a row", opened)
	printTimes("then its first answer", asked)
	printTimes("then its second", warm)
	printTimes("`assay ask`, as a whole process", whole)
	return nil
}

// demoLake returns the lake that the flag names, or else writes the demo's, once for all parts.
func (b bench) demoLake(home string) (string, error) {
	if *lakeAt != "" {
		return *lakeAt, nil
	}
	*lakeAt = filepath.Join(*keepIn, fmt.Sprint("lake-", *lakeLines))
	if _, missing := os.Stat(*lakeAt); missing == nil {
		return *lakeAt, nil
	}
	_, err := timed(b.assay, "demo", "--write", *lakeAt, "--lines", strconv.Itoa(*lakeLines), "--home", home, "--today", today)
	return *lakeAt, err
}

// printTimes leaves out the first sample, which warmed up.
func printTimes(name string, samples []sample) {
	in := func(fraction float64) float64 { return 1000 * percentile(samples[1:], fraction).Seconds() }
	fmt.Printf("| %s | %.1f | %.1f |\n", name, in(0.5), in(0.95))
}
