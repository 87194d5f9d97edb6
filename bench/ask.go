package main

import (
	"fmt"
	"path/filepath"
	"time"
)

var questions = []string{
	"total sales",
	"top 5 customers by sales last year",
	"monthly sales in 2025",
	"sales by region in 2025 vs 2024",
}

// measureQuestions times `assay ask` on sources that an earlier process has cached.
func (b bench) measureQuestions() error {
	fmt.Print("\n| source | question | median ms | p95 ms | CPU ms | peak MB |\n| --- | --- | --: | --: | --: | --: |\n")
	if err := b.measureCommand("none", "`assay version`", "version"); err != nil {
		return err
	}
	for _, megabytes := range []int64{1, *largeMB} {
		path := filepath.Join(b.dir, fmt.Sprintf("orders_%dmb.csv", megabytes))
		sum, err := writeOrders(path, megabytes*1e6)
		if err != nil {
			return err
		}
		if err := b.measureSource(fmt.Sprintf("%d MB CSV, %d rows", megabytes, sum.rows), path); err != nil {
			return err
		}
	}
	return b.measureSource("demo", "--demo")
}

func (b bench) measureSource(name, source string) error {
	for _, question := range questions {
		err := b.measureCommand(name, question, "ask", "--json", "--home", b.home(), "--today", today, question, source)
		if err != nil {
			return err
		}
	}
	return nil
}

// measureCommand fails on any exit code but 0, which is that of an answered question.
func (b bench) measureCommand(source, name string, args ...string) (err error) {
	samples := make([]sample, 1+*runs)
	for i := range samples {
		if samples[i], err = timed(b.assay, args...); err != nil {
			return err
		}
	}
	samples = samples[1:] // the first run fills the cache
	var cpu time.Duration
	for _, s := range samples {
		cpu += s.cpu
	}
	fmt.Printf("| %s | %s | %.0f | %.0f | %.0f | %d |\n", source, name, inMS(percentile(samples, 0.5)),
		inMS(percentile(samples, 0.95)), inMS(cpu)/float64(*runs), peakMB(samples))
	return nil
}
