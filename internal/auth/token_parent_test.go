package auth

import (
	"testing"
	"time"

	"assay/internal/problem"
)

func TestATokenNeverOutlivesTheOneThatMadeIt(t *testing.T) {
	inOffice(t, func(t *testing.T, o *office) {
		a, ctx, member := o.process(), t.Context(), o.add(FirstOrganization, "Maker", Member)
		madeBy := func(parent Token, days int) Token {
			return must(a.CreateToken(ctx, must(a.ByToken(ctx, parent.Secret)), TokenRequest{Name: "child", Days: days}))
		}
		week := must(a.CreateToken(ctx, member, TokenRequest{Name: "week", Days: 7}))
		endless, longer, shorter := madeBy(week, 0), madeBy(week, 30), madeBy(week, 1)
		if !endless.ExpiresAt.Equal(*week.ExpiresAt) || !longer.ExpiresAt.Equal(*week.ExpiresAt) ||
			!shorter.ExpiresAt.Before(*week.ExpiresAt) {
			t.Errorf("they end at %v, %v and %v", endless.ExpiresAt, longer.ExpiresAt, shorter.ExpiresAt)
		}
		o.wait(8 * 24 * time.Hour)
		wantKind(t, "after its maker expired", failure(a.ByToken(ctx, endless.Secret)), problem.Stranger)

		lasting := must(a.CreateToken(ctx, member, TokenRequest{Name: "lasting"}))
		holder, grandchild := must(a.ByToken(ctx, lasting.Secret)), madeBy(madeBy(lasting, 0), 0)
		must(0, a.RevokeToken(ctx, member, lasting.ID))
		wantKind(t, "after its maker was revoked", failure(a.ByToken(ctx, grandchild.Secret)), problem.Stranger)
		wantKind(t, "made while its maker is revoked",
			failure(a.CreateToken(ctx, holder, TokenRequest{Name: "late"})), problem.Stranger)
	})
}
