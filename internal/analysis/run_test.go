package analysis_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/conversation"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
)

func (d *desk) questions() (asked []string) {
	var t conversation.Transcript
	d.Member.Get("/threads/" + d.Member.Get(d.path).Field("thread_id")).OK().Into(&t)
	for _, turn := range t.Turns {
		asked = append(asked, turn.Question)
	}
	return asked
}

func TestARunGoesBeyondItsQuestions(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		d := open(t, o, "Sales in November 2024", "By region", "Which regions drag profit down, honestly?")
		doc := d.run()
		holds(t, section(doc, "Sales in November 2024"), "361")
		holds(t, section(doc, "By region"), "!November")
		holds(t, section(doc, "Which regions drag profit down, honestly?"), "nearest evidence", `["West","-120"]`)
		holds(t, section(doc, "next"), "Review prices and costs for West")
		holds(t, section(doc, "left_out"), "nothing stood out", "trend or a season in profit")
		holds(t, section(doc, "data"), "36 rows")

		again := d.run()
		same(t, "version", again.Version, 2)
		same(t, "tables after a second run", len(again.Tables), len(doc.Tables))

		moved := d.refresh(body{"period": body{"relative": body{"grain": "month", "offset": -1}}})
		same(t, "plans that failed for last month", len(moved.Failed), 0)
		holds(t, section(moved, "Sales in November 2024"), "362")
	})
}

func TestARunOverTwoSourcesCanBeRefreshed(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{}, "total pallets", "total profit")
	stock := d.upload("stock.csv", "depot,region,pallets\nA,North,3\nB,West,4\n")
	d.Member.Do(http.MethodPatch, d.path, body{"version": 1, "sources": []string{d.source, stock}}).OK()
	holds(t, section(d.run(), "findings"), "only West")
	holds(t, section(d.refresh(nil), "changes"), "No figure changed")
}

func TestARunSurvivesARestartWithoutDoubling(t *testing.T) {
	t.Parallel()
	reached := make(chan struct{})
	hang := func(ctx context.Context, r llm.Request) (llm.Reply, error) {
		close(reached)
		return llmtest.Hang()(ctx, r)
	}
	d := open(t, apitest.Options{Model: llmtest.New(hang)}, "total sales")
	run := d.Member.Post(d.path+"/run", nil).Field("id")
	<-reached
	same(t, "a second start", d.Member.Post(d.path+"/run", nil).Field("id"), run)
	before := d.questions()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_ = d.Jobs.Stop(stopped) // It cancels the job, and does not wait for it.
	d.Stop()

	o := apitest.Options{Empty: true}
	o.Settings.Home = d.Home
	member := d.Member.Caller
	d.Server = apitest.Start(t, o)
	d.Member = d.SignIn(member)
	same(t, "the run", d.finish().ID, run)
	same(t, "questions", strings.Join(d.questions(), "|"), strings.Join(before, "|"))
	same(t, "versions", d.Member.Get(d.path).Field("latest_report"), "1")
}

func TestAModelFollowsUpAndWordsTheSummary(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		turn llmtest.Turn
		want []string
	}{
		"checked": {llmtest.Say("{t0.r0.email} leads with {t0.r0.sales} in sales."),
			[]string{"bob@example.com leads with 2,400 in sales.", "!Also found"}},
		"invented": {llmtest.Say("Sales came to 9,999."), []string{"!9,999", "Also found"}},
		"backwards": {llmtest.Say("{t0.r0.email} has the lowest sales, {t0.r0.sales}."), []string{"!has the lowest sales",
			"Also found"}},
		"failed": {llmtest.Fail(llmtest.Status{Code: http.StatusBadRequest, Message: "no"}), []string{"Also found"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			model := llmtest.New(llmtest.Say("Here you go:\n1. Sales by quarter?\n2. Sales by email?\n- Sales of [[v99]]?"), c.turn)
			doc := open(t, apitest.Options{Model: model}, "Sales by email?").run()
			holds(t, section(doc, "summary"), c.want...)
			holds(t, section(doc, "findings"), "Sales by quarter")
			same(t, "calls", len(model.Requests()), 2)
			holds(t, model.Sent(), "!@example.com", "2400")
		})
	}
}
