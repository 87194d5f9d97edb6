package policy

import (
	"context"
	"strings"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/store"
)

// names holds for a policy p that names the member in $2.
const names = `EXISTS (SELECT 1 FROM policy_holders h JOIN members m ON m.organization = h.organization AND m.id = $2
	WHERE h.organization = p.organization AND h.policy = p.id
	AND (h.kind = 'member' AND h.name = m.id OR h.kind = 'role' AND h.name = m.role
	OR h.kind = 'group' AND h.name IN (SELECT g.name FROM member_groups g WHERE g.member = m.id)))`

// These are conditions on a row of sources: that it has a policy, and that one gives it to the member in $2.
const (
	Governs  = ofSource + ")"
	Gives    = ofSource + " AND " + names + ")"
	ofSource = "EXISTS (SELECT 1 FROM policies p WHERE p.organization = sources.organization AND p.source = sources.id"
)

// Held is what policies say of one member.
type Held struct {
	holder
	policies []record
}

// HeldBy goes by the member as they are stored, and not by what any caller says of them.
func HeldBy(ctx context.Context, s *store.Store, organization, member string) (h Held, err error) {
	if h.holder, err = holderOf(ctx, s, organization, member); err != nil {
		return h, err
	}
	h.policies, err = store.Rows(ctx, s, (*record).fields, selectPolicies+" AND "+names+" ORDER BY id", organization, member)
	return h, err
}

// Limits adds up those of every policy that names the member. It reports false if none gives them the source.
// An admin could rewrite any policy, so none limits them.
func (h Held) Limits(source string) (l access.Limits, isGiven bool) {
	if h.role == auth.Admin {
		return l, true
	}
	for _, p := range h.policies {
		if p.Source == source {
			l, isGiven = l.And(p.limits(h.valuesOf)), true
		}
	}
	return l, isGiven
}

func (h holder) valuesOf(attribute string) []string {
	switch attribute {
	case email:
		return strings.Fields(h.email)
	case groups:
		return h.groups
	}
	return h.attributes[attribute]
}
