package catalog

import (
	"maps"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Fields is a catalog, a part of one or an edit of one, with the fields that its YAML has.
type Fields = map[string]any

// lists are the fields whose entries are matched by name.
var lists = []string{"tables", "columns", "links", "entities", "metrics"}

// derived are the fields that always come from the data.
var derived = []string{"rows", "type", "stats", "rivals", "warnings", "inferred", "label_repeats"}

// Fields returns the catalog in a form that can be written as JSON.
func (c *Catalog) Fields() (fields Fields, err error) {
	text, err := yaml.Marshal(c)
	if err == nil {
		err = yaml.Unmarshal(text, &fields)
	}
	return fields, err
}

// EditsSince returns the least file that Overlay turns base into this catalog with, or nothing if they
// are alike. All that it leaves out keeps following the data.
func (c *Catalog) EditsSince(base *Catalog) ([]byte, error) {
	before, err := base.withLedgersOf(c).Fields()
	if err != nil {
		return nil, err
	}
	after, err := c.Fields()
	if err != nil {
		return nil, err
	}
	if edits := changes(before, after); len(edits) > 0 {
		return yaml.Marshal(edits)
	}
	return nil, nil
}

func changes(before, after Fields) Fields {
	edits, every := Fields{}, Fields{}
	maps.Copy(every, before)
	maps.Copy(every, after)
	for field := range every {
		switch was, now := before[field], after[field]; {
		// An inferred formula changes only with the one that it is built on.
		case reflect.DeepEqual(was, now), slices.Contains(derived, field), field == "expression" && after["inferred"] == true:
		case field == "notes":
			old, _ := was.([]any)
			all, _ := now.([]any)
			edits[field] = slices.DeleteFunc(all, func(note any) bool { return slices.Contains(old, note) })
		case !slices.Contains(lists, field):
			edits[field] = now
		default:
			if changed := changedEntries(entries(was), entries(now)); len(changed) > 0 {
				edits[field] = changed
			}
		}
	}
	return edits
}

func changedEntries(before, after []Fields) (changed []Fields) {
	gone := map[any]Fields{}
	for _, entry := range before {
		gone[entry["name"]] = entry
	}
	for _, entry := range after {
		if edits := changes(gone[entry["name"]], entry); len(edits) > 0 {
			edits["name"] = entry["name"]
			changed = append(changed, edits)
		}
		delete(gone, entry["name"])
	}
	var removed []Fields
	for _, entry := range before {
		if gone[entry["name"]] != nil {
			removed = append(removed, Fields{"name": entry["name"], "remove": true})
		}
	}
	// Removals come first, since a name that differs only in case would otherwise be removed once added.
	return append(removed, changed...)
}

func entries(list any) (all []Fields) {
	items, _ := list.([]any)
	for _, item := range items {
		if entry, ok := item.(Fields); ok {
			all = append(all, entry)
		}
	}
	return all
}

// Pieces splits what EditsSince wrote into files of one entry each, in the order in which they apply.
func Pieces(file []byte) (pieces [][]byte, err error) {
	var root Fields
	if err := yaml.Unmarshal(file, &root); err != nil {
		return nil, notYAML(err)
	}
	for _, piece := range split(root) {
		text, err := yaml.Marshal(piece)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, text)
	}
	return pieces, nil
}

func split(entry Fields) (pieces []Fields) {
	own := maps.Clone(entry)
	for _, list := range lists {
		delete(own, list)
		for _, inner := range entries(entry[list]) {
			for _, piece := range split(inner) {
				pieces = append(pieces, Fields{list: []Fields{piece}})
				if name, ok := entry["name"]; ok {
					pieces[len(pieces)-1]["name"] = name
				}
			}
		}
	}
	if _, named := own["name"]; len(own) > 1 || len(own) == 1 && !named {
		pieces = append(pieces, own)
	}
	return pieces
}
