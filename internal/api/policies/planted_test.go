package policies_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"assay/internal/api"
	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
)

// planted is a distributor whose data has markers wherever the member must not look.
type planted struct {
	*shop
	random  *rand.Rand
	model   *llmtest.Model
	skipped *atomic.Int64
	// markers holds each one's kind. All can be found by the admin, or else by the second organization.
	markers map[string]string
	// allowed starts each name that the member may see, and forbidden is one that they may not.
	allowed, forbidden string
	// secret is the name of a hidden table. Its file is the first, after which the source is named.
	secret string
	// ids holds what has been made, by the first part of its path.
	ids map[string][]string
}

func (p *planted) word(kind string) string {
	letters := []byte("Zq")
	for range 8 {
		letters = append(letters, byte('a'+p.random.IntN(26)))
	}
	if kind != "" {
		p.markers[string(letters)] = kind
	}
	return string(letters)
}

func (p *planted) number(kind string) string {
	digits := fmt.Sprint(100_000_001 + 10*p.random.IntN(80_000_000))
	p.markers[digits] = kind
	return digits
}

// planning has every table listed with SQL, and then looks at the results, so that all it can reach is in a prompt.
func planning(ctx context.Context, r llm.Request) (llm.Reply, error) {
	if last := r.Messages[len(r.Messages)-1]; len(last.Results) > 0 {
		return llmtest.Say("Those are the customers.")(ctx, r)
	}
	return llmtest.Call("plan", `{"intent": "data", "question": "Who buys?", "language": "en", "look": true, "steps": [
		{"id": "main", "sql": "SELECT * FROM dim_customers"}, {"id": "more", "sql": "SELECT * FROM fact_order_lines"}]}`)(ctx, r)
}

func plant(t *testing.T, seed uint64) *planted {
	p := &planted{random: rand.New(rand.NewPCG(seed, 0)), markers: map[string]string{}, ids: map[string][]string{},
		model: llmtest.New(slices.Repeat([]llmtest.Turn{planning}, 1000)...), skipped: new(atomic.Int64)}
	now := func() time.Time { return time.Now().Add(time.Duration(p.skipped.Load())) }
	p.shop = &shop{t: t, Server: apitest.Start(t, apitest.Options{Model: p.model, Serving: app.Serving{Now: now},
		Site: api.Site{AsksPerMinute: 10_000}})}
	p.source = p.upload(p.Admin, p.files())
	p.ids["sources"] = []string{p.source, p.upload(p.Admin,
		apitest.Files{"targets.csv": "month,target\n2024-01-01,5\n2024-02-01,6\n"}),
		p.upload(p.Outsider,
			apitest.Files{"dim_customers.csv": "customer_id,name,region\nC0," + p.word("organization") + ",West\n"})}
	return p
}

func (p *planted) files() apitest.Files {
	customers, lines := "customer_id,name,region,segment,referrer,tax_number,credit_limit\n",
		"order_id,line_no,customer_id,item_id,order_date,quantity,unit_price,unit_cost\n"
	elsewhere, segment := p.word("row"), p.word("row")
	p.allowed, p.secret = p.word(""), "absences_"+p.word("name")
	for c := range 8 {
		id, name, region, kind := fmt.Sprint("C", c), p.allowed+p.word(""), "West", p.allowed
		if c%2 == 1 {
			name, region, kind = p.word("row"), elsewhere, segment
			p.forbidden = name
		}
		customers += fmt.Sprintf("%s,%s,%s,%s,%s,%s,%s\n", id, name, region, kind, p.word("column"), p.word("mask")+"0042",
			p.number("column"))
		for month := 1; month <= 12; month++ {
			year, quantity := 2024, fmt.Sprint(1+p.random.IntN(20))
			if c%2 == 1 && month == 1 {
				year, quantity, p.markers["2011-01"] = 2011, p.number("linked row"), "linked row"
			}
			lines += fmt.Sprintf("O%d-%d,1,%s,A%d,%d-%02d-15,%s,2.5,%s\n", c, month, id, month%2, year, month, quantity,
				p.number("column"))
		}
	}
	return apitest.Files{"dim_customers.csv": customers, "fact_order_lines.csv": lines,
		"dim_products.csv": "item_id,description\nA0,Anchor\nA1,Bolt\n",
		"payroll.csv":      "employee,salary\n" + p.word("table") + "," + p.number("table") + "\n" + p.word("table") + ",5\n",
		p.secret + ".csv":  p.word("name") + ",hours\nfirst,1\nsecond,2\n",
		"memo.md": "# Returns\n\nThe returns policy allows a refund for " + p.word("document") +
			" within thirty days.\n"}
}

// limit gives the member their policy, in one of its forms.
func (p *planted) limit(form int) {
	p.attribute(p.Member, "region", "West")
	filter := []object{{"column": "region", "attribute": "region"}, {"column": "region", "values": []string{"West"}},
		{"condition": "region = 'West' AND name <> '" + p.forbidden + "'"}}[form%3]
	filter["table"] = "dim_customers"
	p.give(object{"filters": []object{filter}, "hidden": []object{{"table": "payroll"}, {"table": p.secret},
		{"table": "dim_customers", "name": "referrer"}}})
	p.give(object{"members": []string{p.Member.Caller.ID},
		"hidden": slices.Concat(column("dim_customers", "credit_limit"), column("fact_order_lines", "unit_cost")),
		"masked": []object{{"table": "dim_customers", "name": "tax_number", "last_four": p.random.IntN(2) == 0}}})
}

func (p *planted) note(id string, kinds ...string) string {
	for _, kind := range kinds {
		p.ids[kind] = append(p.ids[kind], id)
	}
	return id
}

// leave has an author make one of everything that is stored, and open it to the member.
func (p *planted) leave(author *apitest.Client) {
	everyone, sources := object{"organization": true}, []string{p.source}
	var listed string
	for _, request := range []object{{"sql": "FROM dim_customers"}, {"question": "wibble the lot"},
		{"question": "list customers"},
		{"sql": "SELECT name::INTEGER FROM dim_customers ORDER BY name"}, {"question": "quantity by customer"}} {
		request["sources"] = sources
		a := author.Post("/ask", request)
		listed = p.note(a.Field("id"), "answers", "turns", "team")
		author.Do(http.MethodPut, "/threads/"+p.note(a.Field("thread_id"), "threads")+"/sharing", everyone).OK()
	}
	author.Post("/insights", object{"answer_id": listed}).OK()
	watch := object{"answer_id": listed, "condition": object{"kind": "rows"},
		"schedule": object{"every": "day", "at": "07:00", "zone": "UTC"},
		"members":  []string{p.Member.Caller.ID}}
	p.ran(author, p.note(author.Post("/monitors", watch).OK().Field("id"), "monitors"))

	setup := object{"objective": "Sell more.", "sources": sources, "questions": []string{"quantity by customer"}}
	path := "/analyses/" + p.note(author.Post("/analyses", setup).OK().Field("id"), "analyses")
	author.Do(http.MethodPut, path+"/sharing", everyone).OK()
	author.Post(path+"/run", nil).OK()
	apitest.Eventually(p.t, "the report", func() bool { return p.tick(author).Get(path+"/run").Field("state") == "done" })
	p.note(author.Get(path).Field("thread_id"), "threads")
	author.Post(path+"/reports/1/refresh", object{}).OK()
}

// ran waits for a monitor's run, and opens a finding's thread.
func (p *planted) ran(owner *apitest.Client, monitor string) {
	apitest.Eventually(p.t, "the run", func() bool { return p.tick(owner).Get("/monitors/"+monitor).Field("running") == "false" })
	var found struct{ Items []struct{ ID string } }
	run := p.note(owner.Get("/monitors/"+monitor).Field("last_run.id"), "monitor-runs")
	owner.Get("/monitor-runs/" + run + "/findings").OK().Into(&found)
	for _, f := range found.Items {
		p.note(f.ID, "findings")
	}
	p.note(owner.Post("/findings/"+found.Items[0].ID+"/thread", nil).OK().Field("thread_id"), "threads")
}

// publish has the admin put a forbidden name wherever one can serve everyone.
func (p *planted) publish() {
	source, ask := "/sources/"+p.source, func(question string) string {
		return p.Admin.Post("/ask", object{"question": question, "sources": []string{p.source}}).OK().Field("id")
	}
	for _, wording := range []string{"", "how is our favourite doing"} {
		confirmed := p.Admin.Post("/answers/"+ask("quantity for "+p.forbidden)+"/confirmation", object{"question": wording}).OK()
		p.Admin.Post(source+"/verified/"+confirmed.Field("id")+"/approve", nil).OK()
	}
	ask("bigwig means " + p.forbidden + ": quantity for bigwig")
	p.Admin.Post(source+"/words/"+p.Admin.Get(source+"/words").Field("items.0.id")+"/approve", nil).OK()
	path := "/analyses/" + p.ids["analyses"][0] + "/outline"
	outline := p.Admin.Get(path)
	p.Admin.Do(http.MethodPut, path, fmt.Sprintf(`{"version": %s, "sections": [{"id": %q, "commentary": "Watch %s."}]}`,
		outline.Field("version"), outline.Field("sections.0.id"), p.forbidden)).OK()
	p.note(p.Admin.Post("/orders", p.order("C1", "PO-1")).OK().Field("id"), "orders")
	item := p.note(p.Admin.Get("/work-items").Field("items.0.id"), "work-items")
	p.Admin.Post("/work-items/actions", object{"ids": []string{item}, "action": "assign", "assignee": p.Member.Caller.ID}).OK()
}

func (p *planted) order(customer, number string) object {
	return object{"po_number": number, "customer_id": customer,
		"lines": []object{{"item_id": "A1", "quantity": 1, "unit_price": 2}}}
}

// tick moves the clock on, which keeps the limits of rate away.
func (p *planted) tick(c *apitest.Client) *apitest.Client {
	p.skipped.Add(int64(50 * time.Millisecond))
	return c
}

func (p *planted) kinds() []string { return slices.Compact(slices.Sorted(maps.Values(p.markers))) }
