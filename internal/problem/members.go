package problem

import (
	"regexp"
	"slices"
	"strings"
)

// modelPages are where the errors of a call to a model point.
var modelPages = []string{"docs/models.md#errors", "docs/members.md#the-model"}

var (
	// setting finds a flag, a variable or a command.
	setting = regexp.MustCompile("(^| )--[a-z]|\\b(ASSAY|AWS|AZURE)_[A-Z]|_API_KEY\\b|[` ]assay [a-z]")
	// orSetting finds one that is only the second of two things to do.
	orSetting = regexp.MustCompile(`, or (raise|set|pass|with) .*\.$`)
	passedOn  = regexp.MustCompile(`(?i)\bask (whoever|the operator|them)\b`)
	sentence  = regexp.MustCompile(`\S.*?(\.\s|$)`)
)

// ForMembers returns the error as it is for someone who can change nothing on the server: with none of its
// addresses, paths and settings, and with a remedy that they can act on.
func (e Error) ForMembers() *Error {
	if slices.Contains(modelPages, e.DocsURL) {
		e.Cause = "The fault lies with the model, and not with your data."
		e.Remediation = "Ask again, or use plainer words. If it repeats, give an admin the trace id."
		return &e
	}
	// A database's own words can name its host and user.
	e.Cause, _, _ = strings.Cut(e.Cause, " The server said: ")
	var remedies []string
	for _, remedy := range sentence.FindAllString(e.Remediation, -1) {
		if remedy = strings.TrimSpace(remedy); setting.MatchString(remedy) {
			remedy = orSetting.ReplaceAllString(remedy, ".")
		}
		// A member can pass on a request to whoever runs the server.
		if !setting.MatchString(remedy) || passedOn.MatchString(remedy) {
			remedies = append(remedies, remedy)
		}
	}
	switch {
	case !setting.MatchString(e.Remediation):
	case len(remedies) == 0 || strings.Contains(e.Remediation, "ASSAY_HOME"):
		e.Cause, e.Remediation = "The cause lies in how the server is set up.", "Try again. If it repeats, give an admin the trace id."
	default:
		e.Remediation = strings.Join(remedies, " ")
	}
	return &e
}
