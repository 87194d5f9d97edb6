package lake

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func FuzzPaths(f *testing.F) {
	for _, seed := range []string{"t/connection_id=a/year=2024/1.parquet", "t/connection_id=a/CONNECTION_ID=b/1.parquet",
		"t/connection_id=%61/_SUCCESS"} {
		f.Add(seed, "a")
	}
	f.Fuzz(func(t *testing.T, key, tenant string) {
		root := filepath.Join(string(filepath.Separator), "lake")
		walk := &lister{root: root, tenant: tenant, folders: map[string][]file{}}
		if !filepath.IsLocal(key) {
			return
		}
		walk.add(file{Path: filepath.Join(root, Gold, key)})
		found, _ := walk.finish("lake")
		for _, table := range found.Tables {
			var named []string
			for _, folder := range components(filepath.Dir(table.Files[0].Path)) {
				if name, id, _ := strings.Cut(folder, "="); strings.EqualFold(name, TenantColumn) && isPartition(folder) {
					named = append(named, id)
				}
			}
			if len(named) == 0 || slices.ContainsFunc(named, func(id string) bool {
				plain, _ := url.PathUnescape(id)
				return id != tenant && plain != tenant
			}) {
				t.Errorf("%q was taken for the tenant %q", key, tenant)
			}
		}
	})
}
