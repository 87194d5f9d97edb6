//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/app"
)

var (
	shellExample = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	// A command goes on in the indented lines below it.
	shellCommand = regexp.MustCompile(`(?m)^\S.*(\n .*)*`)
	callsAssay   = regexp.MustCompile(`^(\w+=\S+ )*assay |^\w+=\$\(assay `)
	// needsMore matches an address, a placeholder, a path outside the examples, a model, a setting, or a command that serves.
	needsMore = regexp.MustCompile(`://|[ /](ID|EMAIL|NAME|FILE|DIR)\b| /|--model |^\w+=\S+ assay|` +
		`^assay (serve|worker|move|mcp|restore)\b|^assay demo\s*(#|$)`)
	pastArguments = regexp.MustCompile(`(?s) +[>|#] .*|$`)
)

// TestTheManualsExamples runs each page's commands in order, in a copy of docs/examples and beside a server on the demo.
func TestTheManualsExamples(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{Settings: app.Settings{Demo: true}})
	env := []string{"PATH=" + os.Getenv("PATH"), "ASSAY_HOME=" + s.Home, "ASSAY_TODAY=2025-01-15", "ASSAY=" + s.URL,
		"SOURCE=" + s.Admin.Get("/sources").OK().Field("items.0.id")}
	env = append(env, "TOKEN="+strings.TrimSpace(runExample(t, t.TempDir(), env, "assay token create")))
	for _, page := range append(manualPages(t), "README.md") {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			err := errors.Join(os.CopyFS(folder, os.DirFS(filepath.Join(repository, "docs/examples"))),
				os.WriteFile(filepath.Join(folder, "secret.key"), nil, 0o600)) // --key-file is read even with --help
			if err != nil {
				t.Fatal(err)
			}
			for _, example := range shellExample.FindAllStringSubmatch(read(t, page), -1) {
				for _, command := range testable(example[1]) {
					runExample(t, folder, env, command)
				}
			}
		})
	}
}

// testable returns an example's commands that can run here. Of the others that call assay, it has only the flags read.
func testable(example string) (commands []string) {
	hasSettings := strings.Contains(example, "export ")
	for _, command := range shellCommand.FindAllString(example, -1) {
		canRun := !hasSettings && !needsMore.MatchString(command)
		switch {
		case callsAssay.MatchString(command) && canRun:
			commands = append(commands, command)
		case callsAssay.MatchString(command):
			commands = append(commands, pastArguments.ReplaceAllString(command, "")+" --help")
		case strings.HasPrefix(command, "curl ") && strings.Contains(command, `"$ASSAY/`) && canRun:
			commands = append(commands, "curl --silent --fail-with-body"+strings.TrimPrefix(command, "curl"))
		}
	}
	return commands
}

func runExample(t *testing.T, folder string, env []string, command string) string {
	t.Helper()
	if _, err := exec.LookPath("curl"); err != nil && strings.HasPrefix(command, "curl ") {
		t.Skip("curl is not installed")
	}
	shell := exec.CommandContext(t.Context(), "sh", "-c", command)
	shell.Dir, shell.Env = folder, env
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Errorf("%s\n%v\n%s", command, err, output)
	}
	return string(output)
}

func TestTheIndexHasEveryPage(t *testing.T) {
	t.Parallel()
	const index = "docs/README.md"
	for _, page := range manualPages(t) {
		if page != index && !strings.Contains(read(t, index), "("+filepath.Base(page)+")") {
			t.Errorf("%s does not link to %s", index, page)
		}
	}
}

func manualPages(t *testing.T) (pages []string) {
	t.Helper()
	for _, file := range repositoryFiles(t, ".md") {
		if filepath.Dir(file) == "docs" {
			pages = append(pages, file)
		}
	}
	return pages
}
