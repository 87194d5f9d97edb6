package sso

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"assay/internal/auth"
)

// claims keep their marks untyped, since some providers send "true" as text, and absent differs from false.
type claims struct {
	Name     string `json:"name"`
	Email    string `json:"email"`
	Verified any    `json:"email_verified"`
	// DomainVerified is what Entra can send instead.
	DomainVerified any `json:"xms_edov"`
	// Groups is a list, or from some providers a lone name.
	Groups any `json:"groups"`
}

func (c claims) groups() (names []string) {
	list, _ := c.Groups.([]any)
	for _, item := range append(list, c.Groups) {
		if name, isText := item.(string); isText {
			names = append(names, name)
		}
	}
	return names
}

// scopesOf asks for groups only where they are offered, since some providers refuse a scope that they do not know.
func scopesOf(provider *oidc.Provider) []string {
	var offered struct {
		Scopes []string `json:"scopes_supported"`
	}
	scopes := []string{oidc.ScopeOpenID, "email", "profile"}
	if provider.Claims(&offered) == nil && slices.Contains(offered.Scopes, "groups") {
		scopes = append(scopes, "groups")
	}
	return scopes
}

func (c claims) mark() any { return cmp.Or(c.Verified, c.DomainVerified) }

func (c claims) verifiedEmail() string {
	if mark := c.mark(); mark == true || mark == "true" || mark == "1" {
		return c.Email
	}
	return ""
}

func (p *Provider) identify(ctx context.Context, a attempt, code string) (auth.Identity, error) {
	provider, err := p.discover(ctx)
	if err != nil {
		return auth.Identity{}, err
	}
	grant, err := p.client(provider, a).Exchange(ctx, code, oauth2.VerifierOption(a.Verifier))
	if err != nil {
		return auth.Identity{}, err
	}
	raw, _ := grant.Extra("id_token").(string)
	token, err := provider.Verifier(&oidc.Config{ClientID: p.ClientID, Now: p.now}).Verify(ctx, raw)
	if err != nil {
		return auth.Identity{}, err
	}
	if token.Nonce != a.Nonce {
		return auth.Identity{}, errors.New("the ID token was made for another sign-in")
	}
	var told claims
	if err := token.Claims(&told); err != nil {
		return auth.Identity{}, err
	}
	who := auth.Identity{Issuer: p.Issuer, Subject: token.Subject, Name: told.Name, Email: told.verifiedEmail(),
		Groups: told.groups()}
	if told.mark() != nil || provider.UserInfoEndpoint() == "" {
		return who, nil
	}
	// Okta leaves the mark out of the ID token.
	more, err := askUserInfo(ctx, provider, grant, who.Subject)
	who.Name, who.Email = cmp.Or(who.Name, more.Name), more.verifiedEmail()
	who.Groups = append(who.Groups, more.groups()...)
	return who, err
}

func askUserInfo(ctx context.Context, provider *oidc.Provider, grant *oauth2.Token, subject string) (told claims, err error) {
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(grant))
	if err != nil {
		return told, err
	}
	if info.Subject != subject {
		return told, errors.New("the user info is about someone else than the ID token")
	}
	err = info.Claims(&told)
	return told, err
}
