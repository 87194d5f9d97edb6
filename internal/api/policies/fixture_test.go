package policies_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"assay/internal/answer"
	"assay/internal/api/apitest"
)

func TestMain(m *testing.M) { apitest.Main(m) }

type object = map[string]any

const (
	customers = "customer_id,name,region,card,owner\n" +
		"C1,Acme,West,4111111111111234,Member@example.com\nC2,Bolt,East,5500000000005678,x@example.com\n" +
		"C3,Crux,North,123,x@example.com\nC4,Dyna,West,4000000000009012,x@example.com\n"
	orders = "order_id,customer_id,amount,cost\n" +
		"O1,C1,100,60\nO2,C1,20,11\nO3,C2,3000,700\nO4,C3,40000,800\nO5,C4,5,2\nO6,C2,7000,900\n"
)

// shop is a server with one source, which its admin has shared with everyone.
type shop struct {
	*apitest.Server
	t      *testing.T
	source string
}

func open(t *testing.T, o apitest.Options) *shop {
	t.Helper()
	s := &shop{Server: apitest.Start(t, o), t: t}
	s.source = s.upload(s.Admin, apitest.Files{"customers.csv": customers, "orders.csv": orders})
	return s
}

func (s *shop) upload(owner *apitest.Client, files apitest.Files) string {
	s.t.Helper()
	id := owner.Upload(files)
	owner.Do(http.MethodPut, "/sources/"+id+"/sharing", object{"everyone": true}).OK()
	return id
}

func (s *shop) imported(owner *apitest.Client, id string) {
	s.t.Helper()
	apitest.Eventually(s.t, "the import", func() bool { return owner.Get("/sources/"+id).Field("state") != "importing" })
}

// terms completes some, which by default name the role member.
func (s *shop) terms(given object) object {
	given["name"], given["source_id"] = "A policy", s.source
	if given["groups"] == nil && given["members"] == nil && given["roles"] == nil {
		given["roles"] = []string{"member"}
	}
	return given
}

func (s *shop) give(terms object) string {
	s.t.Helper()
	return s.Admin.Post("/policies", s.terms(terms)).OK().Field("id")
}

func (s *shop) attribute(of *apitest.Client, name string, values ...string) {
	s.t.Helper()
	s.Admin.Do(http.MethodPut, "/members/"+of.Caller.ID+"/attributes", object{"attributes": object{name: values}}).OK()
}

func only(regions ...string) []object {
	return []object{{"table": "customers", "column": "region", "values": regions}}
}

func column(table, name string) []object { return []object{{"table": table, "name": name}} }

// says returns the rows of an answer, or else its words.
func says(c *apitest.Client, request object) string {
	var a answer.Answer
	got := c.Post("/ask", request)
	if got.Into(&a); len(a.Tables) == 0 {
		return got.Text
	}
	return fmt.Sprint(a.Tables[0].Rows)
}

func total(c *apitest.Client) string { return says(c, object{"question": "total amount"}) }

func contains(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if rest, isUnwanted := strings.CutPrefix(want, "!"); strings.Contains(got, rest) == isUnwanted {
			t.Errorf("want %s in %s", want, got)
		}
	}
}
