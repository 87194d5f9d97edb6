// Command bench measures Assay from the outside, as whole processes. See docs/performance.md.
package main

import (
	"errors"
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
	"scale":     bench.measureScale,
	"turns":     bench.measureTurns,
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
	only     = flag.String("only", "", "run some of these, as in ask,http: "+strings.Join(slices.Sorted(maps.Keys(parts)), ", "))
	runs     = flag.Int("runs", 20, "timed runs of each question")
	imports  = flag.Int("imports", 3, "timed runs of each import")
	largeMB  = flag.Int64("large-mb", 100, "size of the large CSV that questions are asked of")
	importMB = flag.Int64("import-mb", 1000, "size of the CSV that is imported")
	binary   = flag.String("assay", "", "measure this binary, and build none")
	child    = flag.String("child", "", "for the benchmark's own use: a job to do in a process of its own")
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
	names := slices.Sorted(maps.Keys(parts))
	if *only != "" {
		names = strings.Split(*only, ",")
	}
	isUnknown := func(name string) bool { return parts[name] == nil }
	if *runs < 1 || *imports < 1 || *largeMB < 1 || *importMB < 1 || slices.ContainsFunc(names, isUnknown) {
		flag.Usage()
		os.Exit(2)
	}
	run := func() error { return measure(names) }
	switch {
	case *child == "part":
		run = func() error { return parts[flag.Arg(0)](bench{assay: flag.Arg(1), dir: flag.Arg(2)}) }
	case *child == "convert":
		run = func() error { return convertOrders(flag.Arg(0), flag.Arg(1), flag.Arg(2)) }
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

func measure(names []string) error {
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
	for _, name := range names {
		err = errors.Join(err, b.runPart(name))
	}
	return err
}

// runPart uses a process of its own, since a command's peak memory starts from that of its parent.
func (b bench) runPart(name string) error {
	self, err := os.Executable()
	dir := filepath.Join(b.dir, "part-"+name)
	if err = errors.Join(err, os.Mkdir(dir, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	args := slices.Concat([]string{"-keep", b.dir}, os.Args[1:], []string{"-child", "part", name, b.assay, dir})
	part := exec.Command(self, args...)
	part.Stdout, part.Stderr = os.Stdout, os.Stderr
	if err := part.Run(); err != nil {
		return fmt.Errorf("the part %s failed: %w", name, err)
	}
	return nil
}
