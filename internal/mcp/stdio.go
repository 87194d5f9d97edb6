package mcp

import (
	"cmp"
	"context"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"assay/internal/answer"
	"assay/internal/app"
	"assay/internal/conversation"
	"assay/internal/orderdesk/check"
	"assay/internal/orderdesk/po"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/thread"
)

const keptThreads = 100

// Serve answers on standard input and output until the input ends. Review holds the settings of the order checks.
func Serve(ctx context.Context, a *app.App, review check.Review) error {
	threads, err := lru.New[string, *thread.Thread](keptThreads)
	if err != nil {
		return err
	}
	return newServer(&local{app: a, review: review, threads: threads}).Run(ctx, &sdk.StdioTransport{})
}

// local is the command line's sources, which are one source with no id.
type local struct {
	// mu is held for each call, since an app serves one at a time.
	mu      sync.Mutex
	app     *app.App
	review  check.Review
	threads *lru.Cache[string, *thread.Thread]
}

func (l *local) ask(ctx context.Context, r conversation.Request) (answer.Answer, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	t, known := l.threads.Get(r.ThreadID)
	switch err := cmp.Or(r.Check(), noSuch(r.Sources...)); {
	case err != nil:
		return answer.Answer{}, err
	case r.SQL != "":
		return l.app.Run(ctx, plan.OfSQL(r.SQL)), nil
	case r.Query != nil:
		q, err := query.Parse(r.Query)
		if err != nil {
			return answer.Answer{}, err
		}
		return l.app.Run(ctx, plan.OfQuery(q)), nil
	case r.ThreadID == "":
		t = thread.New()
		l.threads.Add(t.ID, t)
	case !known:
		return answer.Answer{}, problem.Missing("thread")
	}
	return l.app.Ask(ctx, t, r.Question), nil
}

func noSuch(sources ...string) error {
	if cmp.Or(sources...) != "" {
		return problem.Missing("source")
	}
	return nil
}

func (l *local) catalogs(ctx context.Context, source string) ([]sourceCatalog, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	text, err := l.app.Catalog(ctx)
	return []sourceCatalog{{Catalog: string(text)}}, cmp.Or(noSuch(source), err)
}

func (l *local) checkOrder(ctx context.Context, source, name string, order po.Order) (answer.Answer, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.review.Order = order
	return l.app.CheckOrder(ctx, name, l.review), noSuch(source)
}

func (l *local) shown(err error) *problem.Error {
	if known := problem.From(err); known.TraceID != "" {
		return known
	}
	return l.app.Fail(err).Error
}
