package policies_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/auth/sso/ssotest"
)

func TestPoliciesAddUp(t *testing.T) {
	t.Parallel()
	for name, postgres := range map[string]bool{"sqlite": false, "postgres": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, apitest.Options{Postgres: postgres})
			contains(t, total(s.Viewer), "[[50125]]")
			byRegion := s.give(object{"filters": []object{{"table": "customers", "column": "region", "attribute": "region"}}})
			contains(t, total(s.Viewer), "There is no data to ask about")
			contains(t, total(s.Member), `attribute \"region\", which has no value`)
			contains(t, s.Admin.Get("/members/"+s.Member.Caller.ID+"/access").Text, `"lacking":["region"]`)

			s.attribute(s.Member, "region", "West", "East", "') OR ('1' = '1")
			contains(t, total(s.Member), "[[10125]]")
			s.give(object{"members": []string{s.Member.Caller.ID}})
			contains(t, total(s.Member), "[[10125]]")
			own := s.give(object{"filters": []object{{"table": "customers", "column": "owner", "attribute": "email"}}})
			contains(t, total(s.Member), "[[120]]")
			contains(t, says(s.Member, object{"sql": "SELECT sum(amount) FROM orders"}), "[[120]]")
			contains(t, s.Member.Post("/ask", object{"question": "total amount"}).Text, "covers only some of the rows", "!West")
			contains(t, s.Member.Get("/sources/"+s.source+"/preview?table=orders").Text, `"total_rows":2`)
			contains(t, total(s.Admin), "[[50125]]")
			s.Admin.Do(http.MethodPut, "/sources/"+s.source+"/sharing", object{"everyone": true}).Want(http.StatusConflict)

			change := s.terms(object{"version": 1, "filters": only("North")})
			contains(t, s.Admin.Do(http.MethodPut, "/policies/"+byRegion, change).OK().Text,
				`"filtered_tables":["customers","orders"]`)
			s.Admin.Do(http.MethodPut, "/policies/"+byRegion, change).Want(http.StatusConflict)
			s.Admin.Do(http.MethodDelete, "/policies/"+own, nil).OK()
			contains(t, total(s.Member), "[[40000]]")
			contains(t, s.Admin.Get("/audit-log").Text, "access.policy_set", "access.policy_deleted", "!North")
		})
	}
}

func TestColumnsAreHiddenOrMasked(t *testing.T) {
	t.Parallel()
	s := open(t, apitest.Options{})
	s.give(object{"hidden": column("orders", "COST"),
		"masked": []object{{"table": "customers", "name": "card", "last_four": true}, {"table": "customers", "name": "owner"}}})
	s.upload(s.Admin, apitest.Files{"orders.csv": "ticket,minutes\nT1,5\n"})
	typed := func(q object) object { return object{"query": q, "sources": []string{s.source}} }
	sql := func(text string) object { return object{"sql": text, "sources": []string{s.source}} }
	for want, request := range map[string]object{
		"[[C1 ****1234 ****] [C2 ****5678 ****] [C3 **** ****]": sql(
			"SELECT customer_id, card, owner FROM customers ORDER BY customer_id"),
		"[Acme ****1234]": typed(object{"table": "customers",
			"dimensions": []object{{"field": "name"}, {"field": "card"}}}),
		"The column card is masked": sql("SELECT count(DISTINCT card) FROM customers"),
		"The column owner is masked": typed(object{"measures": []object{{"agg": "sum", "field": "amount"}},
			"dimensions": []object{{"field": "customers.owner"}}}),
		"[[O1 C1 100]]": {"sql": "FROM customers_1_orders WHERE order_id = 'O1'"},
		"[[50125]]":     {"question": "total amount"},
		"cannot_answer": {"question": "total cost"},
	} {
		contains(t, says(s.Member, request), want)
	}
}

func TestAFilterReachesThroughWhatIsHidden(t *testing.T) {
	t.Parallel()
	s := open(t, apitest.Options{})
	s.give(object{"filters": only("West"),
		"hidden": []object{{"table": "customers"}, {"table": "orders", "name": "customer_id"}}})
	s.upload(s.Admin, apitest.Files{"customers.csv": "visitor,minutes\nV1,5\n"})
	for want, request := range map[string]object{
		"[[125]]": {"question": "total amount"}, "[[3]]": {"sql": "SELECT count(*) FROM orders"},
		"[[73]]":  {"question": "total cost"},
		"!region": {"question": "what data is there"},
	} {
		contains(t, says(s.Member, request), want)
		request["sources"] = []string{s.source}
		contains(t, says(s.Member, request), want)
	}
	contains(t, s.Member.Get("/sources/"+s.source+"/catalog/yaml").Text, "rows: 3", "!region", "!customer_id")
}

// overflows fails on an amount of over 807, and quotes it.
const overflows = "(amount + 9223372036854775000) % 7 >= 0"

func TestAFailureTellsNothingOfOtherRows(t *testing.T) {
	t.Parallel()
	s := open(t, apitest.Options{})
	s.give(object{"filters": only("West")})
	request := object{"query": object{"measures": []object{{"agg": "count", "table": "orders"}},
		"filters": []object{{"table": "orders", "expr": overflows}}}}
	contains(t, says(s.Admin, request), "Overflow")
	contains(t, says(s.Member, request), "[[3]]")
}

func TestABadPolicyIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	s := open(t, apitest.Options{})
	where := func(condition string) object {
		return object{"filters": []object{{"table": "orders", "condition": condition}}}
	}
	for cause, terms := range map[string]object{
		"names nobody":           {"roles": []string{}},
		"no table named":         {"filters": []object{{"table": "clients", "condition": "true"}}},
		"no column named":        {"hidden": column("orders", "costs")},
		"names no column":        {"masked": []object{{"table": "orders"}}},
		"which rows to keep":     {"filters": []object{{"table": "orders", "column": "amount"}}},
		"small letters":          {"filters": []object{{"table": "orders", "column": "amount", "attribute": "A b"}}},
		"area":                   {"filters": []object{{"table": "customers", "column": "area", "values": []string{"West"}}}},
		"boolean is needed":      where("amount + 1"),
		"names a table":          where("customers.region = 'West'"),
		"counts from today":      where("current_date > '2020-01-01'"),
		"not allowed":            where("sum(amount) > 1"),
		"fit the table orders":   where("amount IN (SELECT 1)"),
		"does not fit the table": where("amount >"),
	} {
		contains(t, s.Admin.Post("/policies", s.terms(terms)).Want(http.StatusBadRequest).Text, cause)
	}
	s.Admin.Post("/policies", s.terms(object{"members": []string{s.Outsider.Caller.ID}})).Want(http.StatusNotFound)
	s.Admin.Do(http.MethodPut, "/members/"+s.Member.Caller.ID+"/attributes",
		`{"attributes": {"email": ["a"]}}`).Want(http.StatusBadRequest)
	contains(t, s.Admin.Get("/policies").Text, `"items":[]`)
}

func TestNewDataNeverWidensAPolicy(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		files               apitest.Files
		admin, member, asks string
	}{
		"a filter's column is renamed": {apitest.Files{"customers.csv": strings.Replace(customers, "region", "area", 1)},
			"region", "does not fit this source", "FROM orders"},
		"a hidden column is renamed": {apitest.Files{"orders.csv": strings.Replace(orders, "cost", "outlay", 1)},
			"no column named", "does not fit this source", "FROM orders"},
		"a link is lost": {apitest.Files{"customers.csv": customers + "C2,Twin,East,1,x\n"},
			"link to customers", "does not fit this source", "FROM orders"},
		"a table is added": {apitest.Files{"returns.csv": "reason,refund\nlate,3000\n"}, `"new_tables":["returns"]`, "refused",
			"FROM returns"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, apitest.Options{})
			s.give(object{"filters": only("West"), "hidden": column("orders", "cost")})
			contains(t, total(s.Member), "[[125]]")
			s.Admin.Post("/sources/"+s.source+"/files", c.files).OK()
			s.imported(s.Admin, s.source)
			contains(t, s.Admin.Get("/policies").Text, c.admin)
			contains(t, says(s.Member, object{"sql": c.asks}), c.member, "![3000", "!cost")
		})
	}
}

func TestAStoredAnswerOpensForThoseWhoseAccessCoversIt(t *testing.T) {
	t.Parallel()
	s := open(t, apitest.Options{})
	peer, wider := s.Join(auth.FirstOrganization, "Peer", auth.Member), s.Join(auth.FirstOrganization, "Wider", auth.Viewer)
	s.give(object{"filters": only("West"), "hidden": column("orders", "cost")})
	s.give(object{"members": []string{wider.Caller.ID}, "hidden": column("orders", "cost")})
	shared := func(author *apitest.Client, question string) string {
		a := author.Post("/ask", object{"question": question}).OK()
		author.Do(http.MethodPut, "/threads/"+a.Field("thread_id")+"/sharing", object{"organization": true}).OK()
		return "/answers/" + a.Field("id")
	}
	west, amounts, costs := shared(s.Member, "amount by customer"), shared(s.Admin, "amount by customer"),
		shared(s.Admin, "total cost")
	opens := func(path string, reader *apitest.Client, want bool) {
		t.Helper()
		if got := reader.Get(path); (got.Status == http.StatusOK) != want {
			t.Errorf("%s gave %s %d", path, reader.Caller.Name, got.Status)
		}
	}
	for _, reader := range []*apitest.Client{s.Member, peer, wider, s.Admin} {
		opens(west, reader, true)
		opens(amounts, reader, reader == wider || reader == s.Admin)
		opens(costs, reader, reader == s.Admin)
	}
	s.give(object{"members": []string{s.Member.Caller.ID}, "filters": []object{{"table": "orders", "condition": "amount < 50"}}})
	opens(west, s.Member, false)
	opens(west, peer, true)
}

func TestGroupsComeWithEachSignIn(t *testing.T) {
	t.Parallel()
	token := ssotest.Claims{"email": "viewer@example.com", "email_verified": true}
	s := open(t, apitest.Options{Serving: app.Serving{OIDC: ssotest.Start(t, ssotest.Visitor{Token: token}).Settings}})
	s.give(object{"groups": []string{"East", "North"}, "filters": []object{{"table": "customers", "column": "region",
		"attribute": "groups"}}})
	for want, groups := range map[string]any{"[[50000]]": []string{"East", "North", "x"}, "[[10000]]": "East",
		"no data": []string{"West"}} {
		token["groups"] = groups
		begun := s.Stranger.Post("/sign-in/provider", object{}).OK()
		there, err := (&http.Client{CheckRedirect: func(*http.Request,
			[]*http.Request) error {
			return http.ErrUseLastResponse
		}}).
			Get(begun.Field("url"))
		if err != nil {
			t.Fatal(err)
		}
		there.Body.Close()
		cookie, _, _ := strings.Cut(begun.Header.Get("Set-Cookie"), ";")
		s.Stranger.With("Cookie", cookie).DoAt(http.MethodGet, strings.TrimPrefix(there.Header.Get("Location"), s.URL), nil)
		contains(t, total(s.Viewer), want)
	}
}

func TestViewingAsAMember(t *testing.T) {
	t.Parallel()
	s := open(t, apitest.Options{})
	s.give(object{"filters": only("West")})
	private := s.Member.Upload(apitest.Files{"diary.csv": "day,mood\n1,2\n"})
	theirs, whole := s.Member.Post("/ask", object{"question": "total amount"}).OK(),
		s.Admin.Post("/ask", object{"question": "total amount"}).OK()
	viewing := s.SignIn(s.Admin.Caller)
	viewing.Post("/members/"+s.Member.Caller.ID+"/view", nil).OK()

	contains(t, viewing.Get("/me").Text, `"role":"member"`, `"name":"Member"`)
	contains(t, total(viewing), "[[125]]")
	contains(t, total(s.Admin), "[[50125]]")
	contains(t, viewing.Get("/sources").Text, s.source, "!"+private, `"can_change":false`)
	viewing.Get("/threads/" + theirs.Field("thread_id")).Want(http.StatusNotFound)
	viewing.Get("/answers/" + whole.Field("id")).Want(http.StatusForbidden)
	viewing.Get("/policies").Want(http.StatusForbidden)
	allowed := []string{"ask", "stop-turn", "sign-out", "end-view"}
	for _, op := range operations(s.Server) {
		if op.method != http.MethodGet && op.Role != "stranger" && !slices.Contains(allowed, op.ID) {
			viewing.Do(op.method, parameter.ReplaceAllString(op.path, "1"), nil).Want(http.StatusForbidden)
		}
	}
	viewing.Do(http.MethodDelete, "/me/view", nil).OK()
	contains(t, total(viewing), "[[50125]]")
	contains(t, viewing.Get("/audit-log").Text, "access.view_as_began", "access.view_as_ended", `as":"Member"`)
}
