package route

import (
	"io"
	"mime"
	"net/http"
	"path"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"assay/internal/auditlog"
)

// Stream is the output of a handler that writes its own response.
type Stream = huma.StreamResponse

func stream(write func(*Exchange)) *Stream {
	return &Stream{Body: func(ctx huma.Context) { write(Of(ctx.Context())) }}
}

// JSON responds with a status that the handler chooses.
func JSON(status int, body any) *Stream {
	return stream(func(x *Exchange) { x.writeJSON(status, body) })
}

// Redirect sends the browser on.
func Redirect(address string) *Stream {
	return stream(func(x *Exchange) { http.Redirect(x, x.request, address, http.StatusSeeOther) })
}

// Download responds with a file, which a browser saves under name, or shows if name is empty. One with a name is
// recorded in the audit log first. An error before the first byte is reported as usual. A later one breaks the
// connection, so that part of a file never passes for the whole.
func Download(name, contentType string, write func(io.Writer) error) *Stream {
	return stream(func(x *Exchange) {
		if err := x.recordDownload(name); err != nil {
			x.Fail(err)
			return
		}
		x.Header().Set("Content-Type", contentType)
		if name != "" {
			x.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
		}
		if err := write(x); err != nil {
			begun := x.Status != 0
			if x.Fail(err); begun {
				panic(http.ErrAbortHandler)
			}
		}
	})
}

// recordDownload leaves out the file's name, which may be made of values from the data.
func (x *Exchange) recordDownload(name string) error {
	if name == "" {
		return nil
	}
	return x.router.Record(x.through(x.request.Context()), x.Caller.Actor(), auditlog.Event{Action: auditlog.Downloaded,
		Target: x.request.PathValue("id"), Subject: strings.TrimPrefix(x.request.URL.RequestURI(), Prefix),
		Details: auditlog.Details{"format": strings.TrimPrefix(path.Ext(name), ".")}})
}

// Bytes is Download for content that is ready.
func Bytes(name, contentType string, content []byte) *Stream {
	return Download(name, contentType, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
