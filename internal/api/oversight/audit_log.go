package oversight

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"assay/internal/api/route"
	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/export"
	"assay/internal/paging"
	"assay/internal/table"
)

type listInput struct {
	auditlog.Filter
	paging.Request
}

// Entries is a page of the audit log.
type Entries struct {
	paging.Page[auditlog.Entry]
	KeptDays int `json:"kept_days" doc:"How long an entry is kept."`
}

func mountAuditLog(r *route.Router, log auditlog.Log) {
	route.Add(r, route.Op{ID: "list-audit-log", Method: http.MethodGet, Path: "/audit-log", Role: auth.Admin,
		Summary: "List sign-ins, questions, downloads and changes to access, the newest first"},
		func(ctx context.Context, caller auth.Caller, in *listInput) (*route.Body[Entries], error) {
			page, err := log.List(ctx, caller.Organization, in.Filter, in.Request)
			return route.Reply(Entries{page, log.Days}, err)
		})
	route.Add(r, route.Op{ID: "download-audit-log", Method: http.MethodGet, Path: "/audit-log/file", Role: auth.Admin,
		Summary: "Download all the entries that a filter picks", Produces: map[string]any{"text/csv": nil}},
		func(ctx context.Context, caller auth.Caller, in *auditlog.Filter) (*route.Stream, error) {
			return route.Download("audit-log.csv", export.CSVType, func(w io.Writer) error {
				return writeAll(w, func(page paging.Request) (paging.Page[auditlog.Entry], error) {
					return log.List(ctx, caller.Organization, *in, page)
				})
			}), nil
		})
}

// writeAll holds one page at a time, so a log of any length fits in memory and no reading outlasts a slow client.
func writeAll(w io.Writer, list func(paging.Request) (paging.Page[auditlog.Entry], error)) error {
	for request := (paging.Request{Limit: paging.MaxLimit}); ; {
		var text bytes.Buffer
		page, err := list(request)
		if err == nil {
			err = export.CSV(&text, tableOf(page.Items), false)
		}
		if err != nil {
			return err
		}
		if request.After != "" {
			_, _ = text.ReadBytes('\n') // The headings were sent with the first page.
		}
		if _, err := text.WriteTo(w); err != nil || page.Next == "" {
			return err
		}
		request.After = page.Next
	}
}

func tableOf(entries []auditlog.Entry) (t table.Table) {
	for name := range strings.FieldsSeq("at action name member token viewing_as door address subject target details") {
		t.Columns = append(t.Columns, table.Column{Name: name, Type: table.Text})
	}
	for _, e := range entries {
		var details []string
		for _, name := range slices.Sorted(maps.Keys(e.Details)) {
			details = append(details, name+": "+e.Details[name])
		}
		t.Rows = append(t.Rows, []any{e.At.Format(time.RFC3339), string(e.Action), e.Name, e.Member, e.Token, e.ViewingAs,
			string(e.Door), e.Address, e.Subject, e.Target, strings.Join(details, "; ")})
	}
	return t
}
