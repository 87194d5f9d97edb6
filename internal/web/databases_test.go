package web_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/source/database/databasetest"
	"assay/internal/web/webtest"
)

func TestFromAFormToALocalCopy(t *testing.T) {
	db := databasetest.Postgres(t)
	user, address := db.User("hush-hush")
	var script strings.Builder
	for n := range 120 {
		fmt.Fprintf(&script, "CREATE TABLE archive_%03d (id int);", n)
	}
	db.Exec(script.String() + `CREATE TABLE "<b>odd</b>" (id int);
		CREATE TABLE sales (id int PRIMARY KEY, amount int, updated_at timestamp);
		INSERT INTO sales VALUES (1, 10, '2024-01-01'), (2, 20, '2024-06-01'); CREATE VIEW sales_ratio AS SELECT id / 0 AS n FROM sales;
		ANALYZE sales; GRANT SELECT ON ALL TABLES IN SCHEMA public TO ` + user)
	at, _ := url.Parse(address)
	s := apitest.Start(t, apitest.Options{Serving: app.Serving{AllowNetworks: []string{"loopback"}}})
	p := webtest.Open(t, s)
	p.SignIn(s.Admin)
	p.Visit("/sources?connect")
	p.Click("Add a database")
	for label, text := range map[string]string{"Host": at.Hostname(), "Port": at.Port(), "User": user, "Password": "wrong",
		"Database": db.Name} {
		p.Type(label, text)
	}
	p.Click("Test")
	p.See("refused the user name, or its password")
	p.Type("Password", "hush-hush")
	p.Click("Test")
	p.See("may read 123 tables")
	p.See("public.<b>odd</b>")
	p.See("23 more")
	p.Click("Keep a local copy")
	p.Click("All tables, and those added later")
	p.Type("Search tables", "SALES")
	p.Gone("archive_000")
	p.Click("Choose those found")
	p.Click("Use the proposed column")
	p.See("2 of 123 chosen")
	p.Look("database-new")
	p.Click("Add the source")
	p.See("Rows 1–2 of 2")
	p.See("The table sales_ratio was left out.")

	db.Exec("ALTER TABLE sales ADD note text")
	p.Click("Sync now")
	p.Click("Changes to the schema (1)")
	p.See("The column note was added to sales.")
	p.Click("How each table was copied")
	p.See("Whole. Its columns or its key changed.")
	p.Click("Grants for a read-only user")
	p.See("CREATE ROLE assay_reader")
	p.Look("database-source")

	p.Click("css=.databases-card a")
	p.See("2 of 123 chosen")
	p.See("Stored. Leave it empty")
	p.Click("Keep a local copy")
	p.Click("Save")
	p.See("The database, live")
}
