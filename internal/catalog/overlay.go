package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"assay/internal/problem"
)

// MaxFileBytes is the size of the largest catalog file, enough for about 100,000 columns.
const MaxFileBytes = 16 << 20

// Overlay returns a copy of the catalog with a file's settings laid over it. Entries are matched by name,
// and what the file leaves out stays as it is. Names and roles are checked; whether keys and links hold
// in the data, and whether expressions compile, is for the caller to check.
func (c *Catalog) Overlay(file []byte) (*Catalog, error) {
	root, err := parseFile(file)
	if err != nil {
		return nil, err
	}
	edited := c.Clone()
	if root == nil {
		return edited, nil
	}
	lists, err := setFields(root, edited, "tables", "links", "entities", "metrics")
	if err != nil {
		return nil, err
	}
	edited.Notes = union(c.Notes, edited.Notes)
	err = errors.Join(
		checkTimeZone(root, edited.TimeZone),
		checkFiscalYear(root, edited.FiscalYearStart),
		eachEntry(lists["tables"], edited.overlayTable))
	if err != nil {
		return nil, problem.From(err)
	}
	inferred := c.withLedgersOf(edited)
	edited.Metrics = inferred.Clone().Metrics
	err = errors.Join(
		overlayList(lists["links"], &edited.Links, func(l Link) string { return l.Name }, edited.checkLink),
		overlayList(lists["entities"], &edited.Entities, func(e Entity) string { return e.Name }, edited.checkEntity),
		overlayList(lists["metrics"], &edited.Metrics, func(m Metric) string { return m.Name }, edited.checkMetric))
	if err != nil {
		return nil, problem.From(err)
	}
	edited.adoptMetrics(inferred)
	return edited, nil
}

func parseFile(file []byte) (*yaml.Node, error) {
	if len(file) > MaxFileBytes {
		return nil, fileError(fmt.Sprintf("It is larger than %d MB.", MaxFileBytes>>20), "Keep only the entries that you changed.")
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(file))
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, notYAML(err)
	case !errors.Is(decoder.Decode(&second), io.EOF):
		return nil, fileError("It holds more than one YAML document.", "Join them into one.")
	case document.Content[0].Tag == "!!null":
		return nil, nil
	}
	return document.Content[0], nil
}

func (c *Catalog) overlayTable(entry *yaml.Node, name string) error {
	t := c.Table(name)
	if t == nil {
		return unknown(entry, "table", name, namesOf(c.Tables, func(t *Table) string { return t.Name }))
	}
	notes := t.Notes
	lists, err := setFields(entry, t, "name", "columns", "rows", "rivals", "warnings")
	if err != nil {
		return err
	}
	t.Notes = union(notes, t.Notes)
	err = eachEntry(lists["columns"], func(entry *yaml.Node, name string) error {
		if err := t.respell(entry, &name); err != nil {
			return err
		}
		column := t.Column(name)
		before := *column
		if _, err := setFields(entry, column, "name", "type", "stats"); err != nil || reflect.DeepEqual(before, *column) {
			return err
		}
		return errors.Join(t.checkColumn(entry, column), c.checkCurrency(entry, t, column))
	})
	if err != nil {
		return err
	}
	return t.check(entry)
}

// overlayList changes, adds and removes the entries of a list.
func overlayList[T any](list *yaml.Node, items *[]T, nameOf func(T) string, check func(*yaml.Node, *T) error) error {
	known := namesOf(*items, nameOf)
	return eachEntry(list, func(entry *yaml.Node, name string) error {
		var item T
		i := find(*items, name, nameOf)
		if i >= 0 {
			item = (*items)[i]
		}
		skipped, err := setFields(entry, &item, "remove")
		if err != nil {
			return err
		}
		var remove bool
		if node := skipped["remove"]; node != nil && node.Decode(&remove) != nil {
			return lineError(node, "remove must be true or false.", "Correct that line.")
		}
		switch {
		case remove && i < 0:
			return unknown(entry, "entry to remove named", name, known)
		case remove:
			*items = slices.Delete(*items, i, i+1)
			return nil
		case i < 0:
			i, *items = len(*items), append(*items, item)
		}
		(*items)[i] = item
		return check(entry, &(*items)[i])
	})
}

// eachEntry visits a list of mappings that each have a name of their own. The list may be missing.
func eachEntry(list *yaml.Node, visit func(entry *yaml.Node, name string) error) error {
	if list == nil || list.Tag == "!!null" {
		return nil
	}
	if list.Kind != yaml.SequenceNode {
		return lineError(list, "a list is expected here.", `Start each entry with "- name:".`)
	}
	seen := map[string]bool{}
	for _, entry := range list.Content {
		var named struct{ Name string }
		if entry.Decode(&named) != nil || strings.TrimSpace(named.Name) == "" {
			return lineError(entry, "this entry has no name, or has a field twice.", `Start it with "- name:", and give each field once.`)
		}
		if seen[named.Name] {
			return lineError(entry, fmt.Sprintf("%q is listed twice.", named.Name), "Join the two entries.")
		}
		seen[named.Name] = true
		if err := visit(entry, named.Name); err != nil {
			return err
		}
	}
	return nil
}

// setFields sets the fields that a mapping gives, in the struct that target points to. It leaves the
// skipped ones alone, and returns their values.
func setFields(mapping *yaml.Node, target any, skip ...string) (map[string]*yaml.Node, error) {
	if mapping.Kind != yaml.MappingNode {
		return nil, lineError(mapping, `lines of the form "field: value" are expected here.`, "Compare it with the output of assay catalog.")
	}
	var names []string
	fields := map[string]reflect.Value{}
	for field, value := range reflect.ValueOf(target).Elem().Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "-" {
			names, fields[name] = append(names, name), value
		}
	}
	given := map[string]*yaml.Node{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], pair[1]
		field, known := fields[key.Value]
		switch {
		case given[key.Value] != nil:
			return nil, lineError(key, fmt.Sprintf("%s is given twice.", key.Value), "Join the two.")
		case slices.Contains(skip, key.Value):
		case !known:
			return nil, unknown(key, "field", key.Value, union(names, skip))
		default:
			field.SetZero()
			if value.Decode(field.Addr().Interface()) != nil {
				return nil, lineError(value, fmt.Sprintf("%s must be %s.", key.Value, expected[field.Kind()]), "Correct that line.")
			}
		}
		given[key.Value] = value
	}
	return given, nil
}

var expected = map[reflect.Kind]string{reflect.Bool: "true or false", reflect.String: "text", reflect.Int: "a whole number",
	reflect.Slice: "a list, such as [a, b]",
	reflect.Map:   "names with their values, such as {a: b}"}

// adoptMetrics marks the metrics that the user wrote or changed as theirs, and carries a changed formula
// into the inferred metrics that were built on it, as margin is on sales.
func (c *Catalog) adoptMetrics(inferred *Catalog) {
	for i := range c.Metrics {
		m := &c.Metrics[i]
		was := inferred.Metric(m.Name)
		m.Inferred = was != nil && was.Inferred && was.Table == m.Table && was.Expression == m.Expression
		if was != nil && was.Inferred && !m.Inferred && m.Description == was.Description {
			m.Description = ""
		}
	}
	for _, was := range inferred.Metrics {
		now := c.Metric(was.Name)
		if now == nil || now.Inferred {
			continue
		}
		edit := *now
		builtOn := func(m Metric) bool {
			return m.Inferred && m.Table == was.Table && strings.Contains(m.Expression, was.Expression)
		}
		for i, m := range c.Metrics {
			if builtOn(m) && edit.Table == was.Table {
				c.Metrics[i].Expression = strings.ReplaceAll(m.Expression, was.Expression, "("+edit.Expression+")")
			}
		}
		if edit.Table != was.Table {
			c.Metrics = slices.DeleteFunc(c.Metrics, builtOn)
		}
	}
}

func union(first, second []string) []string {
	all := slices.Clone(first)
	for _, item := range second {
		if !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}

func namesOf[T any](items []T, nameOf func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = nameOf(item)
	}
	return names
}
