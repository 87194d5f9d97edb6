package policies_test

import (
	"net/http"
	"strings"
	"testing"

	"assay/internal/api/apitest"
)

func TestRowsThatBelongToNobodyAreHidden(t *testing.T) {
	t.Parallel()
	s := &shop{Server: apitest.Start(t, apitest.Options{}), t: t}
	s.source = s.upload(s.Admin, apitest.Files{"customers.csv": customers, "orders.csv": orders + "O7,,600000,1\n"})
	s.give(object{"filters": only("West")})
	contains(t, total(s.Member), "[[125]]")
	contains(t, says(s.Member, object{"sql": "SELECT sum(amount) FROM orders"}), "[[125]]")
	contains(t, total(s.Admin), "[[650125]]")
}

func TestAFilterStaysInItsSource(t *testing.T) {
	t.Parallel()
	s := open(t, apitest.Options{})
	s.give(object{"filters": only("West")})
	s.Member.Upload(apitest.Files{"calls.csv": "customer_id,minutes\nC1,1\nC1,2\nC2,4\nC3,8\nC4,16\n"})
	contains(t, says(s.Member, object{"question": "minutes by region"}), "[West 19]", "!East")
	contains(t, says(s.Member, object{"sql": "SELECT sum(minutes) FROM calls"}), "[[31]]")
}

func TestAHiddenColumnStaysSoUnderAnotherName(t *testing.T) {
	t.Parallel()
	s := open(t, apitest.Options{})
	terms := object{"hidden": column("orders", "cost")}
	policy := s.give(terms)
	replace := func(header string) {
		rows := strings.ReplaceAll(strings.SplitN(orders, "\n", 2)[1], "\n", ",7\n")
		s.Admin.Post("/sources/"+s.source+"/files", apitest.Files{"orders.csv": "order_id,customer_id," + header + "\n" + rows}).OK()
		s.imported(s.Admin, s.source)
	}
	first := object{"sql": "FROM orders WHERE order_id = 'O1'"}
	for _, header := range []string{"Amount,COST,fee", "amount,Cost,cost", "amount,outlay,cost"} {
		replace(header)
		contains(t, says(s.Member, first), "[[O1 C1 100]]")
	}
	contains(t, s.Admin.Get("/policies").Text, `"new_columns":[{"table":"orders","name":"outlay"}]`)

	shared := func(question string) string {
		a := s.Admin.Post("/ask", object{"question": question}).OK()
		s.Admin.Do(http.MethodPut, "/threads/"+a.Field("thread_id")+"/sharing", object{"organization": true}).OK()
		return "/answers/" + a.Field("id")
	}
	outlay := shared("total outlay")
	s.Member.Get(outlay).Want(http.StatusForbidden)
	s.Member.Get(shared("total amount")).OK()

	terms["version"] = 1
	contains(t, s.Admin.Do(http.MethodPut, "/policies/"+policy, terms).OK().Text, "!new_columns")
	contains(t, says(s.Member, first), "[[O1 C1 100 60]]")
	s.Member.Get(outlay).OK()
}

func TestASourceIsNotNamedAfterWhatIsKeptBack(t *testing.T) {
	t.Parallel()
	s := open(t, apitest.Options{})
	name := func(c *apitest.Client) string { return c.Get("/sources/" + s.source).OK().Field("name") }
	s.give(object{"filters": only("West")})
	contains(t, name(s.Member), "customers +1")
	s.give(object{"hidden": []object{{"table": "customers"}}})
	contains(t, name(s.Member), "orders", "!customers")
	contains(t, name(s.Admin), "customers +1")
	s.Admin.Do(http.MethodPatch, "/sources/"+s.source, object{"name": "Sales"}).OK()
	contains(t, name(s.Member), "Sales")

	s.source = s.upload(s.Admin, apitest.Files{"acquisition.md": "# Plan\n\nBuy Bolt.\n", "orders.csv": orders})
	s.give(object{"hidden": column("orders", "cost")})
	contains(t, name(s.Member), "orders", "!acquisition")
}

func TestASharedAnswerDoesNotNameAHiddenTable(t *testing.T) {
	t.Parallel()
	s := &shop{Server: apitest.Start(t, apitest.Options{}), t: t}
	s.source = s.upload(s.Admin, apitest.Files{"layoffs.csv": "person,weeks\nAnn,4\n", "orders.csv": orders})
	s.give(object{"hidden": []object{{"table": "layoffs"}}})
	s.upload(s.Admin, apitest.Files{"orders.csv": "ticket,minutes\nT1,5\n"})
	for _, sources := range [][]string{{s.source}, nil} {
		a := s.Admin.Post("/ask", object{"question": "total amount", "sources": sources}).OK()
		thread := "/threads/" + a.Field("thread_id")
		s.Admin.Do(http.MethodPut, thread+"/sharing", object{"organization": true}).OK()
		contains(t, s.Member.Get("/answers/"+a.Field("id")).Text+s.Member.Get(thread).Text, "!layoffs")
	}
}
