package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	pageInCode     = regexp.MustCompile(`\bdocs/[\w-]+\.md(?:#[\w-]+)?`)
	linkInMarkdown = regexp.MustCompile(`\]\(([^):\s]+)\)`)
	codeInMarkdown = regexp.MustCompile("(?s)```.*?```")
	heading        = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	notInAnchor    = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksResolve(t *testing.T) {
	t.Parallel()
	for _, extension := range []string{".go", ".yaml", ".md"} {
		for _, file := range repositoryFiles(t, extension) {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			for _, link := range pageInCode.FindAllString(read(t, file), -1) {
				checkLink(t, file, link)
			}
		}
	}
	for _, file := range repositoryFiles(t, ".md") {
		for _, match := range linkInMarkdown.FindAllStringSubmatch(prose(t, file), -1) {
			link := filepath.Join(filepath.Dir(file), match[1])
			if strings.HasPrefix(match[1], "#") {
				link = file + match[1]
			}
			checkLink(t, file, link)
		}
	}
}

func checkLink(t *testing.T, from, link string) {
	t.Helper()
	page, anchor, _ := strings.Cut(link, "#")
	if _, err := os.Stat(filepath.Join(repository, page)); err != nil {
		t.Errorf("%s links to %s, which is not there", from, page)
		return
	}
	if anchor == "" {
		return
	}
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		if anchor == strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") {
			return
		}
	}
	t.Errorf("%s links to %s, but that page has no such heading", from, link)
}

func prose(t *testing.T, page string) string {
	t.Helper()
	return codeInMarkdown.ReplaceAllString(read(t, page), "")
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(repository, file))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
