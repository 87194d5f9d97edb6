// Package suite holds the tests of result values, which every engine must pass alike. Those for an engine
// are skipped unless its script in .ci has started it:
//
//	.ci/postgres .ci/mariadb .ci/trino .ci/snowflake .ci/sqlglot go test ./internal/query/suite
package suite
