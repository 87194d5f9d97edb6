package fanout_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"assay/internal/engine"
	"assay/internal/fanout"
)

// randomTables makes tables t0, t1, … whose id is unique, and whose a and b are unique, repeat or are
// NULL by chance. Half of them declare their key.
func randomTables(random *rand.Rand, count int) (setup string, keys map[string]string) {
	keys = map[string]string{}
	for i := range count {
		var rows []string
		spread := 3 + random.IntN(4)
		for id, a := range random.Perm(5 + random.IntN(5)) {
			if i%3 > 0 {
				a = random.IntN(spread)
			}
			rows = append(rows, fmt.Sprintf("(%d, %d, nullif(%d, 0), %d)", id, a, random.IntN(spread), 1+random.IntN(9)))
		}
		setup += fmt.Sprintf("CREATE TABLE t%d AS FROM (VALUES %s) t(id, a, b, amount);", i, strings.Join(rows, ", "))
		if i%2 == 0 {
			keys[fmt.Sprint("t", i)] = "id"
		}
	}
	return setup, keys
}

func randomJoin(random *rand.Rand, tables int) (from string, size int) {
	one := func(options ...string) string { return options[random.IntN(len(options))] }
	column := func(alias int) string { return fmt.Sprintf("x%d.%s", alias, one("id", "a", "b")) }
	source := func() string {
		return fmt.Sprintf(one("t%d", "t%d", "t%d", "(FROM t%d WHERE amount > 3)",
			"(SELECT a AS id, a, max(b) b, sum(amount) amount FROM t%d GROUP BY a)"), random.IntN(tables))
	}
	from, size = source()+" x0", 2+random.IntN(3)
	for i := 1; i < size; i++ {
		on := column(random.IntN(i)) + one(" = ", " = ", " = ", " = ", " < ") + column(i)
		on += one("", "", "", "", "", " AND "+column(i)+" = 1", " AND "+column(0)+" = 1", " OR "+column(i)+" = 2")
		from += fmt.Sprintf(" %s %s x%d ON %s", one("JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"), source(), i, on)
	}
	return from, size
}

func TestVerdictMatchesTheTrueRepeats(t *testing.T) {
	t.Parallel()
	const tables, statements = 12, 120
	random := rand.New(rand.NewPCG(3, 4))
	setup, keys := randomTables(random, tables)
	session, c := open(t, setup, keys)
	repeating := 0
	for range statements {
		from, size := randomJoin(random, tables)
		summed, group := random.IntN(size), []string{"'all'", fmt.Sprintf("x%d.a", random.IntN(size))}[random.IntN(2)]
		repeats := len(run(t, session, fmt.Sprintf("SELECT x%d.id, %s FROM %s WHERE x%[1]d.id IS NOT NULL GROUP BY ALL HAVING count(*) > 1", summed, group, from))) > 0
		statement := fmt.Sprintf("SELECT %s, sum(x%d.amount) FROM %s GROUP BY 1", group, summed, from)
		finding, err := fanout.Check(t.Context(), session, engine.Guarded{SQL: statement, Catalog: c})
		if err != nil || (finding != nil) != repeats {
			t.Errorf("%s: got %v, %v, but repeats is %v", statement, finding != nil, err, repeats)
		}
		if repeats {
			repeating++
		}
	}
	if t.Logf("%d of %d statements repeat rows", repeating, statements); repeating < statements/5 || repeating > statements*4/5 {
		t.Error("the statements are too one-sided to test much")
	}
}
