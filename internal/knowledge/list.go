package knowledge

import (
	"cmp"
	"context"
	"slices"

	"assay/internal/access"
	"assay/internal/problem"
	"assay/internal/store"
)

// granted returns the condition that keeps the rows of the caller's sources.
func granted(a access.Access) (condition string, args parameters, err error) {
	if err := a.Require(access.Joint(a.Sources...)); err != nil {
		return "", nil, err
	}
	args = parameters{a.Organization}
	condition = "organization = $1 AND source IN " + list(&args, a.Sources)
	return condition, args, nil
}

// Documents lists those of the caller's sources, by source and name, with the files that could not be read.
func (x *Index) Documents(ctx context.Context, a access.Access) ([]Document, error) {
	condition, args, err := granted(a)
	if err != nil {
		return nil, err
	}
	documents, err := store.Rows(ctx, x.store, func(d *Document) []any { return []any{store.JSON(d), &d.Source} },
		`SELECT description, source FROM documents WHERE `+condition, args...)
	slices.SortFunc(documents, func(a, b Document) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Name, b.Name))
	})
	return documents, err
}

// Page returns a document, and all the text of one of its pages in order. A blank or scanned page has no passages.
func (x *Index) Page(ctx context.Context, a access.Access, source, name string, page int) (Document, []Passage, error) {
	type found struct {
		Document
		id string
	}
	if a.Require(source) != nil {
		return Document{}, nil, problem.Missing("document")
	}
	documents, err := store.Rows(ctx, x.store, func(f *found) []any { return []any{store.JSON(&f.Document), &f.Source, &f.id} },
		`SELECT description, source, id FROM documents WHERE organization = $1 AND source = $2 AND name = $3`,
		a.Organization, source, store.Text(name))
	switch {
	case err != nil:
		return Document{}, nil, err
	case len(documents) == 0:
		return Document{}, nil, problem.Missing("document")
	case documents[0].Problem != nil:
		return Document{}, nil, documents[0].Problem.OfKind(problem.Unanswerable)
	case page < 1 || page > documents[0].Pages:
		return Document{}, nil, problem.Missing("page")
	}
	passages, err := x.passagesOf(ctx, a.Organization, documents[0].id, page, page)
	return documents[0].Document, passages, err
}

func (x *Index) passagesOf(ctx context.Context, organization, edition string, firstPage, lastPage int) ([]Passage, error) {
	return store.Rows(ctx, x.store, func(p *Passage) []any { return []any{store.JSON(&p.Passage), &p.Number} },
		`SELECT content, number FROM passages WHERE organization = $1 AND document = $2 AND page BETWEEN $3 AND $4 ORDER BY number`,
		organization, edition, firstPage, lastPage)
}
