// Package verifiedtest gives tests the shop of package plantest as verified questions need it.
package verifiedtest

import (
	"strings"
	"testing"
	"time"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/plan/plantest"
	"assay/internal/planner/verified"
	"assay/internal/query"
	"assay/internal/store"
	"assay/internal/values"
)

// Today is the shop's: 12 March 2025.
var Today = query.DateOf(time.Date(2025, 3, 12, 0, 0, 0, 0, time.UTC))

// Data returns the shop with its values indexed, where the names of customers are personal data.
func Data(t testing.TB) verified.Data {
	t.Helper()
	scope := plantest.Scope(t)
	scope.Catalog.Table("customers").Column("name").Personal = true
	var all []values.Match
	for field, list := range map[string]string{
		"customers.name":    "Acme,Bolt,Cedar,Jane O'Hara,The Corner Shop",
		"customers.country": "Germany,France,Spain,United Kingdom",
		"customers.segment": "Corporate,Consumer,Public,A+,A-",
		"products.name":     "Kite,Lamp,Robot 3000",
		"products.category": "Toys,Home",
		"products.country":  "Japan,Italy",
	} {
		table, column, _ := strings.Cut(field, ".")
		for value := range strings.SplitSeq(list, ",") {
			all = append(all, values.Match{Table: table, Column: column, Value: value, Rows: 1})
		}
	}
	return verified.Data{Source: "shop", Catalog: scope.Catalog, Access: scope.Access, Values: values.Of(all)}
}

// Library returns the shop's library as a user sees it. The user "admin" is one.
func Library(s *store.Store, user string) verified.Library {
	return verified.Library{Store: s, Organization: "test", User: user, Admin: user == "admin", Now: func() time.Time { return Today.Time }}
}

// Plan reads a statement that starts with SELECT, or a typed query in YAML.
func Plan(t testing.TB, text string) plan.Plan {
	t.Helper()
	if strings.HasPrefix(text, "SELECT") {
		return plan.OfSQL(text)
	}
	return plan.OfQuery(plantest.Query(t, strings.ReplaceAll(text, "\t", " ")))
}

// Answer returns a whole answer that a plan gave, which is written as for Plan.
func Answer(t testing.TB, planText string) answer.Answer {
	t.Helper()
	return answer.Answer{Status: answer.Answered, Language: locale.English, Plan: Plan(t, planText), Access: plantest.Scope(t).Access}
}

// Confirm stores a question with its Answer.
func Confirm(t testing.TB, p *verified.Planner, question, planText string) verified.Question {
	t.Helper()
	q, err := p.Confirm(t.Context(), question, Answer(t, planText), Today)
	if err != nil {
		t.Fatal(err)
	}
	return q
}
