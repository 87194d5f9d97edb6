package bigquery

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"time"

	api "google.golang.org/api/bigquery/v2"
	"google.golang.org/api/option"

	"assay/internal/query"
	"assay/internal/source/database"
)

// pollWait is how long BigQuery holds a request for results while the job runs.
const pollWait = 10 * time.Second

type engine struct {
	address database.Address
	service *api.Service
	web     *database.Web
	timeout time.Duration
	byteCap int64
}

func open(a database.Address, s database.Settings) (database.Engine, error) {
	e := &engine{address: a, web: s.Web("", &tls.Config{}), timeout: s.Timeout}
	k, err := readKey(a)
	if err != nil {
		return nil, err
	}
	if e.byteCap, err = byteCap(a); err != nil {
		return nil, err
	}
	client, err := signIn(k, e.web)
	if err != nil {
		return nil, err
	}
	// Given a client, the library looks for no credentials of its own and asks no metadata server.
	e.service, err = api.NewService(context.Background(), option.WithHTTPClient(client), option.WithLogger(silent))
	return e, err
}

func (e *engine) Run(ctx context.Context, st query.Statement, sink database.Sink) error {
	job, err := e.start(ctx, st)
	finished := false
	if err == nil {
		finished, err = e.read(ctx, job, sink)
	}
	if _, refused := reasonOf(err); !finished && (!refused || passing(err)) {
		e.cancel(ctx, job)
	}
	return e.worded(err)
}

// start names the job itself, so that a repeated request starts no second one, and so that it can be
// cancelled whatever becomes of the reply.
func (e *engine) start(ctx context.Context, st query.Statement) (*api.JobReference, error) {
	config := &api.JobConfigurationQuery{Query: st.SQL, UseLegacySql: new(false), MaximumBytesBilled: e.byteCap}
	for _, arg := range st.Args {
		config.ParameterMode = "POSITIONAL"
		config.QueryParameters = append(config.QueryParameters, &api.QueryParameter{
			ParameterType: &api.QueryParameterType{Type: "STRING"},
			// An empty value that is left out would be NULL.
			ParameterValue: &api.QueryParameterValue{Value: fmt.Sprint(arg), ForceSendFields: []string{"Value"}}})
	}
	job := &api.Job{JobReference: &api.JobReference{ProjectId: payer(e.address), JobId: "assay_" + rand.Text()},
		Configuration: &api.JobConfiguration{Query: config, JobTimeoutMs: e.timeout.Milliseconds(),
			Labels: map[string]string{"app": "assay"}}}

	// The reply is awaited even after a cancel, since only it tells the location, which cancelling needs.
	patient, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(database.StopTimeout, stop) })()
	started, err := retried(ctx, e.service.Jobs.Insert(payer(e.address), job).Context(patient).Do)
	if reason, _ := reasonOf(err); reason == "duplicate" {
		return job.JobReference, nil
	} else if err != nil {
		return job.JobReference, err
	}
	if started.JobReference != nil {
		job.JobReference.Location = started.JobReference.Location
	}
	if started.Status != nil && started.Status.ErrorResult != nil {
		return job.JobReference, jobError(started.Status.ErrorResult)
	}
	return job.JobReference, nil
}

// read waits for the job and hands over its pages. It also reports whether the job was seen to finish.
func (e *engine) read(ctx context.Context, job *api.JobReference, sink database.Sink) (finished bool, err error) {
	call := e.service.Jobs.GetQueryResults(job.ProjectId, job.JobId).Location(job.Location).
		TimeoutMs(pollWait.Milliseconds()).FormatOptionsUseInt64Timestamp(true).Context(ctx)
	var result *reader
	for {
		page, err := retried(ctx, call.Do)
		if err != nil {
			return result != nil, err
		}
		if !page.JobComplete {
			continue
		}
		if result == nil {
			if result, err = newReader(page, sink); err != nil {
				return true, err
			}
		}
		if err := result.take(page); err != nil || page.PageToken == "" {
			return true, err
		}
		call.PageToken(page.PageToken)
	}
}

// cancel ignores a failure, after which the job's own time limit ends it.
func (e *engine) cancel(ctx context.Context, job *api.JobReference) {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), database.StopTimeout)
	defer stop()
	_, _ = e.service.Jobs.Cancel(job.ProjectId, job.JobId).Location(job.Location).Context(ctx).Do()
}

// Sampling reads whole blocks of about 1 GB, and is billed for those alone. A limit by itself bills the whole table.
func (*engine) Sampling(t *database.Table, rows int) string {
	percent := t.SamplePercent(rows)
	if percent == "" {
		return ""
	}
	return "TABLESAMPLE SYSTEM (" + percent + " PERCENT)"
}

func (*engine) Dialect(context.Context) (query.Dialect, error) { return query.BigQuery, nil }

// Identify runs a job that bills nothing, which proves the right to run jobs.
func (e *engine) Identify(ctx context.Context) (database.Server, error) {
	err := e.Run(ctx, query.Statement{SQL: "SELECT 1"}, database.EachRow(func([]any) error { return nil }))
	return database.Server{Version: "BigQuery", Encrypted: true}, err
}

func (e *engine) Close() error { return e.web.Close() }
