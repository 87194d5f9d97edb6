package analysis_test

import (
	"net/http"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/registry"
)

func TestQuotesGoWithTheirText(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		const terms = "# Agreement\n\n## Late fee\n\nThe late fee is 2% a month.\n\n## Notice\n\nTermination needs quaint notice.\n"
		d := open(t, o)
		put := func(text string) {
			d.Member.Post("/sources/"+d.source+"/files", apitest.Files{"agreement.md": text}).OK()
			apitest.Eventually(t, "the import", func() bool {
				return d.Member.Get("/sources/"+d.source).Field("state") == string(registry.Ready)
			})
		}
		put(terms)
		d.ask("total sales")
		d.ask("What is the late fee?")
		d.create()
		thread := "/threads/" + d.ask("What notice does termination need?").ThreadID
		d.create()

		put(terms + "\n## Pets\n\nDogs are welcome.\n")
		holds(t, d.Member.Get(thread).OK().Text, "quaint", "2% a month")
		holds(t, d.Member.Get(d.path+"/reports/2").OK().Text, "quaint")

		put(strings.ReplaceAll(terms, "quaint", "brisk"))
		holds(t, d.Member.Get(thread).OK().Text, "!quaint", "2% a month", `"locked":true`)
		holds(t, d.Member.Get(d.path+"/reports/1").OK().Text, "2% a month")
		d.Member.Get(d.path + "/reports/2").Want(http.StatusForbidden)
		holds(t, d.Member.Get(d.path+"/reports").OK().Text, `"locked":true`)
		holds(t, d.Member.Post(d.path+"/reports/0/refresh", nil).OK().Text, "!quaint", "2% a month")
	})
}
