package modelchoice

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"assay/internal/auth"
	"assay/internal/budget"
	"assay/internal/egress"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/llm/provider"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/store"
	"assay/internal/store/storetest"
	"assay/internal/workspace"
)

const key = "typed-key"

var (
	admin    = auth.Caller{Organization: "first", ID: "1", Role: auth.Admin}
	question = llm.Request{Messages: []llm.Message{{Role: llm.User, Text: "Hello"}}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(errors.Join(err, errors.Unwrap(err)))
	}
	return value
}

func newChoices(db *store.Store, allow ...string) *Choices {
	return &Choices{Store: db, Budgets: &budget.Budgets{Store: db, Now: time.Now},
		Secrets:  must(secret.New("", []string{strings.Repeat("0123456789abcdef", 4)})),
		Egress:   must(egress.New(allow)),
		Operator: Operator{Models: workspace.Models{Planner: llmtest.New()}}}
}

// listener is a model's server that keeps the headers of all requests.
type listener struct {
	url   string
	mu    sync.Mutex
	heard string
}

func listen(t *testing.T, script ...llmtest.Turn) *listener {
	l, model := &listener{}, llmtest.Handler(llmtest.Chat{}, llmtest.New(script...))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.mu.Lock()
		l.heard += fmt.Sprintln(r.URL, r.Header)
		l.mu.Unlock()
		model.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	l.url = server.URL + "/v1"
	return l
}

// take returns what was heard since the last time.
func (l *listener) take() (heard string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	heard, l.heard = l.heard, ""
	return heard
}

func (l *listener) form(key *string) ModelForm {
	return ModelForm{Choice{Provider: "compatible", Model: "small", URL: l.url}, key}
}

func TestAChoiceServesOnlyItsOrganization(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		ctx, server := t.Context(), listen(t, llmtest.Say("Hi"))
		c, otherProcess := newChoices(open(), "loopback"), newChoices(open(), "loopback")
		before := must(otherProcess.Models(ctx, "first"))
		shown := must(c.Choose(ctx, admin, server.form(new(key))))
		if row := must(c.load(ctx, "first")); !shown.HasKey || strings.Contains(fmt.Sprint(shown, row), key) {
			t.Errorf("shown %+v, stored %+v", shown, row)
		}
		after := must(otherProcess.Models(ctx, "first"))
		if must(after.Planner.Complete(ctx, question)).Text != "Hi" || !strings.Contains(server.take(), key) ||
			after.Revision == before.Revision {
			t.Errorf("the models went from %+v to %+v", before, after)
		}
		must(c.Choose(ctx, admin, ModelForm{Choice: Choice{HideValues: true}}))
		for organization, hides := range map[string]bool{"first": true, "second": false} {
			if got := must(otherProcess.Models(ctx, organization)); got.Planner.Name() != before.Planner.Name() ||
				got.HideValues != hides {
				t.Errorf("%s has %+v", organization, got)
			}
		}
	})
}

func TestAStoredKeyStaysWithItsAddress(t *testing.T) {
	t.Parallel()
	ready := llmtest.Call("report", `{"status":"ready"}`)
	ctx, c, first, second := t.Context(), newChoices(storetest.SQLite(t)(), "loopback"), listen(t, ready), listen(t, ready)
	must(c.Choose(ctx, admin, first.form(new(key))))
	must(c.Choose(ctx, admin, first.form(nil)))
	if findings := must(c.Test(ctx, admin, first.form(nil))); !findings[len(findings)-1].OK || !strings.Contains(first.take(), key) {
		t.Errorf("the test found %+v", findings)
	}
	must(c.Test(ctx, admin, second.form(nil)))
	if heard := second.take(); heard == "" || strings.Contains(heard, key) || must(c.Choose(ctx, admin, second.form(nil))).HasKey {
		t.Errorf("the key followed to another address: %s", heard)
	}
}

func TestTheOperatorsKeysNeverLeave(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "AZURE_OPENAI_API_KEY", "ANTHROPIC_API_KEY",
		"ANTHROPIC_AUTH_TOKEN", "GOOGLE_API_KEY", "OLLAMA_API_KEY", "ASSAY_MODEL_KEY"} {
		t.Setenv(name, "operators-secret")
	}
	c, server := newChoices(storetest.SQLite(t)(), "loopback"), listen(t)
	for _, offer := range provider.Offers() {
		for _, typed := range []string{"", key} {
			findings, err := c.Test(t.Context(), admin, ModelForm{Choice{Provider: offer.Name, Model: "small", URL: server.url}, &typed})
			heard, sends := server.take(), typed != "" || !offer.NeedsKey
			if strings.Contains(heard, "operators-secret") || (heard != "") != sends || (err == nil) != sends {
				t.Errorf("%s with the key %q sent %q (%v)", offer.Name, typed, heard, err)
			}
			if said := fmt.Sprint(findings, err); forOperators.MatchString(said) {
				t.Errorf("an admin is told of the environment: %s", said)
			}
		}
	}
}

func TestEveryCallPassesTheGuard(t *testing.T) {
	t.Parallel()
	for _, offer := range provider.Offers() {
		t.Run(offer.Name, func(t *testing.T) {
			t.Parallel()
			ctx, db, server := t.Context(), storetest.SQLite(t)(), listen(t)
			form, strict := ModelForm{Choice{Provider: offer.Name, Model: "small", URL: server.url}, new(key)}, newChoices(db)
			_, entering := strict.Choose(ctx, admin, form)
			_, trying := strict.Test(ctx, admin, form)
			must(newChoices(db, "loopback").Choose(ctx, admin, form)) // as if the operator had allowed it then
			_, calling := must(strict.Models(ctx, "first")).Planner.Complete(ctx, question)
			if heard := server.take(); entering == nil || trying == nil || calling == nil || heard != "" {
				t.Errorf("got %v, %v and %v, and the server heard %q", entering, trying, calling, heard)
			}
		})
	}
}

func TestTheOperatorHasTheLastWord(t *testing.T) {
	t.Parallel()
	ctx, db, form := t.Context(), storetest.SQLite(t)(), listen(t).form(new(key))
	must(newChoices(db, "loopback").Choose(ctx, admin, form))
	c := newChoices(db, "loopback")
	c.Operator = Operator{Models: workspace.Models{HideValues: true}, NoModels: true}
	if _, err := c.Choose(ctx, admin, form); problem.From(err).Kind != problem.Conflict {
		t.Errorf("choosing gave %v", err)
	}
	if got := must(c.Models(ctx, "first")); got.Planner != nil || !got.HideValues {
		t.Errorf("got %+v", got)
	}
}

func TestAnUnreadableKeyFailsOnlyTheCallsThatNeedIt(t *testing.T) {
	t.Parallel()
	ctx, c, server := t.Context(), newChoices(storetest.SQLite(t)(), "loopback"), listen(t)
	must(c.Choose(ctx, admin, server.form(new(key))))
	c.Secrets = must(secret.New(t.TempDir(), nil))
	if _, err := must(c.Models(ctx, "first")).Planner.Complete(ctx, question); !strings.Contains(fmt.Sprint(err),
		"secret cannot be read") {
		t.Errorf("got %v", err)
	}
	must(c.Choose(ctx, admin, server.form(new(key))))
}
