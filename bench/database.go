package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

var schemaTables = flag.Int("tables", 500, "tables in the database whose first question is timed")

const shopScript = `
CREATE TABLE customers (customer_id int PRIMARY KEY, name text, region text);
CREATE TABLE orders (order_id int PRIMARY KEY, customer_id int REFERENCES customers, order_date date, sales numeric(12, 2));
INSERT INTO customers SELECT n, 'Customer ' || n, (ARRAY['North', 'South', 'East', 'West'])[n % 4 + 1] FROM generate_series(1, 500) n;
INSERT INTO orders SELECT n, n % 500 + 1, DATE '` + today + `' - n % 1100, n % 9973 / 7.0 FROM generate_series(1, 100000) n;
CREATE INDEX ON orders (order_date); ANALYZE`

// wideTable has ten columns and 2,000 rows. It refers to an earlier table, and names a customer with no declared key.
const wideTable = `
CREATE TABLE %[1]s (%[1]s_id int PRIMARY KEY, %[2]s_id int REFERENCES %[2]s, customer_id int, name text, status text, note text,
	created_date date, quantity int, weight numeric(10, 2), is_active boolean);
INSERT INTO %[1]s SELECT n, n %% 500 + 1, n %% 499 + 1, '%[1]s ' || n, (ARRAY['open', 'held', 'closed'])[n %% 3 + 1], md5(n::text),
	DATE '2024-01-01' + n %% 700, n %% 40, n / 3.0, n %% 2 = 0 FROM generate_series(1, 2000) n`

// measureDatabase times Assay on a PostgreSQL database that it makes on the server of .ci/postgres.
func (b bench) measureDatabase() (err error) {
	address, err := url.Parse(os.Getenv("ASSAY_TEST_POSTGRES_URL"))
	if err != nil || address.Host == "" {
		fmt.Print("\nThe database part was skipped: run the benchmark under .ci/postgres.\n")
		return nil
	}
	ctx, name := context.Background(), "bench_"+strings.ToLower(rand.Text())
	server, err := pgx.Connect(ctx, address.String())
	if err != nil {
		return err
	}
	defer func() {
		_, dropErr := server.Exec(ctx, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)")
		err = errors.Join(err, dropErr, server.Close(ctx))
	}()
	if _, err := server.Exec(ctx, "CREATE DATABASE "+name); err != nil {
		return err
	}
	address.Path = name
	db, err := pgx.Connect(ctx, address.String())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close(ctx)) }()
	if _, err := db.Exec(ctx, shopScript); err != nil {
		return err
	}
	err = b.serving(filepath.Join(b.dir, "database"), []string{address.String()}, func(c caller) error { return c.compareWith(ctx, db) })
	if err != nil {
		return err
	}
	return b.measureSchema(ctx, db, address.String())
}

// compareWith sets whole answers over HTTP against the slowest of their statements, sent straight to the database.
func (c caller) compareWith(ctx context.Context, db *pgx.Conn) error {
	fmt.Print("\n| over HTTP, on 100,000 orders in PostgreSQL | answer ms | database ms | added ms |\n| --- | --: | --: | --: |\n")
	for _, question := range questions {
		whole, own := make([]sample, 1+*runs), make([]sample, 1+*runs)
		for i := range whole {
			var err error
			if whole[i], err = c.post("question", question); err == nil {
				own[i].elapsed, err = slowestStatement(ctx, db, whole[i])
			}
			if err != nil {
				return err
			}
		}
		answer, database := 1000*percentile(whole[1:], 0.5).Seconds(), 1000*percentile(own[1:], 0.5).Seconds()
		fmt.Printf("| %s | %.1f | %.1f | %.1f |\n", question, answer, database, answer-database)
	}
	return nil
}

func slowestStatement(ctx context.Context, db *pgx.Conn, answered sample) (slowest time.Duration, _ error) {
	if _, err := answered.rows(); err != nil {
		return 0, err
	}
	var answer struct {
		Trace struct {
			Steps []struct {
				SQL        string
				Parameters []any
			}
		}
	}
	if err := json.Unmarshal(answered.output, &answer); err != nil {
		return 0, err
	}
	for _, step := range answer.Trace.Steps {
		start := time.Now()
		if _, err := db.Exec(ctx, step.SQL, append([]any{pgx.QueryExecModeExec}, step.Parameters...)...); err != nil {
			return 0, err
		}
		slowest = max(slowest, time.Since(start))
	}
	return slowest, nil
}

// measureSchema times the first command on many tables, which samples them and infers the catalog, and then a second.
func (b bench) measureSchema(ctx context.Context, db *pgx.Conn, address string) error {
	names := []string{"customers"}
	for i := range *schemaTables - 2 {
		name := tableName(i)
		script := strings.Replace(fmt.Sprintf(wideTable, name, names[i/3]), "customers_id", "buyer_id", 1)
		if _, err := db.Exec(ctx, script); err != nil {
			return err
		}
		names = append(names, name)
	}
	fmt.Printf("\n| %d tables in PostgreSQL | seconds | peak MB |\n| --- | --: | --: |\n", len(names)+1)
	for _, run := range []string{"first question", "second question"} {
		s, err := timed(b.assay, "ask", "--json", "--home", filepath.Join(b.dir, "schema"), "--today", today, "sales by region", address)
		if err == nil {
			_, err = s.rows()
		}
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.2f | %d |\n", run, s.elapsed.Seconds(), peakMB([]sample{s}))
	}
	return nil
}
