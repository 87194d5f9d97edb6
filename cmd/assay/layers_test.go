package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const repository = "../.."

// layers lists the packages from the top down. A name also covers the packages below it, and a
// package may import its own line or any later one.
var layers = [][]string{
	{"cmd", "bench"},
	{"cli", "api", "web", "mcp"}, // doors
	{"app"},                      // assembly
	// features
	{"eval", "backup", "slack", "telemetry", "registry", "policy", "conversation", "insight", "modelchoice", "budget",
		"analysis", "report", "monitor", "notify", "orderdesk"},
	// the road
	{"workspace"},
	{"analyst"},
	{"thread", "planner"},
	{"answer", "analyze"},
	{"plan"},
	{"source", "infer", "values", "demo", "llm", "fanout", "chart", "exhibit", "export", "knowledge", "semantic", "blob"}, // work
	// data
	{"engine"},
	{"rollup", "resident"},
	{"query"},
	{"catalog"},
	// ground
	{"table", "problem", "locale", "sqltree", "access", "words", "duck", "store", "auth", "auditlog", "jobs", "secret", "egress", "paging", "version", "switches"},
}

func layerOf(pkg string) (int, bool) {
	top, _, _ := strings.Cut(strings.TrimPrefix(pkg, "internal/"), "/")
	for depth, names := range layers {
		for _, name := range names {
			if name == top {
				return depth, true
			}
		}
	}
	return 0, false
}

func TestImportsPointDown(t *testing.T) {
	t.Parallel()
	for _, file := range repositoryFiles(t, ".go") {
		pkg := filepath.ToSlash(filepath.Dir(file))
		depth, ok := layerOf(pkg)
		if !ok {
			t.Errorf("%s is in no layer: add it to layers and to docs/architecture.md", pkg)
			continue
		}
		// A test may build its fixtures with the layers above it.
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		for _, imported := range ownImports(t, file) {
			if other, ok := layerOf(imported); ok && other < depth {
				t.Errorf("%s imports %s, which is in a layer above it", file, imported)
			}
		}
	}
}

func ownImports(t *testing.T, file string) []string {
	t.Helper()
	parsed, err := parser.ParseFile(token.NewFileSet(), filepath.Join(repository, file), nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var own []string
	for _, spec := range parsed.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		if pkg, ok := strings.CutPrefix(path, "assay/"); ok {
			own = append(own, pkg)
		}
	}
	return own
}

// repositoryFiles lists the files with an extension, relative to the repository's root.
func repositoryFiles(t *testing.T, extension string) []string {
	t.Helper()
	var files []string
	err := filepath.WalkDir(repository, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == repository:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._")):
			return filepath.SkipDir
		case filepath.Ext(path) == extension:
			path, err = filepath.Rel(repository, path)
			files = append(files, path)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d %s files: %v", len(files), extension, err)
	}
	return files
}
