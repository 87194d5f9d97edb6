package analysis_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"assay/internal/analysis"
	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/conversation"
	"assay/internal/report"
)

func TestMain(m *testing.M) { apitest.Main(m) }

// sales has one line for each region and month of 2024. Today is 15 January 2025. In month m, North sells 100 + m at a
// profit of 20, South 200 at a profit of 30, and West 50 at a loss of 10.
func sales() string {
	lines := []string{"order_date,region,email,sales,profit"}
	for m := 1; m <= 12; m++ {
		lines = append(lines, fmt.Sprintf("2024-%02d-01,North,ann@example.com,%d,20", m, 100+m),
			fmt.Sprintf("2024-%02d-15,South,bob@example.com,200,30", m), fmt.Sprintf("2024-%02d-28,West,cy@example.com,50,-10", m))
	}
	return strings.Join(lines, "\n") + "\n"
}

type body = map[string]any

// desk is a server whose member has an analysis of the sales.
type desk struct {
	*apitest.Server
	t                *testing.T
	source, id, path string
}

func open(t *testing.T, o apitest.Options, questions ...string) *desk {
	t.Helper()
	d := &desk{Server: apitest.Start(t, o), t: t}
	d.source = d.upload("sales.csv", sales())
	d.id = d.Member.Post("/analyses", body{"objective": "Raise profit.", "questions": questions, "sources": []string{d.source}}).
		Want(http.StatusCreated).Field("id")
	d.path = "/analyses/" + d.id
	return d
}

func (d *desk) upload(name, content string) string {
	id := d.Member.Post("/sources", apitest.Files{name: content}).OK().Field("id")
	apitest.Eventually(d.t, "the import", func() bool { return d.Member.Get("/sources/"+id).Field("answering") == "true" })
	return id
}

// replace gives the sales other rows, and waits until a question's answer shows them.
func (d *desk) replace(content, question, want string) {
	d.Member.Post("/sources/"+d.source+"/files", apitest.Files{"sales.csv": content}).OK()
	apitest.Eventually(d.t, "the new rows", func() bool {
		a, err := d.Conversations.Ask(d.t.Context(), d.Member.Caller, conversation.Request{Question: question,
			Sources: []string{d.source}})
		return err == nil && strings.Contains(a.Text, want)
	})
}

func (d *desk) question(text string) body {
	return body{"question": text, "subject": body{"kind": analysis.Kind, "id": d.id}}
}

func (d *desk) ask(text string) (a answer.Answer) {
	d.t.Helper()
	d.Member.Post("/ask", d.question(text)).OK().Into(&a)
	return a
}

func (d *desk) finish() (r analysis.Run) {
	d.t.Helper()
	apitest.Eventually(d.t, "the run", func() bool {
		d.Member.Get(d.path + "/run").OK().Into(&r)
		return r.State == analysis.Done || r.State == analysis.Failed
	})
	if r.State != analysis.Done || r.Done != r.Total {
		d.t.Fatalf("the run ended as %+v", r)
	}
	return r
}

func (d *desk) run() report.Document {
	d.t.Helper()
	d.Member.Post(d.path+"/run", nil).Want(http.StatusAccepted)
	return d.document(d.Member.Get(fmt.Sprint(d.path, "/reports/", d.finish().Report)))
}

func (d *desk) create() report.Document { return d.document(d.Member.Post(d.path+"/reports", nil)) }

func (d *desk) refresh(request any) report.Document {
	return d.document(d.Member.Post(d.path+"/reports/0/refresh", request))
}

// document also checks that every figure points to a cell.
func (d *desk) document(r *apitest.Response) (doc report.Document) {
	d.t.Helper()
	r.OK().Into(&doc)
	for _, s := range doc.Sections {
		for _, b := range s.Blocks {
			for _, p := range append(b.Items, b.Passage) {
				for _, f := range p.Figures {
					t := doc.Tables[f.Table]
					c, cell := t.Columns[f.Column], t.Rows[f.Row][f.Column]
					if shown := doc.Language.Brief(c, cell) + " " + doc.Language.Full(c, cell); !strings.Contains(shown, f.Text) ||
						!strings.Contains(p.Text, f.Text) {
						d.t.Errorf("%q in %q points to %s", f.Text, p.Text, shown)
					}
				}
			}
		}
	}
	return doc
}

func (d *desk) help(as *apitest.Client) (actions string) {
	var h analysis.Help
	as.Get(d.path + "/help").OK().Into(&h)
	for _, a := range h.Next {
		actions += " " + a.Action
	}
	return strings.TrimSpace(actions)
}

// section prints the section with this id or title, or nothing.
func section(doc report.Document, name string) string {
	for _, s := range doc.Sections {
		if s.ID == name || s.Title == name {
			text, _ := json.Marshal(s.Blocks)
			return string(text)
		}
	}
	return ""
}

func holds(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if lacked, isLack := strings.CutPrefix(phrase, "!"); strings.Contains(text, lacked) == isLack {
			t.Errorf("wanted %q of %s", phrase, text)
		}
	}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
