package policy

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/store"
)

// Every member has these two attributes, and can change neither.
const email, groups = "email", "groups"

const maxAttributes, maxValues, maxValueLength = 50, 200, 200

var attributeName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// Attributes are a member's values, by name.
type Attributes struct {
	Attributes map[string][]string `json:"attributes" doc:"Such as {\"region\": [\"West\", \"North\"]}."`
}

// Standing is what policies go by, and what they give one member.
type Standing struct {
	Attributes
	Groups   []string `json:"groups" nullable:"false" doc:"From the member's last single sign-on."`
	Policies []Given  `json:"policies" nullable:"false" doc:"Those that name the member, of the sources that the caller may use."`
}

// Given is a policy that names a member.
type Given struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Source  string   `json:"source_id"`
	Lacking []string `json:"lacking,omitempty" doc:"Attributes that it needs and the member lacks, which denies them the source."`
}

type holder struct {
	name, email string
	role        auth.Role
	groups      []string
	attributes  map[string][]string
}

func holderOf(ctx context.Context, s *store.Store, organization, member string) (holder, error) {
	found, err := store.Rows(ctx, s, func(h *holder) []any {
		return []any{&h.name, &h.email, &h.role,
			store.JSON(&h.attributes)}
	},
		`SELECT m.name, m.email, m.role, coalesce(a.attributes, '{}') FROM members m
		LEFT JOIN member_attributes a ON a.member = m.id
		WHERE m.organization = $1 AND m.id = $2`, organization, store.Text(member))
	if len(found) == 0 {
		return holder{}, cmp.Or[error](err, problem.Missing("member"))
	}
	found[0].groups, err = store.Rows(ctx, s, func(name *string) []any { return []any{name} },
		"SELECT name FROM member_groups WHERE organization = $1 AND member = $2 ORDER BY name", organization, member)
	return found[0], err
}

// Standing returns a member's, to an admin.
func (s *Service) Standing(ctx context.Context, caller auth.Caller, member string) (Standing, error) {
	usable, err := s.usable(ctx, caller)
	if err != nil {
		return Standing{}, err
	}
	h, err := HeldBy(ctx, s.Store, caller.Organization, member)
	standing := Standing{Attributes{h.attributes}, append([]string{}, h.groups...), []Given{}}
	for _, p := range h.policies {
		given := Given{ID: p.id, Name: p.Name, Source: p.Source}
		for _, f := range p.Filters {
			if f.Attribute != "" && h.role != auth.Admin && len(h.valuesOf(f.Attribute)) == 0 {
				given.Lacking = append(given.Lacking, f.Attribute)
			}
		}
		if slices.Contains(usable, p.Source) {
			standing.Policies = append(standing.Policies, given)
		}
	}
	return standing, err
}

// SetAttributes replaces a member's.
func (s *Service) SetAttributes(ctx context.Context, caller auth.Caller, member string, a Attributes) (Standing, error) {
	h, err := holderOf(ctx, s.Store, caller.Organization, member)
	if err = cmp.Or(caller.Require(auth.Admin), err, a.check()); err != nil {
		return Standing{}, err
	}
	err = s.Store.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO member_attributes (organization, member, attributes) VALUES ($1, $2, $3)
			ON CONFLICT (member) DO UPDATE SET attributes = $3`,
			caller.Organization, member, store.JSON(a.Attributes)); err != nil {
			return err
		}
		return auditlog.Record(ctx, tx, s.Now(), caller.Actor(), auditlog.Event{Action: auditlog.AttributesSet, Target: member,
			Subject: h.name, Details: auditlog.Details{"attributes": strings.Join(slices.Sorted(maps.Keys(a.Attributes)), ", ")}})
	})
	if err != nil {
		return Standing{}, err
	}
	return s.Standing(ctx, caller, member)
}

func (a Attributes) check() error {
	const what = "The attributes were not saved."
	if len(a.Attributes) > maxAttributes {
		return refused(problem.Usage, what, fmt.Sprintf("A member has at most %d.", maxAttributes), "Remove some.")
	}
	for name, values := range a.Attributes {
		switch {
		case name == email || name == groups:
			return refused(problem.Usage, what, fmt.Sprintf("The attribute %q comes from the member's sign-in.", name),
				"Choose another.")
		case !attributeName.MatchString(name):
			return refused(problem.Usage, what, badName(name), "Choose another.")
		case len(values) == 0 || !areValues(values):
			return refused(problem.Usage, what, badValues(), "Correct the values.")
		}
	}
	return nil
}

func areValues(values []string) bool {
	return len(values) <= maxValues && !slices.ContainsFunc(values, func(v string) bool {
		return v == "" || v != store.Text(v) || len([]rune(v)) > maxValueLength
	})
}

func badName(name string) string {
	return fmt.Sprintf("An attribute's name has up to 40 small letters, digits and underscores, unlike %q.", name)
}

func badValues() string {
	return fmt.Sprintf("A list has 1 to %d values, each of 1 to %d characters.", maxValues, maxValueLength)
}
