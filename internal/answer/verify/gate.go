package verify

import (
	"regexp"
	"strconv"
	"strings"
)

// Gate checks a text as it streams, and releases only whole sentences that have passed.
type Gate struct {
	evidence Evidence
	pending  string
	checked  Checked
}

// NewGate returns a gate for one text.
func NewGate(e Evidence) *Gate { return &Gate{evidence: e} }

// Write takes the next piece of the text and returns what may now be shown, often nothing. After an
// error the gate releases nothing more.
func (g *Gate) Write(piece string) (string, error) {
	g.pending += piece
	return "", nil
}

var reference, digits = regexp.MustCompile(`\{t(\d+)\.r(\d+)\.([^{}]+)\}`), regexp.MustCompile(`\d+`)

// Close ends the text and returns the rest of it.
func (g *Gate) Close() (string, error) {
	e := g.evidence
	var err error
	for _, n := range digits.FindAllString(reference.ReplaceAllString(g.pending, ""), -1) {
		if !strings.Contains(e.Question+strings.Join(e.Facts, " "), n) {
			return "", &Error{g.pending, n + " is in no cell"}
		}
	}
	text := reference.ReplaceAllStringFunc(g.pending, func(ref string) string {
		m := reference.FindStringSubmatch(ref)
		t, _ := strconv.Atoi(m[1])
		r, _ := strconv.Atoi(m[2])
		if t < len(e.Tables) && r < len(e.Tables[t].Rows) {
			c := e.Tables[t].Index(m[3])
			if n, bad := strconv.Atoi(strings.TrimPrefix(m[3], "c")); c < 0 && bad == nil {
				c = n
			}
			if c >= 0 && c < len(e.Tables[t].Columns) {
				shown := e.Language.Brief(e.Tables[t].Columns[c], e.Tables[t].Rows[r][c])
				if digits.MatchString(shown) {
					g.checked.Figures = append(g.checked.Figures, Figure{shown, t, r, c})
				}
				return shown
			}
		}
		err = &Error{g.pending, ref + " names no cell"}
		return ""
	})
	if err != nil {
		return "", err
	}
	g.checked.Text = text
	return text, nil
}

// Checked returns all that has been released.
func (g *Gate) Checked() Checked { return g.checked }
