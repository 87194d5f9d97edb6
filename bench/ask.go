package main

import (
	"fmt"
	"path/filepath"
)

var questions = []string{
	"total sales",
	"top 5 customers by sales last year",
	"monthly sales in 2025",
	"sales by region in 2025 vs 2024",
}

// measureQuestions times `assay ask` on sources that an earlier process has cached.
func (b bench) measureQuestions() error {
	fmt.Print("\n| source | question | median ms | p95 ms | peak MB |\n| --- | --- | --: | --: | --: |\n")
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
		samples := make([]sample, 1+*runs)
		for i := range samples {
			var err error
			samples[i], err = timed(b.assay, "ask", "--json", "--home", filepath.Join(b.dir, "home"), "--today", today, question, source)
			if err != nil {
				return err
			}
			if _, err := samples[i].rows(); err != nil {
				return err
			}
		}
		samples = samples[1:] // the first run fills the cache
		fmt.Printf("| %s | %s | %d | %d | %d |\n", name, question,
			percentile(samples, 0.5).Milliseconds(), percentile(samples, 0.95).Milliseconds(), peakMB(samples))
	}
	return nil
}
