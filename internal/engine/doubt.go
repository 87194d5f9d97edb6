package engine

import (
	"context"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/sqltree"
)

// doubted is a column that is held as text because its dates or numbers could not be read for sure.
type doubted struct {
	Table, Column string
	catalog.Doubt
}

func doubtsOf(g Guarded, a access.Access) (all []doubted) {
	if len(a.Masked) > 0 {
		g.Catalog = g.Catalog.For(a)
	}
	for _, t := range g.Catalog.Tables {
		for _, c := range t.Columns {
			if _, isHidden := g.Inputs[t.Name]; c.Doubt != nil && !isHidden {
				all = append(all, doubted{t.Name, c.Name, *c.Doubt})
			}
		}
	}
	return all
}

// checkDoubts refuses a statement that does more with a doubted column than show it. A cast would guess
// what the file leaves open, and comparing or sorting would go by the letters.
func checkDoubts(ctx context.Context, statement string, read []sqltree.Table, doubts []doubted) error {
	for _, d := range doubts {
		if !slices.ContainsFunc(read, func(t sqltree.Table) bool { return t.Name == d.Table && slices.Contains(t.Columns, d.Column) }) {
			continue
		}
		root, err := sqltree.Parse(ctx, statement)
		if err != nil {
			return err
		}
		if d.isNeededBy(root) {
			return d.refusal()
		}
	}
	return nil
}

func (d doubted) isNeededBy(root sqltree.Node) bool {
	for field, value := range root {
		if field != "select_list" && d.isUsedIn(value) {
			return true
		}
	}
	return slices.ContainsFunc(root.Nodes("select_list"), func(item sqltree.Node) bool {
		return (item.Text("class") != "COLUMN_REF" || item.Text("alias") != "") && d.isUsedIn(map[string]any(item))
	})
}

func (d doubted) isNamedBy(n sqltree.Node) bool {
	path := n.Texts("column_names")
	if call := n.Node("qualified_name").Texts("path"); len(call) > 1 {
		path = call[:len(call)-1] // as in name.lower()
	}
	return len(path) > 0 && strings.EqualFold(path[len(path)-1], d.Column)
}

func (d doubted) isUsedIn(value any) bool {
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, d.isUsedIn)
	case map[string]any:
		if d.Strays && isCastToText(v) && d.isNamedBy(sqltree.Node(v).Node("child")) {
			return false
		}
		if d.isNamedBy(v) || reachesUnnamed(v) {
			return true
		}
		for _, inner := range v {
			if d.isUsedIn(inner) {
				return true
			}
		}
	}
	return false
}

func isCastToText(n sqltree.Node) bool {
	to := strings.ToLower(n.Node("type_expr").Text("type_name"))
	return n.Text("class") == "CAST" && (to == "varchar" || to == "text")
}

// reachesUnnamed reports whether a node can use a column without its name: by its place, by a pattern,
// or under another name.
func reachesUnnamed(n sqltree.Node) bool {
	byPlace := func(order sqltree.Node) bool { return order.Node("expression").Text("class") == "CONSTANT" }
	return n.Text("class") == "POSITIONAL_REFERENCE" || n.Flag("columns") || slices.ContainsFunc(n.Nodes("orders"), byPlace) ||
		len(n.Texts("column_name_alias"))+len(n.Texts("aliases"))+len(n.Nodes("rename_list")) > 0
}

func (d doubted) refusal() error {
	if d.Strays {
		d.Remedy += " To use it as text, write " + sqltree.QuoteName(d.Column) + "::VARCHAR."
	}
	return d.Refusal(d.Column).See(docsPage)
}
