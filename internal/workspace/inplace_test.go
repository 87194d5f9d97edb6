package workspace_test

import (
	"testing"

	"assay/internal/source/lake/laketest"
	"assay/internal/workspace"
)

func TestALakeAnswersAlikeBeforeAndAfterItIsWarmed(t *testing.T) {
	t.Parallel()
	pool, dir := newPool(t), laketest.Ballast("a").Into(t, t.TempDir())
	lake := workspace.Named{Files: workspace.Files{Paths: []string{dir}}, Tenant: "a", InPlace: true}
	s := workspace.Source{Identity: "lake", Origin: lake}
	check := func(wantInPlace bool, want string) {
		t.Helper()
		expect(t, open(t, pool, s).ask("total amount"), want)
		if read, err := lake.Open(t.Context(), pool.Reading(caller.Organization, s)); err != nil || (read.Mounts[0].Database == "") != wantInPlace {
			t.Errorf("got %+v, %v", read, err)
		}
	}
	laketest.Sale("a", "first", 5).Into(t, dir)
	check(true, "[[5]]")
	if err := lake.Warm(t.Context(), pool.Reading(caller.Organization, s)); err != nil {
		t.Fatal(err)
	}
	check(false, "[[5]]")
	laketest.Sale("a", "second", 7).Into(t, dir)
	check(true, "[[12]]")
}
