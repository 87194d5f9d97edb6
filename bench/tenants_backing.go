package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"assay/internal/auth"
	"assay/internal/store"
)

// backing is a new schema and a new folder of a bucket, on the servers that the scripts in .ci start.
type backing struct {
	schema string
	admin  *pgx.Conn
	store  *store.Store
	env    []string
	// backends holds the processor time of each Postgres process that has served the schema.
	backends map[int32]float64
}

func openBacking(ctx context.Context) (*backing, error) {
	b := &backing{schema: "bench_" + strings.ToLower(rand.Text()), backends: map[int32]float64{}}
	address, err := url.Parse(os.Getenv("ASSAY_TEST_POSTGRES_URL"))
	if err != nil {
		return nil, err
	}
	if b.admin, err = pgx.Connect(ctx, address.String()); err != nil {
		return nil, err
	}
	if _, err := b.admin.Exec(ctx, "CREATE SCHEMA "+b.schema); err != nil {
		return nil, err
	}
	address.RawQuery += "&search_path=" + b.schema + "&application_name=" + b.schema
	b.env = []string{"ASSAY_DATABASE_URL=" + address.String(), "ASSAY_SECRET_KEY=" + rand.Text() + rand.Text(),
		"ASSAY_BUCKET_URL=s3://test/" + b.schema + "?endpoint=" + os.Getenv("ASSAY_TEST_S3_URL"),
		"AWS_ACCESS_KEY_ID=assay", "AWS_SECRET_ACCESS_KEY=" + os.Getenv("ASSAY_TEST_S3_SECRET")}
	b.store, err = store.OnPostgres(address.String())
	return b, err
}

func (b *backing) close() error {
	_, err := b.admin.Exec(context.Background(), "DROP SCHEMA "+b.schema+" CASCADE")
	return errors.Join(err, b.store.Close(), b.admin.Close(context.Background()))
}

// addOrganization returns a token of a new organization's admin.
func addOrganization(s *store.Store) (string, error) {
	ctx, accounts := context.Background(), auth.NewAccounts(s, time.Now, slog.Default())
	organization, err := accounts.CreateOrganization(ctx, "Tenant")
	if err != nil {
		return "", err
	}
	admin, err := accounts.AddMember(ctx, organization.ID,
		auth.Newcomer{Name: "Admin", Email: "admin@example.com", Role: auth.Admin})
	if err != nil {
		return "", err
	}
	token, err := accounts.CreateToken(ctx, admin, auth.TokenRequest{Name: "Benchmark"})
	return token.Secret, err
}

// usage is what a server and its Postgres have taken so far.
type usage struct{ serverMS, postgresMS, residentMB, storeKB float64 }

func (b *backing) usage(c caller) (u usage, err error) {
	if err := c.awaitRest(); err != nil {
		return u, err
	}
	seconds, err := c.metric("process_cpu_seconds_total")
	if err != nil {
		return u, err
	}
	if u.residentMB, err = c.residentMB(); err != nil {
		return u, err
	}
	var processes []int32
	err = b.admin.QueryRow(context.Background(), `SELECT
		(SELECT sum(pg_total_relation_size(oid))::float8 / 1e3 FROM pg_class
			WHERE relnamespace::regnamespace::text = $1 AND relkind = 'r'),
		array(SELECT pid FROM pg_stat_activity WHERE application_name = $1)`, b.schema).Scan(&u.storeKB, &processes)
	for _, process := range processes {
		// The first figure is nanoseconds on a processor. Only Linux has it.
		if text, err := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", process)); err == nil {
			b.backends[process], _ = strconv.ParseFloat(strings.Fields(string(text))[0], 64)
		}
	}
	for _, nanoseconds := range b.backends {
		u.postgresMS += nanoseconds / 1e6
	}
	u.serverMS = 1000 * seconds
	return u, err
}

// since divides what was taken after an earlier look among some things.
func (b *backing) since(before usage, c caller, things int) (usage, error) {
	now, err := b.usage(c)
	n := float64(things)
	return usage{(now.serverMS - before.serverMS) / n, (now.postgresMS - before.postgresMS) / n,
		(now.residentMB - before.residentMB) / n, (now.storeKB - before.storeKB) / n}, err
}
