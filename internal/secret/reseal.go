package secret

import (
	"cmp"
	"context"
	"fmt"
	"regexp"

	"assay/internal/store"
)

// Place is a column that holds sealed secrets, alone or inside JSON. Its table has an organization column.
type Place struct {
	Table, Column string
	// Purpose is what they were sealed for. If Each names a column, that row's value follows it.
	Purpose, Each string
	// Where, if set, is a condition that keeps the rows which hold any.
	Where string
}

// Resealed counts what Reseal found.
type Resealed struct {
	// Moved were sealed anew, and Current were under the first key already.
	Moved, Current int
	// Unread names each secret that no key opens, by table and organization.
	Unread []string
}

var sealedText = regexp.MustCompile(format + `\.([0-9a-f]{8})\.[\w-]{38,}`)

// Reseal brings every secret under the first key. Each is swapped by one statement, and only if it is still
// there, so servers may run meanwhile, and a run that is cut off loses nothing.
func (k *Keeper) Reseal(ctx context.Context, s *store.Store, places []Place) (done Resealed, _ error) {
	keys, err := k.keys()
	if err != nil {
		return done, err
	}
	for _, p := range places {
		rows, err := store.Rows(ctx, s, func(r *[3]string) []any { return []any{&r[0], &r[1], &r[2]} }, fmt.Sprintf(
			"SELECT organization, %s, %s FROM %s WHERE %s", cmp.Or(p.Each, "''"), p.Column, p.Table, cmp.Or(p.Where, "TRUE")))
		if err != nil {
			return done, err
		}
		for _, row := range rows {
			for _, found := range sealedText.FindAllStringSubmatch(row[2], -1) {
				organization, purpose, old := row[0], p.Purpose+row[1], found[0]
				plain, err := k.Open(organization, purpose, old)
				switch {
				case err != nil:
					done.Unread, err = append(done.Unread, fmt.Sprintf("%s of %s", p.Table, organization)), nil
				case found[1] == keys[0].id:
					done.Current++
				default:
					done.Moved++
					err = k.swap(ctx, s, p, organization, purpose, old, plain)
				}
				if err != nil {
					return done, err
				}
			}
		}
	}
	return done, nil
}

func (k *Keeper) swap(ctx context.Context, s *store.Store, p Place, organization, purpose, old, plain string) error {
	sealed, err := k.Seal(organization, purpose, plain)
	if err == nil {
		_, err = s.Change(ctx, fmt.Sprintf(`UPDATE %s SET %[2]s = replace(%[2]s, $2, $3)
			WHERE organization = $1 AND %[2]s LIKE $4 ESCAPE '\'`,
			p.Table, p.Column), organization, old, sealed, store.Containing(old[:min(len(old), 100)]))
	}
	return err
}
