package conversation_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/conversation"
	"assay/internal/conversation/complete"
	"assay/internal/conversation/parts"
	"assay/internal/insight"
	"assay/internal/llm/llmtest"
	"assay/internal/query"
	"assay/internal/store"
)

func (d *desk) page(id, view string) (p conversation.TablePage) {
	d.Member.Get("/answers/" + id + "/tables/0?" + view).OK().Into(&p)
	return p
}

func TestACutTableIsKeptWholeAsItWas(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		o.Settings.MaxRows = 3
		d := open(t, o)
		a := d.post(body{"sql": "SELECT '=' || product AS product, amount * 100.5 AS amount FROM sales ORDER BY order_date"})
		sample := d.post(body{"sql": "SELECT random() FROM range(50)"})
		same(t, "the first kept row", d.page(sample.ID, "").Rows[0].Cells[0], sample.Tables[0].Rows[0][0])
		d.replace("region,amount\nNorth,1\nSouth,2\n", "3")

		same(t, "rows in the answer", len(a.Tables[0].Rows), 3)
		sorted := d.page(a.ID, "sort=1&desc=true&limit=2")
		same(t, "sorted", fmt.Sprint(sorted.Rows, sorted.Summary),
			"[{6 [=Lamp 10050] [=Lamp 10,050.00]} {5 [=Chair 6030] [=Chair 6,030.00]}]Rows 1–2 of 7")
		found := d.page(a.ID, "sort=1&desc=true&limit=2&row=1")
		same(t, "a figure's page", fmt.Sprint(found.Offset, found.Rows[1].Row), "4 1")
		same(t, "past the end", len(d.page(a.ID, "offset=99").Rows), 0)
		d.Member.Get("/answers/" + a.ID + "/tables/0?sort=2").Want(http.StatusBadRequest)
		d.Member.Get("/answers/" + a.ID + "/tables/9").Want(http.StatusNotFound)

		same(t, "CSV", d.Member.Get("/answers/"+a.ID+"/download").OK().Text,
			"product,amount\n'=Chair,1005\n'=Desk,2010\n'=Desk,3015\n'=Lamp,4020\n'=Chair,5025\n'=Chair,6030\n'=Lamp,10050\n")
		book, err := excelize.OpenReader(strings.NewReader(d.Member.Get("/answers/" + a.ID + "/download?format=xlsx").OK().Text))
		if err != nil {
			t.Fatal(err)
		}
		rows, _ := book.GetRows(book.GetSheetName(0))
		same(t, "workbook", fmt.Sprint(len(rows), rows[len(rows)-1]), "8 [=Lamp 10050]")
		whole, err := d.Conversations.Whole(t.Context(), d.Member.Caller, a.ID)
		same(t, "whole", fmt.Sprint(len(whole.Tables[0].Rows), err), "7 <nil>")

		huge := d.post(body{"sql": fmt.Sprintf("SELECT * FROM range(%d)", conversation.MaxKeptCells+1)})
		d.Member.Get("/answers/" + huge.ID + "/download").Want(http.StatusRequestEntityTooLarge).Problem()
		d.Member.Do(http.MethodPatch, "/me", body{"language": "id"}).OK()
		if note := d.page(huge.ID, "").Note; !strings.Contains(note, "Hanya 3 baris pertama dari 10.000.001") {
			t.Errorf("the note is %q", note)
		}
	})
}

func TestEachPartCanBeChangedOrRemoved(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	const top = "top 2 regions by amount for chair in 2024"
	for _, c := range []struct{ question, part, to, want string }{
		{top, "amount", "units", "West 6, South 5"},
		{top, "by region", "by month", "2024-12-01 110"},
		{top, "by region", "", "110"},
		{top, "product is Chair", "product is Desk", "North 30, South 20"},
		{top, "product is Chair", "product is not Chair", "West 40, North 30"},
		{top, "product is Chair", "", "West 100, South 70"},
		{top, "in 2024", "order date in 2023", "North 10"},
		{"top 2 regions by amount", "top 2", "bottom 2", "South 70, West 100"},
		{"top 2 regions by amount", "top 2", "", "North 140, West 100, South 70"},
		{"amount by month", "by month", "by year", "2023-01-01 10, 2024-01-01 200, 2025-01-01 100"},
		{"amount by year", "by year", "by region", "North 140, West 100, South 70"},
		{"sales and units by region", "sales", "", "North 11, West 10, South 7"},
		{"amount in 2024 vs 2023", "compared", "", "200"},
		{"regions with amount over 90", "over 90", "", "North 140, West 100, South 70"},
	} {
		a, change := d.ask(c.question, ""), ""
		offered := items[parts.Part](d.Member.Get("/answers/" + a.ID + "/parts"))
		for _, part := range offered {
			if change != "" || !strings.Contains(part.Text, c.part) || c.part == "over 90" && part.Kind != "threshold" {
				continue
			}
			for _, other := range append(part.Alternatives, parts.Change{ID: part.Remove}) {
				if other.Text == c.to {
					change = other.ID
				}
			}
		}
		if change == "" {
			t.Errorf("%q offers no change from %q to %q: %s", c.question, c.part, c.to, a.Text)
			continue
		}
		edited := d.post(body{"edit": body{"answer_id": a.ID, "change": change}})
		if got := rowsOf(edited); edited.ThreadID != a.ThreadID || edited.Status != answer.Answered || got != c.want {
			t.Errorf("%q with %q as %q gave %s, want %s", c.question, c.part, c.to, got, c.want)
		}
	}
}

func TestAnEditedAnswerTakesFollowUpsAndKeepsNoOldName(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	a := d.ask("share of amount by region", "")
	for _, other := range items[parts.Part](d.Member.Get("/answers/" + a.ID + "/parts"))[0].Alternatives {
		if strings.Contains(other.Text, "units") {
			a = d.post(body{"edit": body{"answer_id": a.ID, "change": other.ID}})
		}
	}
	if names := fmt.Sprint(a.Tables[0].Columns); strings.Contains(names, "amount") || !strings.Contains(names, "units") {
		t.Errorf("the columns are %s", names)
	}
	same(t, "follow-up", rowsOf(d.ask("only 2023", a.ThreadID)), "North 1 1")
	d.Member.Post("/ask", body{"edit": body{"answer_id": a.ID, "change": "none"}}).Want(http.StatusConflict)
	same(t, "parts of SQL", len(items[parts.Part](d.Member.Get("/answers/"+d.post(body{"sql": "SELECT 1"}).ID+"/parts"))), 0)
}

func TestStartersCommandsAndSuggestions(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	same(t, "starters with no data", len(items[string](d.Viewer.Get("/starters"))), 0)
	for typed, want := range map[string]string{
		"amount by reg": "amount by region", "units in nor": "units in North", "un": "units", "units ": "", "zzz": "", "": "",
	} {
		got := append(items[complete.Suggestion](d.Member.Get("/suggestions?q="+url.QueryEscape(typed))), complete.Suggestion{})
		same(t, typed, got[0].Text, want)
	}
	for _, language := range []string{"id", "en"} {
		d.Member.Do(http.MethodPatch, "/me", body{"language": language}).OK()
		questions := items[string](d.Member.Get("/starters"))
		if len(questions) < 3 {
			t.Errorf("the starters are %q", questions)
		}
		for _, c := range items[conversation.Command](d.Member.Get("/commands")) {
			if c.Action == "ask" {
				questions = append(questions, c.Text)
			}
		}
		for _, question := range questions {
			same(t, question, d.ask(question, "").Status, answer.Answered)
		}
		d.upload("pets.csv", "species,legs\ncat,4\nhen,2\nant,6\ncat,4\n")
	}
	if menu := d.Viewer.Get("/commands").Text; strings.Contains(menu, "/confirm") {
		t.Errorf("a viewer is offered %s", menu)
	}
}

func TestConfirmingComplainingAndRetrying(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		model := llmtest.New(plansTotal, llmtest.Call("plan", `{"intent":"out_of_scope","question":"x","language":"en"}`))
		o.Model = model
		d := open(t, o)
		a := d.ask("total units", "")
		d.Member.Do(http.MethodPut, "/answers/"+a.ID+"/complaint", body{"what_was_wrong": "I meant money"}).OK()
		again := d.post(body{"retry": body{"answer_id": a.ID}})
		same(t, "the retry", rowsOf(again)+again.Trace.Planner, "310model")
		if !strings.Contains(model.Sent(), "was wrong: I meant money") {
			t.Error("the model was not told what was wrong")
		}
		d.ask("will it rain", "")

		reviews := func(query string) (all string) {
			for _, r := range items[conversation.Review](d.Admin.Get("/reviews" + query)) {
				all += r.Kind + ": " + r.Question + "; "
			}
			return all
		}
		same(t, "reviews of a private source", reviews(""), "")
		d.Admin.Do(http.MethodPatch, "/reviews/"+a.ID, body{"handled": true}).Want(http.StatusNotFound)
		d.shareSource(true)
		same(t, "reviews", reviews(""), "declined: will it rain; wrong: total units; ")
		same(t, "second page", reviews("?after="+d.Admin.Get("/reviews?limit=1").Field("next")), "wrong: total units; ")
		d.Admin.Do(http.MethodPatch, "/reviews/"+a.ID, body{"handled": true}).OK()
		same(t, "handled", reviews("?handled=true"), "wrong: total units; ")
		d.Admin.Get("/answers/" + a.ID).Want(http.StatusNotFound)

		same(t, "wording", d.Member.Post("/answers/"+again.ID+"/confirmation", nil).OK().Field("question"), "The meaning of it")
		served := d.ask("the meaning of it", "")
		same(t, "served", rowsOf(served)+served.Trace.Planner, "310verified")
		followUp := d.ask("only 2024", d.ask("top 2 regions by units", "").ThreadID)
		same(t, "a follow-up's wording", d.Member.Post("/answers/"+followUp.ID+"/confirmation", body{}).OK().Field("question"),
			followUp.ReadAs)
		same(t, "marked", d.turns(d.Member, followUp.ThreadID)[1].Confirmed, true)
	})
}

func TestARerunMovesWithTodayAndARetryNeedsAModel(t *testing.T) {
	t.Parallel()
	d := open(t, apitest.Options{})
	a := d.ask("amount last month", "")
	same(t, "no model", d.Member.Post("/ask", body{"retry": body{"answer_id": a.ID}}).Want(http.StatusConflict).Problem().Problem,
		"There is no model to try it again.")
	var later apitest.Options
	later.Settings.Today = query.DateOf(time.Date(2025, time.February, 3, 0, 0, 0, 0, time.UTC))
	d = d.restart(later)
	same(t, "then and now", rowsOf(a)+" "+rowsOf(d.post(body{"rerun": body{"answer_id": a.ID}})), "110 100")
	same(t, "turns", len(d.turns(d.Member, a.ThreadID)), 2)
}

func TestTheBoard(t *testing.T) {
	apitest.OnEach(t, func(t *testing.T, o apitest.Options) {
		model := llmtest.New(plansTotal)
		o.Model = model
		d := open(t, o)
		d.shareSource(true)
		regions, total, units := d.ask("amount by region", ""), d.ask(hard, ""), d.ask("total units", "")
		save := func(as *apitest.Client, choice body) string {
			return as.Post("/insights", choice).Want(http.StatusCreated).Field("id")
		}
		board := func(r *apitest.Response) (all string) {
			for _, i := range items[insight.Insight](r) {
				all += fmt.Sprint(i.Title, d.page(i.AnswerID, "").Rows[0].Cells, i.Chart != nil, i.Error != nil, "; ")
			}
			return all
		}
		save(d.Member, body{"answer_id": regions.ID, "chart": 0, "title": "Regions"})
		id := save(d.Member, body{"answer_id": total.ID})
		same(t, "saved twice", save(d.Member, body{"answer_id": total.ID}), id)
		save(d.Member, body{"answer_id": units.ID, "title": "Units"})
		d.Member.Post("/insights", body{"answer_id": total.ID, "table": 5}).Want(http.StatusNotFound)
		d.Admin.Post("/insights", body{"answer_id": total.ID}).Want(http.StatusNotFound)
		d.Member.Do(http.MethodPatch, "/insights/"+id, body{"title": "Total"}).OK()
		d.Admin.Do(http.MethodDelete, "/insights/"+id, nil).Want(http.StatusNotFound)
		d.Member.Do(http.MethodPut, "/insights/order", body{"ids": []string{id}}).OK()
		same(t, "board", board(d.Member.Get("/insights")),
			"Total[310] false false; Regions[North 140] true false; Units[28] false false; ")

		d.replace("region,amount\nNorth,1\nSouth,2\nWest,4\n", "7")
		for range 2 {
			same(t, "refreshed", board(d.Member.Post("/insights/refresh", nil)),
				"Total[7] false false; Regions[West 4] true false; Units[28] false true; ")
		}
		same(t, "calls", len(model.Requests()), 1)
		same(t, "the thread", rowsOf(*d.turns(d.Member, total.ThreadID)[0].Answer), "310")

		d.Member.Do(http.MethodPut, "/threads/"+total.ThreadID+"/sharing", body{"organization": true}).OK()
		save(d.Viewer, body{"answer_id": total.ID})
		d.Viewer.Get("/answers/" + d.Member.Get("/insights").Field("items.0.answer_id")).Want(http.StatusNotFound)
		same(t, "a reader's board", len(items[body](d.Viewer.Get("/insights"))), 1)
		d.shareSource(false)
		same(t, "without the source", len(items[body](d.Viewer.Get("/insights"))), 0)
		d.Member.Do(http.MethodDelete, "/threads/"+total.ThreadID, nil).OK()
		same(t, "without the thread", len(items[body](d.Member.Get("/insights"))), 2)
	})
}

func TestADownloadOfRowsThatWereCutShortFails(t *testing.T) {
	t.Parallel()
	var o apitest.Options
	o.Settings.MaxRows = 3
	d := open(t, o)
	id := d.post(body{"sql": "SELECT * FROM range(9)"}).ID
	shared := store.InHome(d.Home)
	defer shared.Close()
	for cuts := 0; ; cuts++ {
		isCut, err := shared.Change(t.Context(), "UPDATE answer_rows SET content = substr(content, 1, length(content) - 1) WHERE length(content) > 1")
		if err != nil || !isCut {
			same(t, "the cuts", fmt.Sprint(cuts > 0, err), "true <nil>")
			return
		}
		for _, format := range []string{"csv", "xlsx"} {
			d.Member.Get("/answers/" + id + "/download?format=" + format).Want(http.StatusInternalServerError)
		}
	}
}
