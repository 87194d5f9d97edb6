package app

import (
	"context"

	"assay/internal/auth"
	"assay/internal/auth/sso"
	"assay/internal/modelchoice"
	"assay/internal/workspace"
)

type accountParts struct {
	Accounts *auth.Accounts
	// IdentityProvider is nil unless the operator names one.
	IdentityProvider *sso.Provider
	ModelChoices     *modelchoice.Choices
}

func (s *Server) wireAccounts(context.Context) (err error) {
	s.Accounts = auth.NewAccounts(s.store, s.now, s.log)
	if s.IdentityProvider, err = sso.New(s.Serving.OIDC, s.Secrets, s.now); err != nil {
		return err
	}
	clients, err := s.models()
	s.ModelChoices = &modelchoice.Choices{Store: s.store, Secrets: s.Secrets, Egress: s.Egress, Budgets: s.Budgets,
		Operator: modelchoice.Operator{Models: clients, Settings: s.settings.Models.planner(),
			NoModels: s.settings.Planner == onlyInstant}}
	return err
}

// modelsOf returns an organization's own model, or else the operator's.
func (s *Server) modelsOf(ctx context.Context, organization string) (workspace.Models, error) {
	return s.ModelChoices.Models(ctx, organization)
}

// Me is what the pages need to know of the caller.
type Me struct {
	auth.Profile
	Viewing  *auth.Viewed    `json:"viewing,omitempty" doc:"The member as whom an admin views Assay. The role is then theirs."`
	HasModel bool            `json:"has_model"`
	Switches map[string]bool `json:"switches,omitempty" doc:"Which optional parts are on for the caller."`
}

// Me describes the caller.
func (s *Server) Me(ctx context.Context, caller auth.Caller) (Me, error) {
	profile, err := s.Accounts.Profile(ctx, caller)
	if err != nil {
		return Me{}, err
	}
	models, err := s.modelsOf(ctx, caller.Organization)
	var viewing *auth.Viewed
	if caller.Viewing.ID != "" {
		viewing, profile.Role = &caller.Viewing, caller.Role
	}
	return Me{Profile: profile, Viewing: viewing, HasModel: models.Planner != nil, Switches: s.Switches.All(ctx, caller)}, err
}

// Accounts is for the command line, which may change them while a server runs on the same home.
func (a *App) Accounts() *auth.Accounts { return auth.NewAccounts(a.store, a.now, a.log) }
