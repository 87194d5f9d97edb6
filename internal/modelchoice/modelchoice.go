// Package modelchoice keeps the language model that each organization's admins choose. The operator's model
// serves an organization that has chosen none.
package modelchoice

import (
	"context"
	"database/sql"
	"errors"
	"sync"

	"assay/internal/egress"
	"assay/internal/llm/provider"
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

	// connected holds each organization's workspace.Models, as of its last question.
	connected sync.Map
}

// Models returns an organization's clients. It reads one row, so a change in any process holds at once.
func (c *Choices) Models(ctx context.Context, organization string) (workspace.Models, error) {
	choice, err := c.load(ctx, organization)
	if err != nil {
		return workspace.Models{}, err
	}
	last, _ := c.connected.Load(organization)
	if known, ok := last.(workspace.Models); ok && known.Revision == choice.revision {
		return known, nil
	}
	models := c.Operator.Models
	models.Revision, models.HideValues = choice.revision, models.HideValues || choice.HideValues
	if choice.Provider != "" && !c.Operator.NoModels {
		models.Planner = c.connect(organization, choice)
	}
	c.connected.Store(organization, models)
	return models, nil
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

func (c *Choices) save(ctx context.Context, organization string, s stored) error {
	_, err := c.Store.Change(ctx, `INSERT INTO model_choices (organization, provider, model, url, hide_values, sealed_key, revision)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (organization) DO UPDATE
		SET provider = $2, model = $3, url = $4, hide_values = $5, sealed_key = $6, revision = $7`,
		organization, s.Provider, s.Model, s.URL, s.HideValues, s.sealedKey, s.revision)
	return err
}
