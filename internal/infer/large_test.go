package infer_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"assay/internal/catalog"
)

// Tables of this many rows are read in other ways than small ones.
const largeRows = 120_000

func TestOneRepeatUndoesALargeTablesKey(t *testing.T) {
	t.Parallel()
	for name, columns := range map[string]string{
		"integers":           "0 AS a, n - 60000 AS b",
		"wide integers":      "0 AS a, 18446744073709551615::UBIGINT - n::UBIGINT AS b",
		"texts":              "0 AS a, 'K' || n AS b",
		"a text and a line":  "'K' || n // 100 AS a, n % 100 AS b",
		"a line and a text":  "n % 100 AS a, 'K' || n // 100 AS b",
		"integers far apart": "n % 7 AS a, n * 1000003 AS b",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := open(t, fmt.Sprintf(`CREATE MACRO made(last) AS TABLE
					SELECT %s FROM (SELECT CASE WHEN i = %d - 1 THEN last ELSE i END AS n FROM range(%[2]d) r(i));
				CREATE TABLE sound AS FROM made(%[2]d); CREATE TABLE repeats AS FROM made(5); CREATE TABLE blank AS FROM made(NULL)`,
				columns, largeRows))
			for _, declared := range f.dataset.Declared.Tables {
				declared.Key = []string{"a", "b"}
			}
			for _, inferred := range f.infer().Tables {
				if isKept := slices.Equal(inferred.Key, []string{"a", "b"}); isKept != (inferred.Name == "sound") {
					t.Errorf("%s has the key %q", inferred.Name, inferred.Key)
				}
			}
		})
	}
}

func TestALargeTableIsLinkedByTheShareOfValuesFound(t *testing.T) {
	t.Parallel()
	// Both sides fill the same blocks of ids, and share either every id or a third of them.
	for step, want := range map[int]int{3: 1, 1: 0} {
		c := open(t, fmt.Sprintf(`CREATE TABLE orders AS SELECT 3 * i - 999 AS order_id, 'x' AS status FROM range(%d) r(i);
			CREATE TABLE payments AS SELECT %d * (i // 2) - 999 AS order_id, 1.5 AS amount FROM range(%[1]d) r(i)`, largeRows, step)).infer()
		if len(c.Links) != want {
			t.Errorf("with ids %d apart the links are %+v", step, c.Links)
		}
	}
}

func TestALargeTablesExtremesHideNothing(t *testing.T) {
	t.Parallel()
	got := open(t, fmt.Sprintf(`CREATE TABLE t AS SELECT
		CASE WHEN i = 7 THEN 'nan'::DOUBLE ELSE i + 0.5 END::DOUBLE AS amount,
		CASE WHEN i = 7 THEN DATE 'infinity' ELSE DATE '2024-01-01' + (i %% 10)::INTEGER END AS day,
		CASE WHEN i = 7 THEN 7.5 ELSE i END::DOUBLE AS part_id, (i %% 9)::DOUBLE AS shop_id
		FROM range(%d) r(i)`, largeRows)).infer().Tables[0]
	if greatest := got.Column("amount").Stats.Max; greatest != largeRows-0.5 {
		t.Errorf("the greatest amount is %v", greatest)
	}
	if last := got.Column("day").Stats.Last.Format(time.DateOnly); last != "2024-01-10" {
		t.Errorf("the last day is %s", last)
	}
	if got.Column("part_id").Role == catalog.Key || got.Column("shop_id").Role != catalog.Key {
		t.Error("only whole numbers are ids")
	}
}
