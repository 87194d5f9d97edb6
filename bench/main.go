// Command bench measures Assay from the outside, as whole processes. See docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// parts are the benchmarks, which run in the order of their names.
var parts = map[string]func(bench) error{
	"agents":    bench.measureAgents,
	"race":      bench.measureRace,
	"workbook":  bench.measureWorkbook,
	"tenants":   bench.measureTenants,
	"ask":       bench.measureQuestions,
	"audits":    bench.measureAudits,
	"checks":    bench.measureChecks,
	"database":  bench.measureDatabase,
	"drivers":   bench.measureDrivers,
	"http":      bench.measureHTTP,
	"import":    bench.measureImport,
	"search":    bench.measureSearch,
	"retrieval": bench.measureRetrieval,
	"lake":      bench.measureLake,
	"soak":      bench.measureSoak,
}

var (
	only     = flag.String("only", "", "run one part: "+strings.Join(slices.Sorted(maps.Keys(parts)), ", "))
	runs     = flag.Int("runs", 20, "timed runs of each question")
	imports  = flag.Int("imports", 3, "timed runs of each import")
	largeMB  = flag.Int64("large-mb", 100, "size of the large CSV that questions are asked of")
	importMB = flag.Int64("import-mb", 1000, "size of the CSV that is imported")
	binary   = flag.String("assay", "", "measure this binary, and build none")
	child    = flag.String("child", "", "for the benchmark's own use: import a CSV into a folder with duckdb or assay, or run drivers or the reference")
)

// bench is a built assay and a folder to work in.
type bench struct {
	assay, dir string
	// env is added to a server's environment.
	env []string
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *runs < 1 || *imports < 1 || *largeMB < 1 || *importMB < 1 || *only != "" && parts[*only] == nil {
		flag.Usage()
		os.Exit(2)
	}
	run := measure
	switch {
	case *child == "drivers":
		run = func() error { return explainChange(flag.Arg(0), flag.Arg(1)) }
	case *child == "reference":
		run = func() error { return answerOnce(flag.Arg(0), flag.Arg(1)) }
	case *child != "":
		run = func() error { return serveChild(*child, flag.Arg(0), flag.Arg(1)) }
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func measure() error {
	dir, err := os.MkdirTemp("", "assay-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := bench{assay: *binary, dir: dir}
	if b.assay == "" {
		b.assay = filepath.Join(dir, "assay")
		if output, err := exec.Command("go", "build", "-o", b.assay, "assay/cmd/assay").CombinedOutput(); err != nil {
			return fmt.Errorf("build assay: %w\n%s", err, output)
		}
	}
	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if *only != "" && *only != name {
			continue
		}
		if err := parts[name](b); err != nil {
			return err
		}
	}
	return nil
}
