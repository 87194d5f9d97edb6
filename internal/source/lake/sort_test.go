package lake

import (
	"testing"

	"assay/internal/catalog"
	"assay/internal/duck"
	"assay/internal/table"
)

func TestSortingInPartsKeepsEveryRowInOrder(t *testing.T) {
	t.Parallel()
	const rows = `(SELECT CASE i % 11 WHEN 0 THEN NULL WHEN 1 THEN DATE 'infinity' ELSE make_date(2020 + i % 2, 1 + i % 3 * 5, 1 + i % 7) END AS day,
		i * 37 % 100 AS customer FROM range(100) t(i))`
	described := &catalog.Table{Columns: []*catalog.Column{{Name: "day", Type: table.Date}, {Name: "customer", Type: table.Integer}}}
	for _, room := range []int64{1, 40, mostSorted} {
		db, err := duck.Open(nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = db.Close() })
		s := sorting{orderOf(described, []string{"day", "customer"}), room}
		if err := s.fill(t.Context(), db, "lines", rows); err != nil {
			t.Fatal(err)
		}
		var got, want string
		err = db.QueryRowContext(t.Context(), `SELECT (SELECT list(customer ORDER BY rowid)::VARCHAR FROM lines),
			(SELECT list(customer ORDER BY year(day), month(day), customer)::VARCHAR FROM `+rows+")").Scan(&got, &want)
		if err != nil || got != want {
			t.Errorf("with room for %d: got %s, %v; want %s", room, got, err, want)
		}
	}
}
