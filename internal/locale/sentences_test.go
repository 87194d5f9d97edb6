package locale

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// unseen matches the files under internal whose sentences reach no page: the command line, start-up, test tools,
// and what is said to a model or to the writer of SQL or a typed query.
var unseen = regexp.MustCompile(`_test\.go$|test/|testdata/|^(cli|eval|demo|telemetry|store|web|duck|jobs|sqltree|fanout|locale)/|` +
	`^app/(app|shared|move|catalog_file|doctor|evaluate\w*|settings|verified|server_lakes|models)\.go|^api/(site|listener|guard)\.go|` +
	`^api/route/describe\.go|^auth/reset\.go|^registry/(bind|wording)\.go|^secret/keys\.go|^workspace/origins\.go|^notify/mail\.go|` +
	`^app/server_inbox_demo\.go|^llm/chat/|^planner/model/([^b]|b[^u])|^plan/validate\.go|^query/(schema|parse)\.go|` +
	`^backup/|^mcp/|^app/backup\.go|^slack/events\.go|` +
	`^switches/service\.go|^orderdesk/live/handler\.go|^planner/verified/router/jev\.go`)

var (
	verb     = regexp.MustCompile(`%[-+#0-9.]*(\[\d\])?[a-zA-Z]`)
	sentence = regexp.MustCompile(`^([A-Z"]|\{\}).* .*[.?]$`)
	logCall  = regexp.MustCompile(`^(Error|Warn|Info|Debug)(Context)?$|^MustCompile$`)
)

// sourceSentences finds the sentences that the source can show on a page, each with a place where it stands.
func sourceSentences(t *testing.T) map[string]string {
	t.Helper()
	found, files := map[string]string{}, token.NewFileSet()
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || unseen.MatchString(strings.TrimPrefix(filepath.ToSlash(path), "../")) {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.Inspect(file, func(n ast.Node) bool {
			text, whole := textOf(n)
			if sentence.MatchString(text) && !strings.Contains(text, "\n") {
				for _, s := range Sentences(text) {
					found[s] = files.Position(n.Pos()).String()
				}
				return false
			}
			return !whole
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// textOf gives a node's text, with {} for each value. Whole means that there is nothing to find inside the node.
func textOf(n ast.Node) (text string, whole bool) {
	switch n := n.(type) {
	case *ast.BasicLit:
		text, _ = strconv.Unquote(n.Value)
		return strings.ReplaceAll(verb.ReplaceAllString(strings.ReplaceAll(text, "%%", "\x00"), "{}"), "\x00", "%"), true
	case *ast.BinaryExpr:
		if n.Op == token.ADD {
			return operand(n.X) + operand(n.Y), false
		}
	case *ast.CallExpr:
		if name, ok := n.Fun.(*ast.SelectorExpr); ok && len(n.Args) > 0 {
			if name.Sel.Name == "Missing" {
				return "The " + operand(n.Args[0]) + " was not found.", true
			}
			return "", logCall.MatchString(name.Sel.Name)
		}
	}
	return "", false
}

func operand(e ast.Expr) string {
	if text, _ := textOf(e); text != "" {
		return text
	}
	return "{}"
}

func TestEverySentenceThatAPageCanShowIsTranslated(t *testing.T) {
	t.Parallel()
	found := sourceSentences(t)
	for _, l := range Languages[1:] {
		for english, place := range found {
			if _, listed := phrasebooks[l]().exact[english]; !listed {
				t.Errorf("%s: add this line, with its translation, to a file in internal/locale/sentences/%s. If no page can show it, "+
					"add it as it is to untranslated.yaml there.\n%q: \"\"", place, l, english)
			}
		}
	}
}
