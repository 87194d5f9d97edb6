package registry

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/infer"
	"assay/internal/problem"
	"assay/internal/table"
	"assay/internal/workspace"
)

// Catalog is a source's catalog, with the edits laid over it.
type Catalog struct {
	Version int64          `json:"version" doc:"It grows with every edit. Send it back with the next one."`
	Catalog catalog.Fields `json:"catalog" doc:"The same fields as the YAML has. See docs/catalog.md."`
	Lapsed  []string       `json:"lapsed" nullable:"false" doc:"Why edits no longer fit the data. The next edit drops them."`
}

// CatalogText is a source's catalog as YAML.
type CatalogText struct {
	Version int64  `json:"version"`
	YAML    string `json:"yaml" doc:"What it leaves out is inferred."`
}

// Edit changes some pieces of a catalog, and leaves the rest.
type Edit struct {
	Version int64          `json:"version"`
	Changes catalog.Fields `json:"changes,omitempty" doc:"Part of a catalog. Entries are matched by name; remove: true drops one."`
	Renames []Rename       `json:"renames,omitempty" maxItems:"100" doc:"They apply after the changes."`
}

// Rename gives a metric, an entity or a link another name.
type Rename struct {
	catalog.Thing
	To string `json:"to" maxLength:"200"`
}

// Word is a synonym for a thing in a catalog.
type Word struct {
	catalog.Thing
	Word string `json:"word" maxLength:"200"`
}

// Metric is a figure to add to a catalog, or to define anew.
type Metric struct {
	Name        string     `json:"name" maxLength:"200"`
	Table       string     `json:"table" maxLength:"500"`
	Expression  string     `json:"expression" maxLength:"10000" doc:"An aggregate, such as sum(quantity * unit_price)."`
	Unit        table.Unit `json:"unit,omitempty" maxLength:"40"`
	Averaged    bool       `json:"averaged,omitempty" doc:"Set it when groups do not add up to the total, as with a ratio."`
	Description string     `json:"description,omitempty" maxLength:"2000"`
	Synonyms    []string   `json:"synonyms,omitempty" maxItems:"100"`
}

// anyVersion lets an edit apply to the catalog however it then stands.
const anyVersion = -1

// draft opens a source that the caller may use, and releases it after use.
func (r *Registry) draft(ctx context.Context, caller auth.Caller, id string, use func(row, workspace.Draft) error) error {
	s, err := r.find(ctx, caller, id)
	if err != nil {
		return err
	}
	d, err := r.config.Pool.Draft(ctx, s.organization, r.live(s))
	if err != nil {
		return r.withoutHome(err)
	}
	defer d.Runner.Session.Release()
	return use(s, d)
}

// Catalog returns a source's catalog.
func (r *Registry) Catalog(ctx context.Context, caller auth.Caller, id string) (c Catalog, err error) {
	err = r.draft(ctx, caller, id, func(s row, d workspace.Draft) (err error) {
		if c = (Catalog{Version: s.editsVersion, Lapsed: []string{}}); !s.limits.Limited {
			c.Lapsed = append(c.Lapsed, d.Lapsed...)
		}
		c.Catalog, err = d.Runner.Scope.Catalog.For(d.Runner.Scope.Access).Fields()
		return err
	})
	return c, err
}

// CatalogText returns a source's catalog as YAML.
func (r *Registry) CatalogText(ctx context.Context, caller auth.Caller, id string) (c CatalogText, err error) {
	err = r.draft(ctx, caller, id, func(s row, d workspace.Draft) error {
		text, err := d.Runner.Scope.Catalog.For(d.Runner.Scope.Access).YAML()
		c = CatalogText{Version: s.editsVersion, YAML: string(text)}
		return err
	})
	return c, err
}

// SetCatalogText replaces all of a source's edits.
func (r *Registry) SetCatalogText(ctx context.Context, caller auth.Caller, id string, c CatalogText) (Catalog, error) {
	// Overlay reports a file that cannot be read.
	mapping, _ := catalog.MappingIn([]byte(c.YAML))
	return r.editMapped(ctx, caller, id, max(c.Version, 0), &mapping, func(d workspace.Draft) (*catalog.Catalog, error) {
		return d.Unedited.Overlay([]byte(c.YAML))
	})
}

// Edit changes pieces of a source's catalog.
func (r *Registry) Edit(ctx context.Context, caller auth.Caller, id string, e Edit) (Catalog, error) {
	return r.edit(ctx, caller, id, max(e.Version, 0), func(d workspace.Draft) (*catalog.Catalog, error) {
		c, err := overlay(d, e.Changes)
		for _, rename := range e.Renames {
			if err == nil {
				err = c.Rename(rename.Thing, rename.To)
			}
		}
		return c, err
	})
}

// TeachWord adds a synonym.
func (r *Registry) TeachWord(ctx context.Context, caller auth.Caller, id string, w Word) (Catalog, error) {
	return r.edit(ctx, caller, id, anyVersion, func(d workspace.Draft) (*catalog.Catalog, error) {
		c := d.Runner.Scope.Catalog.Clone()
		return c, c.Teach(w.Thing, w.Word)
	})
}

// TeachMetric adds a metric, or changes the one with its name.
func (r *Registry) TeachMetric(ctx context.Context, caller auth.Caller, id string, m Metric) (Catalog, error) {
	return r.edit(ctx, caller, id, anyVersion, func(d workspace.Draft) (*catalog.Catalog, error) {
		return overlay(d, catalog.Fields{"metrics": []Metric{m}})
	})
}

// overlay relies on JSON being YAML.
func overlay(d workspace.Draft, changes catalog.Fields) (*catalog.Catalog, error) {
	text, err := json.Marshal(changes)
	if err != nil {
		return nil, err
	}
	c, err := d.Runner.Scope.Catalog.Overlay(text)
	if err != nil {
		return nil, infer.Unlined(err)
	}
	return c, nil
}

var errOvertaken = errors.New("the catalog has a later version")

// edit saves only how the new catalog differs from the inferred one, once that has been checked against the data.
func (r *Registry) edit(ctx context.Context, caller auth.Caller, id string, version int64,
	next func(workspace.Draft) (*catalog.Catalog, error),
) (Catalog, error) {
	return r.editMapped(ctx, caller, id, version, nil, next)
}

// editMapped is edit under another mapping, unless that is nil.
func (r *Registry) editMapped(ctx context.Context, caller auth.Caller, id string, version int64, mapping *[]catalog.Mapping,
	next func(workspace.Draft) (*catalog.Catalog, error),
) (Catalog, error) {
	const mostTries = 10
	if _, err := r.findManaged(ctx, caller, id); err != nil {
		return Catalog{}, err
	}
	err := errOvertaken
	for try := 0; errors.Is(err, errOvertaken) && (try == 0 || version == anyVersion && try < mostTries); try++ {
		err = r.redraft(ctx, caller, id, mapping, func(s row, d workspace.Draft) error {
			if version != anyVersion && version != s.editsVersion {
				return overtaken()
			}
			edits, err := checked(ctx, d, next)
			if err != nil {
				return err
			}
			return r.change(ctx, caller, id, func(tx *sql.Tx, now row) error {
				if now.editsVersion != s.editsVersion {
					return overtaken()
				}
				return s.set(ctx, tx, "edits = $3, edits_version = edits_version + 1", string(edits))
			})
		})
	}
	if infer.IsMisfit(err) {
		err = problem.From(err).OfKind(problem.Usage)
	}
	if err != nil {
		return Catalog{}, err
	}
	return r.Catalog(ctx, caller, id)
}

func checked(ctx context.Context, d workspace.Draft, next func(workspace.Draft) (*catalog.Catalog, error)) ([]byte, error) {
	edited, err := next(d)
	if err != nil {
		return nil, err
	}
	edits, err := edited.EditsSince(d.Unedited)
	if err != nil {
		return nil, err
	}
	scope := d.Runner.Scope
	scope.Catalog = d.Unedited
	if _, err = infer.Override(ctx, d.Runner.Session, scope, edits); infer.IsMisfit(err) {
		err = infer.Unlined(err)
	}
	return edits, err
}

func overtaken() error {
	return refused(problem.Conflict, "The catalog was not changed.", "Someone else has edited it since you read it.",
		"Load it again, and make your change once more.").Because(errOvertaken)
}
