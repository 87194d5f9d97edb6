package policies_test

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/api/route"
)

type operation struct {
	ID           string `json:"operationId"`
	Role         string `json:"x-role"`
	method, path string
}

var parameter = regexp.MustCompile(`\{[^}]+\}`)

func operations(s *apitest.Server) (all []operation) {
	var document struct {
		Paths map[string]map[string]operation
	}
	s.Stranger.DoAt(http.MethodGet, "/openapi.json", nil).OK().Into(&document)
	for path, methods := range document.Paths {
		for method, op := range methods {
			op.method, op.path = strings.ToUpper(method), strings.TrimPrefix(path, route.Prefix)
			all = append(all, op)
		}
	}
	slices.SortFunc(all, func(a, b operation) int { return strings.Compare(a.ID, b.ID) })
	return all
}

// search is one caller's tour of the product. It keeps all that they were shown, by where.
type search struct {
	*planted
	caller *apitest.Client
	seen   map[string]string
}

func (s *search) send(where, method, path string, body any) *apitest.Response {
	got := s.tick(s.caller).With("Accept", "application/json, */*").Do(method, path, body)
	if got.Status == http.StatusTooManyRequests || got.Status == http.StatusInternalServerError && path != "/ask" {
		s.t.Errorf("%s gave %d: %s", path, got.Status, got.Text)
	}
	s.seen[where] += "\n" + fmt.Sprint(got.Header["Content-Disposition"]) + got.Text
	if workbook, err := zip.NewReader(strings.NewReader(got.Text), int64(len(got.Text))); err == nil {
		for _, part := range workbook.File {
			content, _ := part.Open()
			text, _ := io.ReadAll(content)
			s.seen["workbooks"] += string(text)
		}
	}
	return got
}

var questions = []string{"quantity by customer", "list customers", "quantity by region", "quantity by segment",
	"quantity by month",
	"quantity in 2011", "total unit cost", "total credit limit", "customers by referrer", "list customers with tax number",
	"total salary",
	"top customers", "how is our favourite doing", "quantity for bigwig", "what data is there", "help", "profile the data",
	"describe quantity",
	"why did quantity change last month", "forecast quantity", "any anomalies in quantity", "which customers are dormant",
	"what does the returns policy say about a refund", "what is waiting in the inbox", "wibble the lot"}

func (s *search) ask() {
	post := func(where string, request object) {
		var a struct {
			ID       string
			ThreadID string `json:"thread_id"`
		}
		if s.send(where, http.MethodPost, "/ask", request).Into(&a); a.ID != "" && where != "questions" && s.caller == s.Member {
			s.note(a.ID, "answers")
		}
	}
	for i, question := range questions {
		// Every other one is put to both sources as one.
		post("questions", object{"question": question, "sources": s.ids["sources"][:1+i%2]})
	}
	// A name that is misspelt could be corrected to one that is forbidden.
	post("questions", object{"question": "quantity for " + s.forbidden[:len(s.forbidden)-1]})
	for _, sql := range []string{"FROM dim_customers", "FROM fact_order_lines", "FROM payroll",
		"SELECT referrer, tax_number FROM dim_customers",
		"SELECT c FROM dim_customers c", "SELECT max(name)::INTEGER FROM dim_customers", "SUMMARIZE fact_order_lines"} {
		post("SQL", object{"sql": sql})
	}
	for _, field := range []string{"name", "tax_number", "referrer"} {
		post("typed queries", object{"query": object{"table": "dim_customers", "dimensions": []object{{"field": field}}}})
	}
	for _, thread := range s.ids["threads"] {
		post("questions", object{"question": "wibble that again", "thread_id": thread})
	}
	for _, id := range s.ids["turns"] {
		post("questions", object{"rerun": object{"answer_id": id}})
	}
	s.send("boards", http.MethodPost, "/insights/refresh", nil)
	s.send("orders", http.MethodPost, "/orders", s.order("C1", "PO-1"))
	for _, id := range s.ids["analyses"] {
		s.send("reports", http.MethodPost, "/analyses/"+id+"/reports", nil)
		s.send("reports", http.MethodPost, "/analyses/"+id+"/reports/1/refresh", object{})
	}
}

func (s *search) callTools() {
	calls := [][2]any{{"catalog", object{}}, {"ask", object{"question": "quantity by customer"}},
		{"query", object{"sql": "FROM dim_customers"}}}
	for _, check := range []string{"past_prices", "our_pricing", "credit"} {
		calls = append(calls, [2]any{"check_order", object{"check": check, "order": s.order("C1", "PO-2")}})
	}
	for _, call := range calls {
		s.seen["MCP"] += s.caller.With("Accept", "application/json, text/event-stream").Post("/mcp",
			object{"jsonrpc": "2.0", "id": 1, "method": "tools/call",
				"params": object{"name": call[0], "arguments": call[1]}}).OK().Text
	}
}

// queries are those that a route's end needs, or that make it show more.
var queries = map[string][]string{
	"preview":     {"table=dim_customers", "table=fact_order_lines&limit=200", "table=payroll"},
	"suggestions": {"q=zq", "text=zq"}, "customers": {"q=zq"}, "threads": {"", "q=zq"}, "download": {"format=csv", "format=xlsx"},
	"page": {"path=memo.md"}, "file": {"path=memo.md", "format=md", "format=html"},
}

// walk gets every route of the OpenAPI document, with every id of its kind.
func (s *search) walk() {
	for _, op := range operations(s.Server) {
		if op.method != http.MethodGet || op.Role == "stranger" {
			continue
		}
		parts := strings.Split(op.path, "/")
		paths := []string{op.path}
		for name, values := range map[string][]string{"{id}": s.ids[parts[1]], "{version}": {"1", "2", "3"},
			"{check}": {"past_prices", "credit"}} {
			if !strings.Contains(op.path, name) {
				continue
			} else if len(values) == 0 {
				s.t.Errorf("nothing was made for %s to show", op.path)
			}
			var filled []string
			for _, path := range paths {
				for _, value := range values {
					filled = append(filled, strings.Replace(path, name, url.PathEscape(value), 1))
				}
			}
			paths = filled
		}
		for _, path := range paths {
			for _, query := range append(slices.Clip(queries[parts[len(parts)-1]]), "") {
				s.send(op.ID, http.MethodGet, parameter.ReplaceAllString(path, "0")+"?"+query, nil)
			}
		}
	}
}

func (p *planted) tour(caller *apitest.Client) map[string]string {
	s := &search{planted: p, caller: caller, seen: map[string]string{}}
	logged, sent := len(p.Logged()), len(p.model.Sent())
	s.ask()
	s.callTools()
	s.walk()
	s.seen["log"], s.seen["prompts"] = p.Logged()[logged:], p.model.Sent()[sent:]
	return s.seen
}

// found returns the markers in a text, in any letter case and with any separator of thousands.
func (p *planted) found(text string) (markers []string) {
	text = strings.ToLower(strings.ReplaceAll(text, ",", ""))
	for _, marker := range slices.Sorted(maps.Keys(p.markers)) {
		if strings.Contains(text, strings.ToLower(marker)) {
			markers = append(markers, marker)
		}
	}
	return markers
}

func TestNoMarkerReachesAMember(t *testing.T) {
	t.Parallel()
	for seed := range 3 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := plant(t, uint64(seed))
			p.ids["members"], p.ids["order-desk"] = []string{p.Member.Caller.ID}, p.ids["sources"]
			// The member sees everything at first, so what they stored then must close.
			p.leave(p.Admin)
			p.leave(p.Member)
			p.publish()
			if seed == 0 {
				p.control()
			}
			p.limit(seed)
			own := p.ids["monitors"][1]
			p.Member.Post("/monitors/"+own+"/runs", nil).OK()
			p.ran(p.Member, own)
			p.leave(p.Member)

			seen := p.tour(p.Member)
			for where, text := range seen {
				for _, marker := range p.found(text)[:min(len(p.found(text)), 2)] {
					at := max(0, strings.Index(text, marker))
					t.Errorf("%s shows %s, of a forbidden %s: %s", where, marker, p.markers[marker],
						text[max(0, at-300):min(len(text), at+100)])
				}
			}
			for _, where := range append(slices.Clip(revealing), "get-report", "list-findings") {
				if !strings.Contains(seen[where], p.allowed) && !slices.Contains(closed, where) {
					t.Errorf("%s does not show what is allowed either: %.500s", where, seen[where])
				}
			}
		})
	}
}

// revealing are some of the places that show names, and closed those of them that a row filter shuts.
var (
	revealing = []string{"questions", "SQL", "typed queries", "reports", "MCP", "prompts", "workbooks", "get-thread",
		"get-answer",
		"download-answer", "preview-source", "list-suggestions", "download-report", "list-orders", "list-work-items",
		"list-verified"}
	closed = []string{"list-orders", "list-work-items", "list-verified"}
)

// control makes the same tour before there is a policy. It must find markers, or finding none later shows nothing.
func (p *planted) control() {
	seen, kinds := p.tour(p.Member), map[string]bool{}
	for _, where := range revealing {
		if len(p.found(seen[where])) == 0 {
			p.t.Errorf("with no policy, %s shows no marker: %.500s", where, seen[where])
		}
	}
	theirs := p.Outsider.Post("/ask", object{"sql": "FROM dim_customers"}).Text
	for where, text := range seen {
		for _, marker := range p.found(text) {
			if kinds[p.markers[marker]] = true; p.markers[marker] == "organization" {
				p.t.Errorf("%s shows another organization's data", where)
			}
		}
	}
	kinds["organization"] = len(p.found(theirs)) > 0
	for _, kind := range p.kinds() {
		if !kinds[kind] {
			p.t.Errorf("with no policy, no marker of a %s was found", kind)
		}
	}
}
