package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"assay/internal/source/database/databasetest"
)

// TestDatabaseScript gives its scenario $DB, a user who may read nothing yet, and the command "admin SQL".
func TestDatabaseScript(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	user, address := db.User("hush-hush")
	closed := databasetest.Listen(t, nil)
	if err := closed.Close(); err != nil {
		t.Fatal(err)
	}
	params := scenarios("testdata/database")
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("DB", address)
		env.Setenv("DB_USER", user)
		env.Setenv("DOWN", "postgres://ana:hush-hush@"+closed.Addr().String()+"/shop")
		return setup(env)
	}
	params.Cmds["admin"] = func(ts *testscript.TestScript, _ bool, args []string) {
		_, err := db.Admin.Exec(args[0])
		ts.Check(err)
	}
	testscript.Run(t, params)
}
