package semantic

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/infer"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/query"
)

// Carried reports on an import.
type Carried struct {
	Tables  int `json:"tables"`
	Columns int `json:"columns"`
	Links   int `json:"links"`
	Metrics int `json:"metrics"`
	// LeftOut and Notes are sentences.
	LeftOut []string `json:"left_out" nullable:"false" doc:"What could not be carried over, and why."`
	Notes   []string `json:"notes" nullable:"false" doc:"What was carried over, and is worth a look."`
}

// Comment words the report as comments for the top of a catalog file.
func (c Carried) Comment(language locale.Language) string {
	lines := slices.Concat([]string{language.Say(locale.M("semantic.carried",
		"tables", c.Tables, "columns", c.Columns, "links", c.Links, "metrics", c.Metrics))}, c.LeftOut, c.Notes)
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&text, "# %s\n", locale.OneLine(line))
	}
	return text.String()
}

type importer struct {
	*model
	Carried
	ctx      context.Context
	session  *engine.Session
	scope    query.Scope
	language locale.Language
	// err is a failure that is not the model's fault.
	err error
}

// Import returns the scope's catalog with a model laid over it. Keys and links are checked in the data, and
// metrics compiled; what fails, or would give another figure than the model means, is left out and reported.
func Import(ctx context.Context, s *engine.Session, scope query.Scope, file []byte, l locale.Language) (*catalog.Catalog, Carried, error) {
	m, err := parse(file)
	if err != nil {
		return nil, Carried{}, err
	}
	scope.Catalog = scope.Catalog.Clone()
	im := &importer{model: m, Carried: Carried{LeftOut: []string{}, Notes: []string{}}, ctx: ctx, session: s, scope: scope, language: l}
	for _, d := range m.datasets {
		im.try("table", d.name, &im.Tables, func() error { return im.table(d) })
	}
	if im.Tables == 0 && im.err == nil {
		return nil, Carried{}, problem.New("The semantic model does not fit this source.", "The source has none of the model's tables.",
			"Import it into the source that the model describes.").OfKind(problem.Usage).See("docs/catalog.md#semantic-models")
	}
	for _, r := range m.relationships {
		im.try("relationship", r.name, &im.Links, func() error { return im.link(r) })
	}
	for _, d := range m.datasets {
		im.fields(d)
	}
	for _, given := range m.metrics {
		im.try("metric", given.name, &im.Metrics, func() error { return im.metric(given) })
	}
	for _, o := range m.unsupported {
		im.leaveOut(o.kind, o.name, l.Say(o.reason))
	}
	return im.scope.Catalog, im.Carried, im.err
}

// try counts a thing that was carried over, and reports one that was not.
func (im *importer) try(kind, name string, count *int, carry func() error) {
	if im.err != nil {
		return
	}
	err := carry()
	unfit, isUnfit := errors.AsType[misfit](err)
	switch {
	case err == nil:
		*count++
	case isUnfit:
		im.leaveOut(kind, name, im.language.Say(unfit.Message))
	case infer.IsMisfit(err):
		im.leaveOut(kind, name, im.language.Translate(infer.Unlined(err).Cause))
	default:
		im.err = err
	}
}

func (im *importer) leaveOut(kind, name, reason string) {
	im.LeftOut = append(im.LeftOut, im.language.Say(locale.M("semantic.left_out."+kind, "name", name, "reason", reason)))
}

// apply keeps the changes only if they hold in the data.
func (im *importer) apply(changes catalog.Fields) error {
	text, err := json.Marshal(changes)
	if err != nil {
		return err
	}
	edited, err := infer.Override(im.ctx, im.session, im.scope, text)
	if err == nil {
		im.scope.Catalog = edited
	}
	return err
}

func (im *importer) dataset(name string) (*dataset, error) {
	at := slices.IndexFunc(im.datasets, func(d *dataset) bool { return strings.EqualFold(d.name, name) })
	if at < 0 || im.datasets[at].table == nil {
		return nil, because("unknown", "name", name)
	}
	return im.datasets[at], nil
}

var (
	namePart   = regexp.MustCompile("\"([^\"]+)\"|`([^`]+)`|\\[([^]]+)]|([^.\\s\"`()]+)")
	dottedName = regexp.MustCompile(`^(?:` + namePart.String() + `)(?:\.(?:` + namePart.String() + `))*$`)
)

// find goes by a table's name, and by its schema too where several have that name.
func (im *importer) find(source string) (*catalog.Table, error) {
	if source = strings.TrimSpace(source); !dottedName.MatchString(source) {
		return nil, because("query")
	}
	path := strings.Split(namePart.ReplaceAllString(source, "$1$2$3$4"), ".")
	for n := min(len(path), 2); n > 0; n-- {
		wanted := strings.Join(path[len(path)-n:], ".")
		found := slices.DeleteFunc(slices.Clone(im.scope.Catalog.Tables), func(t *catalog.Table) bool {
			own := []string{t.Name}
			if t.Physical != nil {
				own = t.Physical.Path
			}
			return !strings.EqualFold(strings.Join(own[max(len(own)-n, 0):], "."), wanted)
		})
		if len(found) == 1 {
			return found[0], nil
		}
	}
	return nil, because("no_table", "table", path[len(path)-1])
}

func (im *importer) table(d *dataset) error {
	t, err := im.find(d.source)
	if err != nil {
		return err
	}
	d.table = t
	d.describe(t.Name, &t.Description, &t.Synonyms)
	set := func(kind string, fields []string, edit func(columns []string) catalog.Fields) {
		im.try(kind, d.name, new(int), func() error {
			columns, err := d.columns(fields)
			if err != nil || len(columns) == 0 {
				return err
			}
			return im.apply(catalog.Fields{"tables": []catalog.Fields{edit(columns)}})
		})
	}
	set("key", d.key, func(key []string) catalog.Fields { return catalog.Fields{"name": t.Name, "key": key} })
	if d.time != "" {
		set("time", []string{d.time}, func(time []string) catalog.Fields { return catalog.Fields{"name": t.Name, "time": time[0]} })
	}
	return nil
}

// describe keeps the synonyms that a thing has, and adds the model's name for it where that differs.
func (w wording) describe(own string, description *string, synonyms *[]string) {
	if w.description != "" {
		*description = strings.TrimSpace(w.description)
	}
	for _, word := range slices.Concat([]string{w.name}, w.synonyms) {
		isSame := func(other string) bool { return spoken(other) == spoken(word) }
		if spoken(word) != "" && !strings.HasPrefix(word, unspoken) && !isSame(own) && !slices.ContainsFunc(*synonyms, isSame) {
			*synonyms = append(*synonyms, spoken(word))
		}
	}
}

func spoken(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), " "))
}
