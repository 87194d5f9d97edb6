package policy

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/store"
)

// MaxPolicies is the most that one source has.
const MaxPolicies = 500

// Sources are an organization's.
type Sources interface {
	// Usable lists the ids of those that the caller may use.
	Usable(ctx context.Context, caller auth.Caller) ([]string, error)
	// Govern lends all of a source to an admin who may decide who uses it.
	Govern(ctx context.Context, caller auth.Caller, id string, use func(plan.Runner) error) error
}

// Service is for admins, and shows each only the policies of the sources that they may use.
type Service struct {
	Store   *store.Store
	Sources Sources
	Now     func() time.Time
}

// Change replaces a policy's terms.
type Change struct {
	Version int64 `json:"version" doc:"The version that was read."`
	Terms
}

func (s *Service) usable(ctx context.Context, caller auth.Caller) ([]string, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return nil, err
	}
	return s.Sources.Usable(ctx, caller)
}

func (s *Service) find(ctx context.Context, caller auth.Caller, id string) (record, error) {
	usable, err := s.usable(ctx, caller)
	if err != nil {
		return record{}, err
	}
	found, err := store.Rows(ctx, s.Store, (*record).fields, selectPolicies+" AND id = $2", caller.Organization, store.Text(id))
	if len(found) == 0 || !slices.Contains(usable, found[0].Source) {
		return record{}, cmp.Or[error](err, problem.Missing("policy"))
	}
	return found[0], nil
}

// Create adds a policy, which holds from the next request on.
func (s *Service) Create(ctx context.Context, caller auth.Caller, t Terms) (Policy, error) {
	id := fmt.Sprintf("%013x%s", s.Now().UnixMicro(), strings.ToLower(rand.Text()[:11]))
	return s.save(ctx, caller, record{Terms: t, id: id})
}

// Update also takes in the tables, columns and links that the source has now.
func (s *Service) Update(ctx context.Context, caller auth.Caller, id string, c Change) (Policy, error) {
	r, err := s.find(ctx, caller, id)
	switch {
	case err != nil:
		return Policy{}, err
	case c.Source != r.Source:
		return Policy{}, invalid("A policy cannot move to another source.", "Add a policy to that source instead.")
	case c.Version != r.version:
		return Policy{}, overtaken()
	}
	r.Terms = c.Terms
	return s.save(ctx, caller, r)
}

func overtaken() error {
	return refused(problem.Conflict, "The policy was not changed.", "Someone else has edited it since you read it.",
		"Load it again, and make your change once more.")
}

func (s *Service) save(ctx context.Context, caller auth.Caller, r record) (p Policy, _ error) {
	err := s.Sources.Govern(ctx, caller, r.Source, func(runner plan.Runner) (err error) {
		if err := r.tidy(ctx); err != nil {
			return err
		}
		r.version, r.basis = r.version+1, basisOf(r.Terms, runner.Scope.Catalog)
		p, err = r.against(ctx, runner)
		return err
	})
	if err != nil {
		return Policy{}, err
	}
	return p, s.Store.Write(ctx, func(tx *sql.Tx) error {
		if err := r.write(ctx, tx, caller.Organization); err != nil {
			return err
		}
		if err := r.writeHolders(ctx, tx, caller.Organization); err != nil {
			return err
		}
		return s.record(ctx, tx, caller, auditlog.PolicySet, r)
	})
}

func (r record) write(ctx context.Context, tx *sql.Tx, organization string) error {
	args := []any{organization, r.id, store.JSON(r.Terms), store.JSON(r.basis), r.version}
	if r.version > 1 {
		changed, err := store.Changed(ctx, tx,
			"UPDATE policies SET terms = $3, basis = $4, version = $5 WHERE organization = $1 AND id = $2 AND version + 1 = $5",
			args...)
		if !changed {
			return cmp.Or(err, overtaken())
		}
		return nil
	}
	added, err := store.Changed(ctx, tx, `INSERT INTO policies (organization, id, terms, basis, version, source)
		SELECT $1, $2, $3, $4, $5, $6 WHERE (SELECT count(*) FROM policies WHERE organization = $1 AND source = $6) < $7`,
		append(args, r.Source, MaxPolicies)...)
	if err == nil && !added {
		return refused(problem.Conflict, "The source has too many policies.",
			fmt.Sprintf("A source has at most %d.", MaxPolicies),
			"Use one policy with an attribute for those that differ only in their values.")
	}
	return err
}

func (r record) holders() map[string][]string {
	roles := make([]string, len(r.Roles))
	for i, role := range r.Roles {
		roles[i] = string(role)
	}
	return map[string][]string{"role": roles, "group": r.Groups, "member": r.Members}
}

func (r record) writeHolders(ctx context.Context, tx *sql.Tx, organization string) error {
	if _, err := tx.ExecContext(ctx, "DELETE FROM policy_holders WHERE organization = $1 AND policy = $2", organization,
		r.id); err != nil {
		return err
	}
	for kind, names := range r.holders() {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			added, err := store.Changed(ctx, tx, `INSERT INTO policy_holders (organization, policy, kind, name)
				SELECT $1, $2, $3, $4
				WHERE $3 <> 'member' OR EXISTS (SELECT 1 FROM members WHERE organization = $1 AND id = $4)`,
				organization, r.id, kind, store.Text(name))
			if !added {
				return cmp.Or[error](err, problem.Missing("member"))
			}
		}
	}
	return nil
}

// Delete removes a policy. With a source's last one gone, its sharing holds again.
func (s *Service) Delete(ctx context.Context, caller auth.Caller, id string) error {
	r, err := s.find(ctx, caller, id)
	if err != nil {
		return err
	}
	return s.Store.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM policies WHERE organization = $1 AND id = $2", caller.Organization,
			id); err != nil {
			return err
		}
		return s.record(ctx, tx, caller, auditlog.PolicyDeleted, r)
	})
}

// record leaves out the filters' values, which are data.
func (s *Service) record(ctx context.Context, tx *sql.Tx, caller auth.Caller, action auditlog.Action, r record) error {
	details := auditlog.Details{"sources": r.Source, "filters": strconv.Itoa(len(r.Filters)),
		"hidden": strconv.Itoa(len(r.Hidden)),
		"masked": strconv.Itoa(len(r.Masked))}
	for kind, names := range r.holders() {
		details[kind+"s"] = strings.Join(names, " ")
	}
	return auditlog.Record(ctx, tx, s.Now(), caller.Actor(),
		auditlog.Event{Action: action, Target: r.id, Subject: r.Name, Details: details})
}
