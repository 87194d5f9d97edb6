// Package auth knows who is calling: organizations, their members, and how each proves who they are.
package auth

import (
	"cmp"
	"slices"
	"time"

	"assay/internal/locale"
	"assay/internal/problem"
)

// Role says what a member may do.
type Role string

// The roles, each allowed all that the one before is.
const (
	// Viewer asks about what is shared with them, and changes only their own threads and insights.
	Viewer Role = "viewer"
	// Member also brings data, shares, and works on analyses and orders.
	Member Role = "member"
	// Admin also manages people, the model, and what serves the whole organization.
	Admin Role = "admin"
)

var roles = []Role{Viewer, Member, Admin}

// Caller is a member at the time of a request. Its zero value may do nothing.
type Caller struct {
	Organization string
	// ID is the member's.
	ID   string
	Name string
	Role Role
	// ByToken is set for a program, and not for a person in a browser.
	ByToken  bool
	Language locale.Language
	// Zone is the browser's time zone, or else UTC.
	Zone *time.Location
	// Viewing is set while an admin views as a member, whose role Role then is.
	Viewing Viewed

	// token is the id of the API token that was presented, if any.
	token string
}

// Speaks is the caller's language, or else English.
func (c Caller) Speaks() locale.Language { return cmp.Or(c.Language, locale.English) }

// Is reports whether the caller has at least a role.
func (c Caller) Is(least Role) bool {
	needed := slices.Index(roles, least)
	return c.Organization != "" && needed >= 0 && slices.Index(roles, c.Role) >= needed
}

// Require returns an error unless the caller has at least a role.
func (c Caller) Require(least Role) error {
	if c.Is(least) {
		return nil
	}
	return problem.New("You are not allowed to do this.", "It needs the role "+string(least)+" or above.",
		"Ask an admin to do it, or to change your role.").OfKind(problem.Forbidden).See("docs/members.md#roles")
}
