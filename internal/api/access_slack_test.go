package api_test

import (
	"net/http"

	"assay/internal/api/apitest"
	"assay/internal/auth"
)

// The calls that would reach Slack stop at their body. They are tested against a stand-in in internal/api/slack.
func init() {
	sends := func(body any) func(*world, *apitest.Client) call {
		return func(*world, *apitest.Client) call { return call{body: body} }
	}
	addRows(map[string]row{
		"get-slack": {least: auth.Admin}, "disconnect-slack": {least: auth.Admin},
		"connect-slack":        {least: auth.Admin, request: sends("{}"), status: http.StatusBadRequest},
		"allow-slack-channels": {least: auth.Admin, request: sends(`{"channels": []}`)},
		"receive-slack-event":  {request: sends("{}"), status: http.StatusUnauthorized},
	})
}
