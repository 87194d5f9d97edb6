package sources

import (
	"context"
	"errors"
	"io"
	"net/http"

	"assay/internal/api/route"
	"assay/internal/auth"
	"assay/internal/problem"
	"assay/internal/registry"
	"assay/internal/source/file"
)

// formBytes is room for a form's own headers and boundaries, so that a file of exactly the limit fits.
const formBytes = 1 << 20

type uploadRequest struct {
	Name string `query:"name" maxLength:"100" doc:"Without one, the source is named after its first file."`
}

// NamedFile is a request about one file of a source.
type NamedFile struct {
	route.ByID
	File string `path:"file"`
}

type correctionRequest struct {
	NamedFile
	Body file.Corrections
}

func upload(id, method, path, summary string, status int) route.Op {
	return route.Op{ID: id, Method: method, Path: path, Summary: summary, Role: auth.Member, Status: status,
		Upload: "multipart/form-data", MaxBytes: registry.MaxUploadBytes + formBytes}
}

func mountFiles(r *route.Router, sources *registry.Registry) {
	route.Add(r, upload("upload-source", http.MethodPost, "/sources", "Upload files as a new source", http.StatusCreated),
		func(ctx context.Context, caller auth.Caller, in *uploadRequest) (*detail, error) {
			return route.Reply(sources.Upload(ctx, caller, in.Name, filesOf(route.Request(ctx))))
		})
	route.Add(r, upload("add-files", http.MethodPost, "/sources/{id}/files", "Add files, replacing those of the same name",
		http.StatusOK),
		func(ctx context.Context, caller auth.Caller, in *route.ByID) (*detail, error) {
			return route.Reply(sources.AddFiles(ctx, caller, in.ID, filesOf(route.Request(ctx))))
		})
	route.Add(r, upload("replace-file", http.MethodPut, "/sources/{id}/files/{file}",
		"Replace a file, keeping its tables' names", http.StatusOK),
		func(ctx context.Context, caller auth.Caller, in *NamedFile) (*detail, error) {
			return route.Reply(sources.ReplaceFile(ctx, caller, in.ID, in.File, filesOf(route.Request(ctx))))
		})
	route.Add(r, route.Op{ID: "remove-file", Method: http.MethodDelete, Path: "/sources/{id}/files/{file}", Role: auth.Member,
		Summary: "Remove a file"},
		func(ctx context.Context, caller auth.Caller, in *NamedFile) (*detail, error) {
			return route.Reply(sources.RemoveFile(ctx, caller, in.ID, in.File))
		})
	route.Add(r, route.Op{ID: "correct-file", Method: http.MethodPut, Path: "/sources/{id}/files/{file}/corrections",
		Role:    auth.Member,
		Summary: "Say how a file is to be read, and import it again"},
		func(ctx context.Context, caller auth.Caller, in *correctionRequest) (*detail, error) {
			return route.Reply(sources.Correct(ctx, caller, in.ID, in.File, in.Body))
		})
	get(r, route.Op{ID: "retry-import", Method: http.MethodPost, Path: "/sources/{id}/retry", Role: auth.Member,
		Summary: "Import a source again"}, sources.Retry)
	get(r, route.Op{ID: "revert-source", Method: http.MethodPost, Path: "/sources/{id}/revert", Role: auth.Member,
		Summary: "Give up the changes that have not been imported"}, sources.Revert)
}

// filesOf yields the parts of a form that have a file name, as they arrive.
func filesOf(request *http.Request) registry.Files {
	return func(yield func(registry.Incoming, error) bool) {
		form, err := request.MultipartReader()
		for err == nil {
			part, partErr := form.NextPart()
			// A form that is cut short also wraps io.EOF, so only the bare one marks its end.
			if err = partErr; err == io.EOF { //nolint:errorlint // see above
				return
			}
			if err == nil && part.FileName() != "" && !yield(registry.Incoming{Name: part.FileName(), Content: content{part}}, nil) {
				return
			}
		}
		yield(registry.Incoming{}, malformed(err))
	}
}

// content is a part whose errors blame the request.
type content struct{ part io.Reader }

func (c content) Read(buffer []byte) (int, error) {
	n, err := c.part.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = malformed(err)
	}
	return n, err
}

func malformed(err error) error {
	return problem.New("The upload was refused.", "It is not a whole multipart form.",
		"Send the files as curl -F file=@sales.csv does.").OfKind(problem.Usage).See("docs/sources.md").Because(err)
}
