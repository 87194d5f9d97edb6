package apitest

import (
	"net/http"
	"net/http/httptest"
	"strings"
)

// Furniture names one of each main thing that an organization keeps.
type Furniture struct {
	Organization, Admin, Guest, Orders, Papers, Thread, Answer, Analysis, Monitor string
}

type object = map[string]any

// Upload adds a source, and waits until it answers.
func (c *Client) Upload(files Files) string {
	c.t.Helper()
	id := c.Post("/sources", files).OK().Field("id")
	Eventually(c.t, "the import", func() bool { return c.Get("/sources/"+id).Field("state") == "ready" })
	return id
}

// Furnish has an admin make one of each. A word is put in the data, the document and the policy, and in no question.
// The server must be allowed to reach loopback.
func (c *Client) Furnish(word string) Furniture {
	c.t.Helper()
	f := Furniture{Organization: c.Caller.Organization, Admin: c.Caller.ID}
	f.Orders = c.Upload(Files{"orders.csv": "region,amount,order_date\n" + word + ",1000.5,2024-01-15\nSouth,20,2024-02-15\n" +
		word + ",30,2024-03-15\n"})
	f.Papers = c.Upload(Files{"agreement.md": "# Agreement\n\n## Notice\n\nTermination needs notice to " + word + ".\n"})
	c.Post("/sources/"+f.Orders+"/catalog/words", object{"kind": "table", "name": "orders", "word": "bookings"}).OK()

	asked := c.Post("/ask", object{"question": "total amount by region"}).OK()
	f.Thread, f.Answer = asked.Field("thread_id"), asked.Field("id")
	c.Post("/ask", object{"question": "What notice does termination need?"}).OK()
	c.Post("/ask", object{"sql": "SELECT * FROM orders", "sources": []string{f.Orders}}).OK()
	c.Post("/answers/"+f.Answer+"/confirmation", object{"question": "the regional picture"}).OK()
	c.Post("/insights", object{"answer_id": f.Answer}).OK()

	f.Analysis = c.Post("/analyses", object{"objective": "Sell more.", "sources": []string{f.Orders}}).OK().Field("id")
	c.Do(http.MethodPatch, "/analyses/"+f.Analysis, object{"version": 1, "questions": []string{"amount by region"}}).OK()
	c.Post("/analyses/"+f.Analysis+"/run", nil).OK()
	f.Monitor = c.Post("/monitors", object{"answer_id": f.Answer, "condition": object{"kind": "rows"},
		"schedule": object{"every": "month", "day": 31, "at": "07:00", "zone": "UTC"}}).OK().Field("id")
	Eventually(c.t, "the report and the monitor", func() bool {
		return c.Get("/analyses/"+f.Analysis+"/run").Field("state") == "done" &&
			strings.Contains(c.Get("/monitors/"+f.Monitor).Text, `"last_run":{`)
	})

	_, invitation, _ := strings.Cut(c.Post("/invitations", object{"email": "guest@example.com",
		"role": "viewer"}).OK().Field("url"), "#")
	c.Post("/links/redeem", object{"secret": invitation, "name": "Guest", "password": "a long phrase for a guest"}).OK()
	f.Guest = c.Get("/audit-log?action=access.member_joined").Field("items.0.member")
	c.Post("/policies", object{"name": "Their region", "source_id": f.Orders, "members": []string{f.Guest},
		"filters": []object{{"table": "orders", "column": "region", "values": []string{word}}}}).OK()
	c.asGuest(f)

	// Nothing is sent to the channel. It is there for its sealed address.
	hook := httptest.NewServer(http.NotFoundHandler())
	defer hook.Close()
	c.Post("/channels", object{"kind": "webhook", "name": "Office", "url": hook.URL}).OK()
	c.Do(http.MethodPut, "/model/budget", object{"tokens": 5000}).OK()
	return f
}

// asGuest runs SQL under the policy, which makes a filtered copy.
func (c *Client) asGuest(f Furniture) *Response {
	c.t.Helper()
	c.Post("/members/"+f.Guest+"/view", nil).OK()
	defer c.Do(http.MethodDelete, "/me/view", nil)
	return c.Post("/ask", object{"sql": "SELECT count(*), sum(amount) FROM orders"}).OK()
}

// WantFurniture checks, as the admin who made it, that all of it is there and works.
func (c *Client) WantFurniture(f Furniture, word string) {
	c.t.Helper()
	want := func(got *Response, parts ...string) {
		c.t.Helper()
		for _, part := range parts {
			if !strings.Contains(got.OK().Text, part) {
				c.t.Errorf("%s lacks %q: %s", got.request, part, got.Text)
			}
		}
	}
	total := `["` + word + `",1030.5]`
	want(c.Get("/threads/"+f.Thread), "total amount by region", total)
	want(c.Get("/answers/"+f.Answer+"/download"), word+",1030.5")
	want(c.Get("/answers/"+f.Answer+"/charts/0/svg"), word)
	want(c.Get("/insights"), f.Answer)
	want(c.Get("/analyses/"+f.Analysis+"/reports/1/file?format=md"), "Sell more.", word)
	want(c.Get("/monitor-runs/"+c.Get("/monitors/"+f.Monitor).OK().Field("last_run.id")+"/findings"), word)
	want(c.Get("/sources/"+f.Papers+"/documents/file?path=agreement.md"), word)
	want(c.asGuest(f), "[[2,1030.5]]")
	want(c.Get("/channels"), "Office")
	want(c.Get("/model/usage"), `"budget":5000`)
	want(c.Get("/audit-log?action=question&limit=200"), "SELECT * FROM orders")
	want(c.Post("/ask", object{"rerun": object{"answer_id": f.Answer}}), total)
	want(c.Post("/ask", object{"question": "the regional picture"}), total, `"planner":"verified"`)
	want(c.Post("/ask", object{"question": "how many bookings"}), "[[3]]")
	want(c.Post("/ask", object{"question": "What notice does termination need?"}), "notice to "+word)
}
