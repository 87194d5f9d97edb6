package api_test

import (
	"net/http"

	"assay/internal/auth"
)

// A caller who is admitted meets the protocol's own check of the headers. Its tools are tested in cmd/assay.
func init() {
	addRows(map[string]row{"mcp": {least: auth.Viewer, status: http.StatusUnsupportedMediaType}})
}
