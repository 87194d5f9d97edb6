package cli

import (
	"context"
	"slices"
	"strings"

	"assay/internal/app"
	"assay/internal/cli/terminal"
	"assay/internal/locale"
)

type doctorCommand struct {
	jsonFlag
	dataFlags
	plannerFlags
}

func (c *doctorCommand) run() int {
	settings := c.settings(output{}, c.plannerFlags)
	var checks []app.Check
	newAttendant(&settings).attend(func(ctx context.Context) { checks = app.Examine(ctx, settings) })

	code := exitAnswered
	if slices.ContainsFunc(checks, func(check app.Check) bool { return check.Status == app.Broken }) {
		code = exitFailed
	}
	report := struct {
		OK     bool        `json:"ok"`
		Checks []app.Check `json:"checks"`
	}{code == exitAnswered, checks}
	return afterWriting(code, c.writeEither(report, func(screen terminal.Screen) string {
		var text strings.Builder
		for _, check := range checks {
			text.WriteString(screen.Check(check.Name, string(check.Status), check.Detail, check.Error))
		}
		for _, check := range checks {
			if check.Grants != "" {
				text.WriteString("\nFor a database user who can only read, have its administrator run:\n\n")
				for line := range strings.Lines(check.Grants) {
					text.WriteString("  " + locale.Printable(strings.TrimSuffix(line, "\n")) + "\n")
				}
			}
		}
		return text.String()
	}))
}
