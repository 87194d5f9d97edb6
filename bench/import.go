package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// importer reads a CSV into an empty folder in a process of its own, and returns the table's totals.
type importer struct {
	name string
	run  func(csv, dir string) (sample, totals, error)
}

// measureImport takes turns between the importers, so that a busy moment does not fall on just one.
func (b bench) measureImport() error {
	csv := filepath.Join(b.dir, "orders.csv")
	want, err := writeOrders(csv, *importMB*1e6)
	if err != nil {
		return err
	}
	importers := []importer{
		{"DuckDB read_csv", inChild("duckdb")},
		{"Assay, import alone", inChild("assay")},
		{"Assay, first `assay sql`", b.firstAnswer},
	}
	samples := make([][]sample, len(importers))
	for range *imports {
		for i, im := range importers {
			s, err := im.checked(csv, filepath.Join(b.dir, "import"), want)
			if err != nil {
				return fmt.Errorf("%s: %w", im.name, err)
			}
			samples[i] = append(samples[i], s)
		}
	}
	fmt.Printf("\n| %d MB CSV, %d rows | median s | against DuckDB | peak MB |\n| --- | --: | --: | --: |\n", *importMB, want.rows)
	for i, im := range importers {
		seconds := percentile(samples[i], 0.5).Seconds()
		fmt.Printf("| %s | %.2f | %.2fx | %d |\n", im.name, seconds, seconds/percentile(samples[0], 0.5).Seconds(), peakMB(samples[i]))
	}
	return nil
}

func (im importer) checked(csv, dir string, want totals) (sample, error) {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return sample{}, err
	}
	s, got, err := im.run(csv, dir)
	if err == nil && got != want {
		err = fmt.Errorf("the table holds %+v, and the file %+v", got, want)
	}
	return s, errors.Join(err, os.RemoveAll(dir))
}
