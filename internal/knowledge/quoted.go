package knowledge

import (
	"context"
	"slices"
	"strings"

	"assay/internal/exhibit"
	"assay/internal/knowledge/passage"
	"assay/internal/store"
)

// Texts is a source's documents as one transaction sees them. It reads each when it is first asked for.
type Texts struct {
	Source
	from   store.Querier
	byName map[string]string
}

// TextsOf reads nothing yet.
func TextsOf(from store.Querier, s Source) *Texts { return &Texts{s, from, map[string]string{}} }

// Citing is a pattern for LIKE that finds the JSON which holds a citation of the source.
func (t *Texts) Citing() string { return store.Containing(`"source":"` + t.ID + `","path":`) }

// Lack reports whether some citation of the source holds text that its document no longer has.
func (t *Texts) Lack(ctx context.Context, citations []exhibit.Citation) (bool, error) {
	for _, c := range citations {
		if c.Source != t.ID {
			continue
		}
		text, err := t.of(ctx, c.Path)
		if err != nil {
			return false, err
		}
		// A line is looked for alone, since an edit elsewhere moves the borders between passages.
		if slices.ContainsFunc(strings.Split(c.Passage, "\n"), func(line string) bool {
			return strings.TrimSpace(line) != "" && !strings.Contains(text, spaced(line))
		}) {
			return true, nil
		}
	}
	return false, nil
}

func (t *Texts) of(ctx context.Context, name string) (string, error) {
	if text, isRead := t.byName[name]; isRead {
		return text, nil
	}
	passages, err := store.Collect(ctx, t.from, func(p *passage.Passage) []any { return []any{store.JSON(p)} },
		`SELECT p.content FROM documents d JOIN passages p ON p.organization = d.organization AND p.document = d.id
		WHERE d.organization = $1 AND d.source = $2 AND d.name = $3 ORDER BY p.number`, t.Organization, t.ID, name)
	if err != nil {
		return "", err
	}
	var whole strings.Builder
	for _, p := range passages {
		whole.WriteString(p.Text() + "\n")
	}
	t.byName[name] = spaced(whole.String())
	return t.byName[name], nil
}

// spaced puts one space around each word, so that "Net 30" is not found in "Net 300".
func spaced(text string) string { return " " + strings.Join(strings.Fields(text), " ") + " " }
