package terminal

import (
	"strings"

	"assay/internal/locale"
	"assay/internal/problem"
)

// checkWidth is that of a check's name and of its status, each with the gap after it.
const checkWidth = 9

// Check draws one line of a health report, with what to do if it failed.
func (s Screen) Check(name, status, detail string, failure *problem.Error) string {
	name, status = padRight(name, checkWidth), padRight(status, checkWidth)
	if failure == nil {
		return s.hang(name+s.paint(quiet, status), locale.Printable(detail))
	}
	beside := s
	if s.Width > 0 {
		beside.Width = max(narrowestText, s.Width-2*checkWidth)
	}
	return Screen{}.hang(name+s.paint(figure, status), strings.TrimSuffix(beside.failure(failure, locale.English), "\n"))
}
