package auth

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"assay/internal/problem"
	"assay/internal/store"
)

func TestEveryRefusalReadsTheSame(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ctx := t.Context()
		must(o.ChangeMember(ctx, o.admin, o.add(FirstOrganization, "gone", Member).ID, MemberChange{Active: new(false)}))
		must(o.AddMember(ctx, FirstOrganization, Newcomer{Name: "Sso", Email: "sso@example.com", Role: Member}))
		for _, given := range []Credentials{
			{Email: "admin@example.com", Password: otherPassword}, {Email: "admin@example.com"}, {Email: "sso@example.com"}, {},
			{Email: "nobody@example.com", Password: password}, {Email: "gone@example.com", Password: password},
			{Email: "admin@example.com", Password: password, Organization: "other"},
		} {
			if _, err := o.SignIn(ctx, given); fmt.Sprint(err) != wrongPassword().Error() {
				t.Errorf("%+v gave %v", given, err)
			}
		}
		if got := must(o.SignIn(ctx, Credentials{Email: " ADMIN@example.com", Password: password})).Member; got != o.admin {
			t.Errorf("signed in as %+v", got)
		}
	})
}

func TestGuessesAreLimitedForMembersAndStrangersAlike(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		for range maxAttempts + 1 {
			must(o.signIn("admin", password))
		}
		for _, name := range []string{"admin", "nobody"} {
			for range maxAttempts {
				wantKind(t, name, failure(o.signIn(name, "a guess")), problem.Stranger)
			}
			wantKind(t, name, failure(o.signIn(name, password)), problem.TooFast)
		}
		o.wait(attemptsWindow)
		must(o.signIn("admin", password))
	})
}

func TestAMemberOfTwoOrganizationsReachesEach(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		o.wait(time.Second)
		second := o.add(o.outsider().Organization, "admin", Viewer)
		for organization, want := range map[string]Caller{"": o.admin, second.Organization: second} {
			if got := must(o.SignIn(t.Context(), Credentials{"admin@example.com", password, organization})).Member; got != want {
				t.Errorf("%q gave %+v", organization, got)
			}
		}
	})
}

func TestHowASessionEnds(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ctx := t.Context()
		left, elsewhere := must(o.signIn("admin", password)), must(o.signIn("admin", password))
		must(0, o.SignOut(ctx, left.Secret))
		wantKind(t, "after signing out", failure(o.BySession(ctx, left.Secret)), problem.Stranger)
		wantKind(t, "a wrong current password", failure(o.ChangePassword(ctx, o.admin, PasswordChange{"wrong", otherPassword})),
			problem.Usage)
		must(o.BySession(ctx, elsewhere.Secret))

		renewed := must(o.ChangePassword(ctx, o.admin, PasswordChange{password, otherPassword}))
		wantKind(t, "after a change of password", failure(o.BySession(ctx, elsewhere.Secret)), problem.Stranger)
		o.wait(SessionLife - time.Hour)
		must(o.BySession(ctx, renewed.Secret))
		wantKind(t, "as a token", failure(o.ByToken(ctx, renewed.Secret)), problem.Stranger)
		o.wait(time.Hour)
		wantKind(t, "after its life", failure(o.BySession(ctx, renewed.Secret)), problem.Stranger)
	})
}

func TestNoSecretIsStored(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		ctx := t.Context()
		secrets := []string{password, must(o.signIn("admin", password)).Secret, o.invite(o.admin, "guest", Member),
			must(o.CreateToken(ctx, o.admin, TokenRequest{Name: "script"})).Secret}
		var stored string
		for table, width := range map[string]int{"members": 13, "sessions": 5, "tokens": 10, "links": 8} {
			for _, row := range must(store.Rows(ctx, o.store, func(row *[13]sql.NullString) (cells []any) {
				for i := range width {
					cells = append(cells, &row[i])
				}
				return cells
			}, "SELECT * FROM "+table)) {
				stored += fmt.Sprint(row)
			}
		}
		for _, secret := range secrets {
			if strings.Contains(stored, secret) || !strings.Contains(stored, "argon2id") {
				t.Errorf("looked for %s in %s", secret, stored)
			}
		}
	})
}

func TestAHashKeepsItsOwnCost(t *testing.T) {
	t.Parallel()
	hash := fmt.Sprintf(hashFormat, realCost.memory, realCost.passes, "some-salt",
		must(realCost.derive(t.Context(), "café au lait", "some-salt")))
	for typed, want := range map[string]bool{"café au lait": true, "cafe\u0301 au lait": true, "cafe au lait": false} {
		if got := must(matches(t.Context(), typed, hash)); got != want {
			t.Errorf("%q matches: %v", typed, got)
		}
	}
}

// It is not parallel, since it takes every place.
func TestHashesWaitForAPlace(t *testing.T) {
	for range cap(hashing) {
		hashing <- struct{}{}
		defer func() { <-hashing }()
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := matches(ctx, password, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("a hash ran with no place free: %v", err)
	}
}
