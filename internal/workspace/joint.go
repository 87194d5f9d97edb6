package workspace

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/infer"
	"assay/internal/plan"
	"assay/internal/source/cache"
)

// joint is several sources as one.
type joint struct {
	opened
	// of holds the parts' catalogs, so that the addresses in this joint's key are not used again.
	of      []*described
	holders map[string]string
}

// join returns the members as one, for the questions that none can answer alone.
func (p *Pool) join(ctx context.Context, r Request, members []*member) (*member, error) {
	var ids []string
	var key []byte
	var marks string
	for _, m := range members {
		ids, key = append(ids, m.ID), fmt.Appendf(key, "%p %s %q ", m.described, m.mounts, m.Name)
		marks += m.place.mark
	}
	at := place{organization: r.Caller.Organization, source: access.Joint(ids...), mark: marks}
	j, err := p.joints.get(ctx, at, string(key), func() (*joint, error) { return p.buildJoint(ctx, at, members) })
	if err != nil {
		return nil, err
	}
	whole, err := p.equip(ctx, r, j.opened)
	if err != nil {
		return nil, err
	}
	whole.holders = j.holders
	// A tool that two sources offer would have to guess which is meant.
	offers := map[string]int{}
	for _, m := range members {
		for name, tool := range m.tools {
			whole.tools[name] = tool
			offers[name]++
		}
	}
	maps.DeleteFunc(whole.tools, func(name string, _ plan.Tool) bool { return offers[name] > 1 })
	return whole, nil
}

func (p *Pool) buildJoint(ctx context.Context, at place, members []*member) (*joint, error) {
	j := &joint{opened: opened{place: at, cacheDir: p.jointCache(at.organization)}, holders: map[string]string{}}
	j.rollupDir = filepath.Join(j.cacheDir, "rollups")
	var parts []catalog.Part
	for _, m := range members {
		parts, j.of = append(parts, catalog.Part{Name: m.Name, Catalog: m.catalog}), append(j.of, m.described)
	}
	joined, tables := catalog.Join(parts)
	joined.Source = at.source
	var versions []any
	for i, m := range members {
		versions = append(versions, m.data.Version, tables[i])
		for _, name := range tables[i] {
			j.holders[strings.ToLower(name)] = m.ID
		}
		for _, mount := range m.data.Mounts {
			if mount.Relation == "" {
				mount.Relation = mount.Table
			}
			// A pack leaves an empty table out of the catalog.
			if mount.Table = tables[i][mount.Table]; mount.Table != "" {
				j.data.Mounts = append(j.data.Mounts, mount)
			}
		}
	}
	j.data.Source, j.data.Version = at.source, cache.Key(versions...)
	j.described = &described{access: jointAccess(at, members, tables), catalog: joined}
	r, err := p.runner(ctx, j.opened, p.Today(nil))
	if err != nil {
		return nil, err
	}
	defer r.Session.Release()
	var groups [][]string
	for _, names := range tables {
		groups = append(groups, slices.Sorted(maps.Values(names)))
	}
	own := len(joined.Links)
	err = infer.Bridge(ctx, r.Session, joined, groups)
	j.bridges = joined.Links[own:]
	return j, err
}
