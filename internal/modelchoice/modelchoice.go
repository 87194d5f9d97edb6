// Package modelchoice keeps the language model that each organization's admins choose. The operator's model
// serves an organization that has chosen none.
package modelchoice

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/budget"
	"assay/internal/egress"
	"assay/internal/llm/provider"
	"assay/internal/planner/verified/router"
	"assay/internal/secret"
	"assay/internal/store"
	"assay/internal/workspace"
)

const (
	docsPage = "docs/members.md#the-model"
	purpose  = "model key"
)

// Sealed lists where the choices keep secrets.
var Sealed = []secret.Place{{Table: "model_choices", Column: "sealed_key", Purpose: purpose}}

// Choice is what an admin decides, less the key.
type Choice struct {
	Provider   string `json:"provider" maxLength:"40" doc:"Empty for the operator's model."`
	Model      string `json:"model,omitempty" maxLength:"200" doc:"Empty for the provider's default."`
	URL        string `json:"url,omitempty" maxLength:"500" doc:"Empty for the provider's own address."`
	HideValues bool   `json:"hide_values,omitempty" doc:"Keeps every value in the data from models."`
}

type stored struct {
	Choice
	sealedKey, revision string
}

// Operator is what the server was started with.
type Operator struct {
	Models workspace.Models
	// Settings made Models.Planner.
	Settings provider.Settings
	// NoModels forbids an organization to use its own.
	NoModels bool
}

// Choices is safe for concurrent use.
type Choices struct {
	Store    *store.Store
	Secrets  *secret.Keeper
	Egress   *egress.Guard
	Operator Operator
	Budgets  *budget.Budgets

	// connected holds each organization's workspace.Models, as of its last question.
	connected sync.Map
}

// Models returns an organization's clients, less those whose budget is spent. It reads the store, so a change in any
// process holds at once.
func (c *Choices) Models(ctx context.Context, organization string) (workspace.Models, error) {
	choice, err := c.load(ctx, organization)
	if err != nil {
		return workspace.Models{}, err
	}
	isOwn := choice.Provider != "" && !c.Operator.NoModels
	models := c.clients(organization, choice, isOwn)
	if models.Planner == nil && models.Router == nil {
		return models, nil
	}
	standing, err := c.Budgets.Standing(ctx, organization)
	if standing.Spent(false) != nil {
		models.Router, models.Revision = nil, models.Revision+" no router"
	}
	if spent := standing.Spent(isOwn); spent != nil && models.Planner != nil {
		models.Planner, models.Spent, models.Revision = nil, spent, models.Revision+spent.Error()
	}
	return models, err
}

func (c *Choices) clients(organization string, choice stored, isOwn bool) workspace.Models {
	last, _ := c.connected.Load(organization)
	if known, ok := last.(workspace.Models); ok && known.Revision == choice.revision {
		return known
	}
	models := c.Operator.Models
	models.Revision, models.HideValues = choice.revision, models.HideValues || choice.HideValues
	if isOwn {
		models.Planner = c.connect(organization, choice)
	}
	if models.Planner != nil {
		models.Planner = c.Budgets.Meter(organization, budget.Writing, isOwn).Model(models.Planner)
	}
	if models.Router != nil {
		models.Router = router.Metered(models.Router, models.RouterName, c.Budgets.Meter(organization, budget.Routing, false))
	}
	models.Embeddings = c.Budgets.Meter(organization, budget.Embedding, false)
	c.connected.Store(organization, models)
	return models
}

func (c *Choices) load(ctx context.Context, organization string) (s stored, err error) {
	err = c.Store.Read(ctx, func(db *sql.DB) error {
		err := db.QueryRowContext(ctx, `SELECT provider, model, url, hide_values, sealed_key, revision FROM model_choices
			WHERE organization = $1`, organization).Scan(&s.Provider, &s.Model, &s.URL, &s.HideValues, &s.sealedKey, &s.revision)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	return s, err
}

func (c *Choices) save(ctx context.Context, caller auth.Caller, s stored) error {
	return c.Store.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO model_choices (organization, provider, model, url, hide_values, sealed_key,
			revision)
			VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (organization) DO UPDATE
			SET provider = $2, model = $3, url = $4, hide_values = $5, sealed_key = $6, revision = $7`,
			caller.Organization, s.Provider, s.Model, s.URL, s.HideValues, s.sealedKey, s.revision); err != nil {
			return err
		}
		chosen := auditlog.Event{Action: auditlog.ModelChosen, Subject: strings.TrimSuffix(s.Provider+"/"+s.Model, "/"),
			Details: auditlog.Details{"hide_values": strconv.FormatBool(s.HideValues)}}
		// The rest of an address may hold a key.
		if address, err := url.Parse(s.URL); err == nil {
			chosen.Details["host"] = address.Host
		}
		return auditlog.Record(ctx, tx, c.Budgets.Now(), caller.Actor(), chosen)
	})
}
