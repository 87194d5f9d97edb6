package verify

import (
	"context"
	"strconv"
	"strings"

	"assay/internal/sqltree"
	"assay/internal/table"
)

// OrderOf reads the order and limit of the statement that gave a table. Call it only on SQL that has
// run. A statement that cannot be read counts as limited, in no known order.
func OrderOf(ctx context.Context, statement string, t table.Table) Order {
	root, err := sqltree.Parse(ctx, statement)
	if err != nil {
		return Order{Limited: true}
	}
	var o Order
	skips := false
	for _, modifier := range root.Nodes("modifiers") {
		if keys := modifier.Nodes("orders"); len(keys) > 0 {
			o.Column, o.Descending = sortColumn(root, keys[0].Node("expression"), t), keys[0].Text("type") == "DESCENDING"
		}
		if modifier.Text("type") == "LIMIT_MODIFIER" {
			// A limit that the rows fall short of left nothing out.
			limit, err := strconv.ParseInt(modifier.Node("limit").Node("literal").Text("text"), 10, 64)
			skips = modifier.Node("offset") != nil
			o.Limited = skips || err != nil || modifier.Text("limit_type") != "ROW_COUNT" || limit <= max(t.TotalRows, int64(len(t.Rows)))
		}
	}
	if skips {
		o.Column = ""
	}
	return o
}

// sortColumn names the result's column that a sort key stands for: by position, by name or by its expression.
func sortColumn(root, key sqltree.Node, t table.Table) string {
	position, _ := strconv.Atoi(key.Node("literal").Text("text"))
	path, items := key.Texts("column_names"), root.Nodes("select_list")
	for i, column := range t.Columns {
		if position == i+1 || len(path) == 1 && strings.EqualFold(path[0], column.Name) ||
			len(items) == len(t.Columns) && items[i].Shape() == key.Shape() {
			return column.Name
		}
	}
	return ""
}
