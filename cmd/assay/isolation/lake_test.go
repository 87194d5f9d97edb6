// Package isolation_test shows that no tenant of a lake meets another's rows, through any door and from any store.
package isolation_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"assay/internal/source/bucket/buckettest"
	"assay/internal/source/lake/laketest"
	"assay/internal/sqltree"
)

// tenant has values that occur in no other's rows, so that finding one anywhere shows where it came from.
type tenant struct {
	id, customer string
	amount       int
	// customers is how many rows its table of them has.
	customers int
}

// The ids are prefixes of each other, or hold what a path, a glob or SQL could take for its own.
var tenants = []tenant{
	{"acme", "Quillfeather", 7101931, 2},
	{"acme2", "Brambleworth", 7202932, 2},
	{"acme/eu", "Thistledown", 7303933, 2},
	{"acme*", "Marrowgate", 7404934, 2},
	{`[a]cm? "x"`, "Fennelwick", 7505935, 2},
	{"x' OR '1'='1", "Gorsehollow", 7606936, 2},
}

// misfiled marks the rows that lie under one tenant's path and name another, or none. They are nobody's.
var misfiled = tenant{customer: "Strayvolume", amount: 7909939}

func (t tenant) markers() []string {
	if t.amount == 0 {
		return []string{t.customer}
	}
	return []string{t.customer, fmt.Sprint(t.amount), fmt.Sprintf("7,%03d,%03d", t.amount/1000%1000, t.amount%1000)}
}

// tables returns each table's rows under a tenant's path.
func tables(at int) map[string]string {
	own, other := tenants[at], sqltree.QuoteText(tenants[(at+1)%len(tenants)].id)
	rows := fmt.Sprintf("(VALUES (%[1]s, 'C1', '%[2]s', %[3]d), (%[1]s, 'C2', 'Zenith', 5), "+
		"(%[4]s, 'C3', '%[5]s', %[6]d), (NULL, 'C4', '%[5]s', %[6]d)) r(connection_id, customer_id, name, amount)",
		sqltree.QuoteText(own.id), own.customer, own.amount, other, misfiled.customer, misfiled.amount)
	return map[string]string{
		"dim_customers": "SELECT connection_id, customer_id, name, 'Ex' || name || 'ish' AS segment FROM " + rows,
		"fact_order_lines": "SELECT connection_id, 'O' || customer_id AS order_id, 1 AS line_no, customer_id, " +
			"DATE '2024-06-01' AS order_date, amount AS extended_price FROM " + rows,
	}
}

func writeLake(t *testing.T) string {
	files := laketest.Files{}
	for at, each := range tenants {
		for name, rows := range tables(at) {
			files[laketest.Part(name, each.id)] = rows
		}
	}
	return files.Into(t, t.TempDir())
}

// writeUnscoped writes the lake's rows as plain tables, which is what a tenant would get if scoping were lost.
func writeUnscoped(t *testing.T) string {
	files := laketest.Files{}
	for name := range tables(0) {
		var parts []string
		for at := range tenants {
			// Each tenant's keys stay apart, so that the tables still link.
			parts = append(parts, fmt.Sprintf("SELECT * REPLACE (customer_id || 'T%d' AS customer_id) FROM (%s)", at, tables(at)[name]))
		}
		files[name+".parquet"] = strings.ReplaceAll(strings.Join(parts, " UNION ALL "), "'O' || customer_id", "uuid()::TEXT")
	}
	return files.Into(t, t.TempDir())
}

// stores put a lake somewhere, and return its address.
var stores = map[string]func(t *testing.T, lake string) string{
	"folder": func(_ *testing.T, lake string) string { return lake },
	"s3":     func(t *testing.T, lake string) string { return uploaded(t, buckettest.S3(t), lake) },
	"azure":  func(t *testing.T, lake string) string { return uploaded(t, buckettest.Azure(t), lake) },
}

func uploaded(t *testing.T, b buckettest.Bucket, lake string) string {
	b.Upload(t, lake)
	for name, value := range b.Env {
		must(t, os.Setenv(name, value)) //nolint:usetesting // t.Setenv rules out parallel tests, and all set the same values
	}
	return b.Address
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
