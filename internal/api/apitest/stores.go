package apitest

import "testing"

// OnEach runs a test on SQLite and on Postgres, in parallel with each other and with other tests.
func OnEach(t *testing.T, test func(*testing.T, Options)) {
	t.Helper()
	t.Parallel()
	for name, postgres := range map[string]bool{"sqlite": false, "postgres": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, Options{Postgres: postgres})
		})
	}
}
