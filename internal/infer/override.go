package infer

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/problem"
	"assay/internal/query"
)

// Override returns the scope's catalog with the user's YAML laid over it, by catalog.Overlay. What the
// user changed is then checked: keys and links against the data, and metrics by compiling them.
func Override(ctx context.Context, s *engine.Session, scope query.Scope, yaml []byte) (*catalog.Catalog, error) {
	if err := scope.Access.Require(scope.Catalog.Source); err != nil {
		return nil, err
	}
	edited, err := scope.Catalog.Overlay(yaml)
	if err != nil {
		return nil, err
	}
	r := review{probe{ctx: ctx, session: s}, scope.Catalog, edited}
	for _, check := range []func() error{r.checkKeys, r.checkLinks, r.checkEntities} {
		if err := check(); r.err != nil {
			return nil, r.err
		} else if err != nil {
			return nil, err
		}
	}
	scope.Catalog = edited
	if err := r.checkMetrics(scope); err != nil {
		return nil, err
	}
	return edited, nil
}

// review compares an edited catalog with the inferred one, and checks only what differs.
type review struct {
	probe
	inferred, edited *catalog.Catalog
}

func refused(subject, cause, remedy string) error {
	return problem.New(fmt.Sprintf("The catalog file's %s cannot be used.", subject), cause, remedy).See(catalog.EditingPage)
}

func notAKey(subject, table string, key []string) error {
	return refused(subject, fmt.Sprintf("(%s) repeats or is empty in some rows of %s.", strings.Join(key, ", "), table),
		"Name columns that differ in every row.")
}

func (r *review) checkKeys() error {
	for _, t := range r.edited.Tables {
		if len(t.Key) > 0 && !slices.Equal(t.Key, r.inferred.Table(t.Name).Key) && !r.isKey(t, t.Key) {
			return notAKey("key of "+t.Name, t.Name, t.Key)
		}
	}
	return nil
}

func (r *review) checkLinks() error {
	for _, l := range r.edited.Links {
		if slices.ContainsFunc(r.inferred.Links, func(known catalog.Link) bool { return sameJoin(known, l) }) {
			continue
		}
		subject := fmt.Sprintf("link %q", l.Name)
		if fault := checkLinkShape(r.edited, l); fault != "" {
			return refused(subject, fault, "Correct its columns.")
		}
		if !r.isUnique(r.edited.Table(l.To), l.ToColumns) {
			return refused(subject, fmt.Sprintf("(%s) repeats in %s, so sums across the link would count rows twice.", strings.Join(l.ToColumns, ", "), l.To),
				"Swap from and to, or add the columns that make the to side unique.")
		}
	}
	return nil
}

func (r *review) checkEntities() error {
	for i := range r.edited.Entities {
		e := &r.edited.Entities[i]
		if known := r.inferred.Entity(e.Name); known != nil && known.Table == e.Table && known.Repeats == e.Repeats &&
			slices.Equal(known.Key, e.Key) && slices.Equal(known.Label, e.Label) {
			e.LabelRepeats = known.LabelRepeats
			continue
		}
		t := r.edited.Table(e.Table)
		if len(e.Key) == 0 && e.Repeats {
			return refused(fmt.Sprintf("entity %q", e.Name), "It repeats, but has no key.", "Give it a key.")
		}
		if len(e.Key) == 0 {
			e.Key = t.Key
		}
		e.Repeats = e.Repeats || !slices.Equal(e.Key, t.Key) && !r.isKey(t, e.Key)
		e.LabelRepeats = r.labelRepeats(*e)
	}
	return nil
}

// checkMetrics compiles the user's metrics, and drops inferred ones that the edits have cut off.
func (r *review) checkMetrics(scope query.Scope) error {
	relinked := !reflect.DeepEqual(r.inferred.Links, r.edited.Links)
	var kept []catalog.Metric
	for _, m := range r.edited.Metrics {
		var err error
		if !m.Inferred || relinked && strings.Contains(m.Expression, ".") {
			_, err = query.Compile(r.ctx, query.Query{Measures: []query.Measure{{Metric: m.Name}}}, scope, query.DuckDB)
		}
		switch {
		case err == nil:
			kept = append(kept, m)
		case r.ctx.Err() != nil:
			return err
		case !m.Inferred:
			fault := problem.From(err)
			return refused(fmt.Sprintf("metric %q", m.Name), fault.Problem+" "+fault.Cause, fault.Remediation)
		}
	}
	r.edited.Metrics = kept
	return nil
}
