package modelchoice

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"

	"assay/internal/auth"
	"assay/internal/budget"
	"assay/internal/llm"
	"assay/internal/llm/provider"
	"assay/internal/problem"
	"assay/internal/store"
)

// ModelSettings is what an admin sees. A key is never shown again.
type ModelSettings struct {
	Choice
	HasKey bool `json:"has_key"`
	// The operator's part cannot be changed here.
	OperatorModel   string           `json:"operator_model" doc:"What serves when no provider is chosen. Empty means none."`
	OperatorHides   bool             `json:"operator_hides" doc:"Values are hidden whatever is chosen here."`
	OperatorForbids bool             `json:"operator_forbids" doc:"No model is used whatever is chosen here."`
	Providers       []provider.Offer `json:"providers" nullable:"false"`
}

// ModelForm is a choice to store or to test.
type ModelForm struct {
	Choice
	Key *string `json:"key,omitempty" maxLength:"4000" doc:"Left out, the stored key stays if the provider and the address do."`
}

// Settings shows an admin their organization's.
func (c *Choices) Settings(ctx context.Context, caller auth.Caller) (ModelSettings, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return ModelSettings{}, err
	}
	s, err := c.load(ctx, caller.Organization)
	shown := ModelSettings{Choice: s.Choice, HasKey: s.sealedKey != "", OperatorHides: c.Operator.Models.HideValues,
		OperatorForbids: c.Operator.NoModels, Providers: provider.Offers()}
	if c.Operator.Models.Planner != nil {
		shown.OperatorModel = c.Operator.Models.Planner.Name()
	}
	return shown, err
}

// Choose stores an admin's choice. It sends nothing to the model.
func (c *Choices) Choose(ctx context.Context, caller auth.Caller, form ModelForm) (ModelSettings, error) {
	choice, key, err := c.accept(ctx, caller, form)
	s := stored{Choice: choice, revision: rand.Text()}
	if err == nil && key != "" {
		s.sealedKey, err = c.Secrets.Seal(caller.Organization, purpose, key)
	}
	if err == nil {
		err = c.save(ctx, caller, s)
	}
	if err != nil {
		return ModelSettings{}, err
	}
	return c.Settings(ctx, caller)
}

// Test tries a choice with one small request that holds none of the organization's data, and stores nothing.
func (c *Choices) Test(ctx context.Context, caller auth.Caller, form ModelForm) ([]provider.Finding, error) {
	choice, key, err := c.accept(ctx, caller, form)
	if err != nil {
		return nil, err
	}
	isOwn := choice.Provider != ""
	standing, err := c.Budgets.Standing(ctx, caller.Organization)
	if err = cmp.Or(err, standing.Spent(isOwn)); err != nil {
		return nil, err
	}
	meter := c.Budgets.Meter(caller.Organization, budget.Writing, isOwn)
	if !isOwn {
		return c.testOperators(ctx, meter), nil
	}
	settings := c.settings(choice, key)
	settings.Meter = meter
	findings := provider.Check(ctx, settings)
	for i, f := range findings {
		findings[i].Detail, findings[i].Remedy = forAdmins(f.Detail, f.Remedy)
	}
	return findings, nil
}

// testOperators gives only the outcome, since the other findings name the operator's address.
func (c *Choices) testOperators(ctx context.Context, meter llm.Meter) []provider.Finding {
	if c.Operator.Models.Planner == nil {
		return []provider.Finding{{Name: "settings", OK: true, Detail: "No model is chosen.", Remedy: "Choose a provider to use one."}}
	}
	settings := c.Operator.Settings
	settings.Meter = meter
	findings := provider.Check(ctx, settings)
	last := findings[len(findings)-1]
	if !last.OK {
		last.Detail, last.Remedy = "The server's model does not work.", "Ask whoever runs Assay to run `assay doctor`."
	}
	return []provider.Finding{last}
}

// accept checks a form, and returns it tidied, with the key that goes with it.
func (c *Choices) accept(ctx context.Context, caller auth.Caller, form ModelForm) (choice Choice, key string, err error) {
	if err := caller.Require(auth.Admin); err != nil {
		return choice, "", err
	}
	if form.Provider == "" {
		return Choice{HideValues: form.HideValues}, "", nil
	}
	if c.Operator.NoModels {
		return choice, "", problem.New("No model can be chosen.", "This server was started with --planner instant.",
			"Ask whoever runs Assay to start it without.").OfKind(problem.Conflict).See(docsPage)
	}
	choice = form.Choice
	choice.Model, choice.URL = strings.TrimSpace(store.Text(form.Model)), strings.TrimRight(strings.TrimSpace(form.URL), "/")
	if key, err = c.keyFor(ctx, caller.Organization, choice, form.Key); err != nil {
		return choice, "", err
	}
	if _, err := provider.New(c.settings(choice, key)); err != nil {
		return choice, "", reword(err).OfKind(problem.Usage)
	}
	return choice, key, c.checkAddress(ctx, choice)
}

// keyFor carries a stored key over only to where it already goes. Otherwise an admin could read a
// colleague's key, by sending it to a server of their own.
func (c *Choices) keyFor(ctx context.Context, organization string, choice Choice, typed *string) (string, error) {
	if typed != nil {
		return strings.TrimSpace(*typed), nil
	}
	before, err := c.load(ctx, organization)
	if err != nil || before.Provider != choice.Provider || before.URL != choice.URL {
		return "", err
	}
	return c.keyOf(organization, before)
}

// checkAddress refuses at once what every call would be refused. The providers' own https addresses are public.
func (c *Choices) checkAddress(ctx context.Context, choice Choice) error {
	for _, offer := range provider.Offers() {
		switch {
		case offer.Name != choice.Provider:
		case choice.URL != "":
			return c.Egress.CheckURL(ctx, choice.URL)
		case strings.HasPrefix(offer.URL, "https://"):
			return nil
		default:
			return c.Egress.CheckURL(ctx, offer.URL)
		}
	}
	return problem.New("The model's provider is unknown.", "Its name is not one of those listed, in lower case.",
		"Choose one from the list.").OfKind(problem.Usage).See(docsPage)
}
