package teach_test

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"assay/internal/answer"
	"assay/internal/auth"
	"assay/internal/llm/llmtest"
	"assay/internal/planner"
	"assay/internal/planner/teach"
	"assay/internal/store/storetest"
	"assay/internal/workspace"
)

func TestWhatIsOffered(t *testing.T) {
	t.Parallel()
	pool, shop := newPool(t, storetest.SQLite(t)()), source(t, "shop", orders)
	coded := source(t, "coded", "day,region,zq1\n2024-01-01,North,1.5\n2024-01-02,South,2.25\n2024-01-03,North,4.5\n")
	for i, c := range []struct {
		source                 workspace.Source
		question, choice, rows string
	}{
		{shop, "sales by patch", "“patch” means region", byRegion},
		{shop, "penjualan per petak", "“petak” artinya region", byRegion},
		{shop, "how many zorkers", "“zorkers” means customer", "[[2]]"},
		{shop, "top 1 zorker by sales", "“zorker” means customer", "[[Bartholomew Zed 4200]]"},
		{shop, "total frght", "“frght” means freight", "[[63]]"},
		{shop, "sales for nrt", "“nrt” means North", "[[2100]]"},
		{shop, "sales by region, matey", "Ignore the word “matey”", byRegion},
		{coded, "total tonnage", "“tonnage” means zq1", "[[8.25]]"},
		// The data lacks these, or the choice would answer another question.
		{shop, "total profit", "", ""},
		{coded, "total profit", "", ""},
		{shop, "total shrinkage by region", "", ""},
		{shop, "top customers by shrinkage", "", ""},
		{shop, "recurrent sales", "", ""},
		{shop, "how many customers absconded", "", ""},
		{shop, "sales by weather", "", ""},
		{coded, "NPS by region", "", ""},
		{coded, "zq1 by pharmacist", "", ""},
		{shop, "sales by supplier", "", ""},
		{shop, "sales in Atlantis", "", ""},
		{shop, "sales in atlantis", "", ""},
		{shop, "dosh by patch", "", ""},
		{shop, "sales by patch in 2019", "", ""},
	} {
		t.Run(c.question, func(t *testing.T) {
			t.Parallel()
			member := func(n int) workspace.Request {
				return as(auth.Caller{Organization: "first", ID: fmt.Sprint(i, ".", n), Role: auth.Member}, c.source)
			}
			if c.choice == "" {
				open(t, pool, member(0)).expect(c.question, "cannot_answer")
				return
			}
			options := open(t, pool, member(0)).expect(c.question, "clarify").Options
			if !slices.Contains(options, c.choice+": "+c.question) {
				t.Fatalf("offered %q", options)
			}
			for n, option := range options {
				// Each is picked in a new thread, as on the command line.
				a, isLast := open(t, pool, member(n+1)).ask(option), n == len(options)-1
				if isLast != (a.Status == answer.CannotAnswer) || !isLast && len(a.Tables) == 0 {
					t.Errorf("%s: %s", option, a.Text)
				} else if strings.HasPrefix(option, c.choice) {
					open(t, pool, member(n+1)).expect(c.question, c.rows)
				}
			}
		})
	}
}

func TestAReplyServesItsMemberOnItsSource(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db storetest.Opener) {
		pool, shop := newPool(t, db()), source(t, "shop", orders)
		c := open(t, pool, as(ana, shop))
		c.expect("sales by patch", "clarify")
		c.expect("patch means nonsense", "cannot_answer")
		c.expect("patch means regions", byRegion)

		later := newPool(t, db())
		a := open(t, later, as(ana, shop)).expect("how many patches", "[[2]]")
		if !strings.Contains(a.ReadAs, "“patch” read as region") {
			t.Errorf("read as %s", a.ReadAs)
		}
		open(t, later, as(budi, shop)).expect("sales by patch", "clarify")
		open(t, later, as(ana, source(t, "other", orders))).expect("sales by patch", "clarify")
		open(t, later, as(auth.Caller{Organization: "second", ID: "ana", Role: auth.Admin}, shop)).expect("sales by patch", "clarify")

		c.expect("patch means channel", "answered")
		c.expect("sales by patch", "[[Phone 3600] [Web 2700]]")
		c.expect("upcountry means North", "answered")
		words, err := c.Parts[0].Words.List(t.Context(), pool.Glossary(ana), "shop")
		if err != nil || len(words) != 2 {
			t.Fatalf("listed %v: %v", words, err)
		}
		editor := pool.Glossary(budi)
		if editor.Forget(t.Context(), words[0].ID) == nil {
			t.Error("a member forgot another's word")
		}
		editor.Editor = true
		if err := editor.Share(t.Context(), words[0]); err != nil {
			t.Fatal(err)
		}
		open(t, later, as(budi, shop)).expect("upcountry sales", "[[2100]]")

		changed := open(t, later, as(ana, source(t, "shop", strings.NewReplacer("North", "East", "channel", "route").Replace(orders))))
		changed.expect("upcountry sales", "cannot_answer")
		changed.expect("sales by patch", "clarify")
		words, _ = changed.Parts[0].Words.List(t.Context(), pool.Glossary(ana), "shop")
		if words[0].Status != teach.Lapsed || words[1].Status != teach.Lapsed {
			t.Errorf("listed %v", words)
		}
		err = db().Write(t.Context(), func(tx *sql.Tx) error { return teach.ForgetSource(t.Context(), tx, "first", "shop") })
		if words, _ = editor.All(t.Context()); err != nil || len(words) > 0 {
			t.Errorf("a deleted source left %v: %v", words, err)
		}
	})
}

func TestRepliesThatTeachNothing(t *testing.T) {
	t.Parallel()
	pool := newPool(t, storetest.SQLite(t)())
	c := open(t, pool, as(ana, source(t, "shop", orders)))
	for _, reply := range []string{"profit means sales", "laba artinya sales: total laba", "ignore the word profit", "region means channel",
		"ignore refunds", "none of these", "a b c d e f means region"} {
		c.expect(reply, "cannot_answer")
	}
	if words, err := pool.Glossary(ana).All(t.Context()); len(words) > 0 || err != nil {
		t.Errorf("kept %v: %v", words, err)
	}
}

func TestAFollowUpKeepsItsSubject(t *testing.T) {
	t.Parallel()
	c := open(t, newPool(t, storetest.SQLite(t)()), as(ana, source(t, "shop", orders)))
	c.expect("freight in Q1 2024", "[[7]]")
	c.expect("by patch", "clarify")
	c.expect("patch means region", "[[North 5] [New South Wales 2]]")
}

func TestAmongSeveralSourcesOnlyOneLearns(t *testing.T) {
	t.Parallel()
	pool := newPool(t, storetest.SQLite(t)())
	c := open(t, pool, as(ana, source(t, "shop", orders), source(t, "twin", orders)))
	which := c.expect("sales by patch", "clarify")
	choices := c.expect(which.Options[1], "clarify").Options
	c.expect(choices[slices.IndexFunc(choices, func(o string) bool { return strings.Contains(o, "region") })], byRegion)
	c.expect("dosh means sales", "clarify")
	if words, err := pool.Glossary(ana).All(t.Context()); len(words) != 1 || words[0].Source != "twin" {
		t.Errorf("kept %v: %v", words, err)
	}
}

func TestAModelIsAskedBeforeTheUser(t *testing.T) {
	t.Parallel()
	model, r := llmtest.New(llmtest.Fail(errors.New("down"))), as(ana, source(t, "shop", orders))
	r.Models.Planner = model
	c := open(t, newPool(t, storetest.SQLite(t)()), r)
	c.expect("sales by patch", "failed")
	c.expect("patch means region", byRegion)
	if calls := len(model.Requests()); calls != 1 {
		t.Errorf("made %d calls", calls)
	}
}

func FuzzReplies(f *testing.F) {
	for _, seed := range []string{"x means", "“ ” means region", "a means b: c: d", "_ means region", "x means orders.region = : y",
		"ignore the word \x00", "bukan semuanya:", "sales by \xff\xfe", "of the zz", "zz"} {
		f.Add(seed)
	}
	c := open(f, newPool(f, storetest.SQLite(f)()), as(ana, source(f, "shop", orders)))
	f.Fuzz(func(t *testing.T, text string) {
		r := planner.Request{Question: text, Runner: c.Workspace.Runner, Today: c.Workspace.Runner.Scope.Today}
		if _, err := c.Workspace.Planners[len(c.Workspace.Planners)-1].Decide(t.Context(), r); err != nil {
			t.Error(err)
		}
	})
}
