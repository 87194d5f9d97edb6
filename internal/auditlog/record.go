// Package auditlog keeps who signed in, asked, downloaded or changed access, for an organization's admins.
package auditlog

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"assay/internal/store"
)

// Action is what was done. The part before the dot is its kind.
type Action string

// The actions.
const (
	SignedIn     Action = "sign_in.succeeded"
	SignInFailed Action = "sign_in.failed"
	SignedOut    Action = "sign_in.ended"

	Asked      Action = "question.asked"
	Downloaded Action = "download.file"

	MemberInvited     Action = "access.member_invited"
	InvitationRevoked Action = "access.invitation_revoked"
	MemberJoined      Action = "access.member_joined"
	MemberChanged     Action = "access.member_changed"
	PasswordChanged   Action = "access.password_changed"
	ResetLinkMade     Action = "access.reset_link_made"
	TokenMade         Action = "access.token_made"
	TokenRevoked      Action = "access.token_revoked"
	SourceShared      Action = "access.source_shared"
	TenantBound       Action = "access.tenant_bound"
	SourceDeleted     Action = "access.source_deleted"
	ThreadShared      Action = "access.thread_shared"
	AnalysisShared    Action = "access.analysis_shared"
	PolicySet         Action = "access.policy_set"
	PolicyDeleted     Action = "access.policy_deleted"
	AttributesSet     Action = "access.attributes_set"
	ViewAsBegan       Action = "access.view_as_began"
	ViewAsEnded       Action = "access.view_as_ended"
	SlackChanged      Action = "access.slack_changed"

	ModelChosen Action = "settings.model_chosen"
	BudgetSet   Action = "settings.budget_set"
)

// Actor is who acted. A stranger has only an organization.
type Actor struct {
	Organization, ID, Name string
	// Token is the id of the API token that they used.
	Token string
	// As is the member whom an admin was viewing Assay as.
	As string
}

// Details are an event's particulars. Empty ones are left out. Those called members and sources hold ids with spaces between,
// which are read as names.
type Details map[string]string

// Event is what an actor did. It must hold no secret, and no value from a source.
type Event struct {
	Action Action
	// Target is the id of what it was done to, and Subject its name or the question's text.
	Target, Subject string
	Details         Details
}

// SharedWith gives the details of a change to who may open a thing.
func SharedWith(everyone bool, members []string) Details {
	return Details{"everyone": strconv.FormatBool(everyone), "members": strings.Join(members, " ")}
}

// Door is the way by which an actor came in.
type Door string

// The doors.
const (
	Browser Door = "browser"
	API     Door = "api"
	MCP     Door = "mcp"
	Slack   Door = "slack"
	// Server is a command on the server's machine, or work that it does in a member's name.
	Server Door = "server"
)

type way struct {
	door    Door
	address string
}

type wayKey struct{}

// Through marks what is done under a context as coming by a door. An empty address keeps the one that is known.
func Through(ctx context.Context, door Door, address string) context.Context {
	known, _ := ctx.Value(wayKey{}).(way)
	return context.WithValue(ctx, wayKey{}, way{door, cmp.Or(address, known.address)})
}

// maxText is the most characters kept of a subject or a detail. It holds any question, and the longest SQL.
const maxText = 65536

// Record adds an entry in the transaction that does what it tells of, so that neither is stored without the other.
func Record(ctx context.Context, tx *sql.Tx, now time.Time, who Actor, e Event) error {
	_, err := Begin(ctx, tx, now, who, e)
	return err
}

// Note is Record in a transaction of its own, for what changes nothing else.
func Note(ctx context.Context, s *store.Store, now time.Time, who Actor, e Event) error {
	return s.Write(ctx, func(tx *sql.Tx) error { return Record(ctx, tx, now, who, e) })
}

// Begin is Record for work whose outcome is not known yet. It returns the id that End needs.
func Begin(ctx context.Context, tx *sql.Tx, now time.Time, who Actor, e Event) (id string, _ error) {
	came, _ := ctx.Value(wayKey{}).(way)
	details := Details{}
	for name, value := range e.Details {
		if value != "" {
			details[name] = kept(value)
		}
	}
	id = newID(now)
	_, err := tx.ExecContext(ctx, `INSERT INTO audit_entries
		(organization, id, at, action, actor, actor_name, token, viewed_as, door, address, target, subject, details)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
		who.Organization, id, now.UnixMicro(), e.Action, who.ID, who.Name, who.Token, who.As, cmp.Or(came.door, Server), came.address,
		kept(e.Target), kept(e.Subject), store.JSON(details))
	return id, err
}

// End adds, once, how the work of an entry ended and which sources it read.
func End(ctx context.Context, tx *sql.Tx, organization, id, outcome string, sources []string) error {
	_, err := tx.ExecContext(ctx,
		"UPDATE audit_entries SET outcome = $3, sources = $4 WHERE organization = $1 AND id = $2 AND outcome = ''",
		organization, id, outcome, strings.Join(sources, " "))
	return err
}

func kept(text string) string { return fmt.Sprintf("%.*s", maxText, store.Text(text)) }

// made keeps in order the entries of one process that share an instant.
var made atomic.Uint32

// newID starts with the time, so that the one index serves paging, periods and expiry.
func newID(now time.Time) string {
	return fmt.Sprintf("%s%08x%s", idAt(now), made.Add(1), strings.ToLower(rand.Text()[:8]))
}

func idAt(t time.Time) string { return fmt.Sprintf("%016x", max(t.UnixMicro(), 0)) }
