package bigquery_test

import (
	"context"
	"errors"
	"math"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/query"
	"assay/internal/source/database"
	"assay/internal/source/database/warehousetest"
	"assay/internal/table"
)

var (
	selectOne = query.Statement{SQL: "SELECT 1"}
	running   = ok(`{"jobComplete": false}`)
)

func TestEveryJobIsCappedAndTimed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		values     map[string]string
		payer, cap string
	}{
		{nil, "shop", "10737418240"},
		{map[string]string{"max_bytes_billed": "1 TB", "billing_project": "finance"}, "finance", "1000000000000"},
	} {
		s := serve(t, c.values, routes{getResults: inTurn(page(0, ""))})
		warehousetest.Rows(t, s.Conn, "SELECT ?, ?", "it's", "")
		want := `{"jobTimeoutMs":"120000","labels":{"app":"assay"},"query":{"maximumBytesBilled":"` + c.cap + `",` +
			`"parameterMode":"POSITIONAL",` +
			`"query":"SELECT ?, ?","queryParameters":[{"parameterType":{"type":"STRING"},"parameterValue":{"value":"it's"}},` +
			`{"parameterType":{"type":"STRING"},"parameterValue":{"value":""}}],"useLegacySql":false}}`
		jobs, cancelled := s.seen()
		if len(jobs) != 1 || string(jobs[0].Configuration) != want || jobs[0].JobReference.ProjectID != c.payer || len(cancelled) > 0 {
			t.Errorf("got the jobs %s, and cancelled %v", jobs, cancelled)
		}
	}
}

func TestCells(t *testing.T) {
	t.Parallel()
	var fields, values []string
	var cells []warehousetest.Cell
	for _, c := range []struct {
		native, sent string
		is           table.Type
		want         any
	}{
		{"INTEGER", `"9223372036854775807"`, table.Integer, int64(math.MaxInt64)},
		{"INTEGER", `null`, table.Integer, nil},
		{"NUMERIC", `"-1234567.89"`, table.Number, -1234567.89},
		{"FLOAT", `"1.5E10"`, table.Number, 1.5e10},
		{"FLOAT", `"-Infinity"`, table.Number, nil},
		{"BOOLEAN", `"true"`, table.Boolean, true},
		{"STRING", `""`, table.Text, ""},
		{"DATE", `"2024-02-29"`, table.Date, time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)},
		{"DATETIME", `"2024-12-31T23:59:59.999999"`, table.Timestamp, time.Date(2024, 12, 31, 23, 59, 59, 999999000, time.UTC)},
		{"TIMESTAMP", `"-1"`, table.Timestamp, time.Date(1969, 12, 31, 23, 59, 59, 999999000, time.UTC)},
	} {
		fields, values = append(fields, `{"name": "c", "type": "`+c.native+`"}`), append(values, `{"v": `+c.sent+`}`)
		cells = append(cells, warehousetest.Cell{SQL: c.native, Type: c.is, Want: c.want})
	}
	s := serve(t, nil, routes{getResults: func(r *http.Request) reply {
		if r.FormValue("formatOptions.useInt64Timestamp") != "true" {
			t.Error("instants would come as rounded seconds")
		}
		return ok(`{"jobComplete": true, "totalRows": "1", "schema": {"fields": [` + strings.Join(fields, ",") +
			`]}, "rows": [{"f": [` + strings.Join(values, ",") + `]}]}`)
	}})
	warehousetest.Cells(t, s.Conn, nil, cells)
}

func TestWaitsAndReadsEveryPageThroughPassingFaults(t *testing.T) {
	t.Parallel()
	pages := routes{
		"":       inTurn(running, running, page(3, "second", "1", "2")),
		"second": inTurn(refusal(http.StatusForbidden, "rateLimitExceeded", "Too fast"), page(3, "third")),
		"third":  inTurn(reply{http.StatusBadGateway, "<html>"}, page(3, "", "3")),
	}
	s := serve(t, nil, routes{
		insertJob:  inTurn(refusal(http.StatusServiceUnavailable, "backendError", "Retry"), ok(started)),
		getResults: func(r *http.Request) reply { return pages[r.FormValue("pageToken")](r) },
	})
	if got := warehousetest.Rows(t, s.Conn, "SELECT n").Rows; !reflect.DeepEqual(got, [][]any{{int64(1)}, {int64(2)}, {int64(3)}}) {
		t.Errorf("got %v", got)
	}
	if jobs, _ := s.seen(); len(jobs) != 2 || jobs[0].JobReference != jobs[1].JobReference {
		t.Errorf("a repeated request must name the same job: %s", jobs)
	}
}

func TestCancelReachesTheJob(t *testing.T) {
	t.Parallel()
	for route, answer := range map[string]reply{insertJob: ok(started), getResults: running} {
		ctx, cancel := context.WithCancel(t.Context())
		s := serve(t, nil, routes{route: func(*http.Request) reply {
			cancel()
			return answer
		}})
		err := s.Run(ctx, selectOne, warehousetest.Discard)
		jobs, cancelled := s.seen()
		if !errors.Is(err, context.Canceled) || !slices.Equal(cancelled, []string{jobs[0].JobReference.JobID}) {
			t.Errorf("during %s: got %v, and cancelled %v", route, err, cancelled)
		}
	}
}

func TestFaults(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		route string
		reply reply
		want  database.Fault
		says  string
	}{
		{getResults, refusal(500, "bytesBilledLimitExceeded", "Query exceeded limit for bytes billed"), database.Exhausted,
			"max_bytes_billed"},
		{insertJob, ok(`{"status": {"state": "DONE", "errorResult": {"reason": "bytesBilledLimitExceeded"}}}`), database.Exhausted,
			"10GiB"},
		{insertJob, refusal(403, "accessDenied", "User does not have bigquery.jobs.create permission"), database.Denied, "jobs.create"},
		{insertJob, refusal(403, "quotaExceeded", "Custom quota exceeded"), database.Crowded, "quota"},
		{insertJob, refusal(403, "billingNotEnabled", "Enable it"), database.NotAdmitted, "Billing"},
		{insertJob, reply{429, ""}, database.Crowded, "too many requests"},
		{insertJob, refusal(503, "backendError", "Retry"), database.Down, "down"},
		{insertJob, reply{http.StatusTemporaryRedirect, ""}, database.Unknown, "failed"},
		{getResults, refusal(404, "notFound", "Not found: Table shop:sales.gone"), database.Gone, "sales.gone"},
		{getResults, refusal(404, "notFound", "Not found: Dataset shop:gone"), database.NoDatabase, "shop:gone"},
		{getResults, refusal(400, "invalidQuery", "Unrecognized name: gone at [1:8]"), database.Gone, "no longer exists"},
		{getResults, refusal(400, "invalidQuery", "int64 overflow: 9223372036854775807 + 1"), database.BadValue, "out of range"},
		{getResults, refusal(499, "stopped", "Job execution was cancelled: Job timed out after 30 sec"), database.Slow, "timed out"},
		{getResults, refusal(400, "resourcesExceeded", "Resources exceeded"), database.Exhausted, "memory"},
		{getResults, page(3, "", "1"), database.Dropped, "lost"},
		{getToken, reply{400, `{"error": "invalid_grant", "error_description": "Invalid JWT Signature."}`}, database.WrongPassword,
			"key"},
	} {
		t.Run(string(c.want), func(t *testing.T) {
			t.Parallel()
			err := serve(t, nil, routes{c.route: inTurn(c.reply)}).Run(t.Context(), selectOne, warehousetest.Discard)
			logged := warehousetest.Logged(err)
			if !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.says) || strings.Contains(logged, accessToken) {
				t.Errorf("%v gave %s", c.reply, logged)
			}
		})
	}
}
