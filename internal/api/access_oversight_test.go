package api_test

import (
	"net/http"

	"assay/internal/api/apitest"
	"assay/internal/auth"
)

// A deletion stops at its wrong name here. It is tested whole in internal/api/oversight.
func init() {
	addRows(map[string]row{
		"list-audit-log": {least: auth.Admin}, "download-audit-log": {least: auth.Admin}, "get-model-usage": {least: auth.Admin},
		"set-model-budget": {least: auth.Admin, request: func(*world, *apitest.Client) call { return call{body: `{"tokens": null}`} }},
		"delete-organization": {least: auth.Admin, browserOnly: true, status: http.StatusBadRequest,
			request: func(*world, *apitest.Client) call { return call{body: `{"name": "Another name"}`} }},
	})
}
