package stack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/source/file/importer"
	"assay/internal/source/file/typing"
	"assay/internal/source/parquet"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// output is one column of a stack, with the SQL that reads it from each part.
type output struct {
	sqlType string
	read    func(*Part) string
}

// union copies a family's rows into one new relation.
func (b *bench) union(ctx context.Context, family []*Part, relation string) (*Table, error) {
	t := &Table{Parts: family, Mount: engine.Mount{Relation: relation}}
	var outputs []output
	for _, name := range family[0].columnNames() {
		column := t.mergeColumn(name)
		sqlType, err := b.sqlType(ctx, family, column)
		if err != nil {
			return nil, err
		}
		column.StoreAs(sqlType)
		t.Columns = append(t.Columns, column)
		outputs = append(outputs, output{sqlType, func(p *Part) string { return p.read(name, sqlType) }})
	}
	addText := func(name string, read func(*Part) string) string {
		name = importer.UnusedName(&t.Table, name)
		t.Columns, outputs = append(t.Columns, &catalog.Column{Name: name, Type: table.Text}), append(outputs, output{"VARCHAR", read})
		return name
	}
	for _, column := range slices.Clone(t.Columns) {
		if column.Unit == table.Money {
			column.CurrencyColumn = addText(column.Name+"_currency", func(p *Part) string { return p.currency(column.Name) })
		}
	}
	addText(catalog.SourceFile, func(p *Part) string { return sqltree.QuoteText(strings.ToValidUTF8(p.Label(), "?")) })

	definitions, values := make([]string, len(outputs)), make([]string, len(outputs))
	for i, column := range t.Columns {
		definitions[i] = sqltree.QuoteName(column.Name) + " " + outputs[i].sqlType
		t.Mount.Columns = append(t.Mount.Columns, engine.MountColumn{Name: column.Name})
	}
	statements := []string{"BEGIN", fmt.Sprintf("CREATE TABLE %s (%s)", relation, strings.Join(definitions, ", "))}
	for _, part := range family {
		for i, o := range outputs {
			values[i] = o.read(part)
		}
		statements = append(statements, fmt.Sprintf("INSERT INTO %s SELECT %s FROM %s", relation, strings.Join(values, ", "), part.relation))
		t.Rows += part.Table.Rows
	}
	for _, statement := range append(statements, "COMMIT") {
		if _, err := b.db.ExecContext(ctx, statement); err != nil {
			return nil, err
		}
	}
	t.Notes = append([]string{fmt.Sprintf("Stacked from %d parts: %s.", len(family), labels(family))},
		gather(family, func(p *Part) []string { return p.Table.Notes })...)
	t.Warnings = append(t.Warnings, gather(family, func(p *Part) []string { return p.Table.Warnings })...)
	return t, nil
}

// mergeColumn gives the column the unit Money when its amounts are in several currencies.
func (t *Table) mergeColumn(name string) *catalog.Column {
	merged := &catalog.Column{Name: name, Type: commonType(t.Parts, name)}
	var fractions, others, unmarked []*Part
	for _, part := range t.Parts {
		column, stored := part.column(name)
		if column.Doubt != nil && (merged.Doubt == nil || merged.Doubt.Strays && !column.Doubt.Strays) {
			merged.Doubt = new(*column.Doubt)
			merged.Doubt.Cause = part.Label() + ": " + column.Doubt.Cause
		}
		if stored.Valueless || merged.Type == table.Text {
			continue
		}
		merged.Instant = merged.Instant || column.Instant
		if column.Unit == table.Fraction {
			fractions = append(fractions, part)
			continue
		}
		if others = append(others, part); column.Unit == "" {
			unmarked = append(unmarked, part)
		}
		if merged.Unit = cmp.Or(merged.Unit, column.Unit); column.Unit != "" && !typing.SameCurrency(string(column.Unit), string(merged.Unit)) {
			merged.Unit = table.Money
		}
	}
	if merged.Unit != "" && merged.Unit != table.Money && len(unmarked) > 0 {
		t.Warnings = append(t.Warnings, fmt.Sprintf("Column %q shows no currency in %s, and was taken to be in %s as in the other parts.",
			name, labels(unmarked), merged.Unit))
	}
	if len(fractions) > 0 && len(others) > 0 {
		t.Warnings = append(t.Warnings, fmt.Sprintf("Column %q has percent signs in %s, where 15%% counts as 0.15, but none in %s.",
			name, labels(fractions), labels(others)))
	} else if len(fractions) > 0 {
		merged.Unit = table.Fraction
	}
	return merged
}

// sqlType asks DuckDB for the type that loses nothing of any part's values.
func (b *bench) sqlType(ctx context.Context, family []*Part, column *catalog.Column) (string, error) {
	if !column.Type.IsNumeric() {
		return comparableTypes[column.Type], nil
	}
	var nulls []string
	var finest int
	for _, part := range family {
		if _, stored := part.column(column.Name); !stored.Valueless && !slices.Contains(nulls, "NULL::"+stored.SQLType) {
			nulls = append(nulls, "NULL::"+stored.SQLType)
			_, scale := parquet.DecimalSize(stored.SQLType)
			finest = max(finest, scale)
		}
	}
	var common string
	err := b.db.QueryRowContext(ctx, "SELECT typeof(coalesce("+strings.Join(nulls, ", ")+"))").Scan(&common)
	if digits, _ := parquet.DecimalSize(common); digits == parquet.MostDigits {
		common = parquet.WideDecimal(finest)
	}
	return common, err
}

// currency returns the SQL for the currency of a part's amounts.
func (p *Part) currency(name string) string {
	switch column, _ := p.column(name); {
	case column.CurrencyColumn != "":
		return sqltree.QuoteName(column.CurrencyColumn)
	case column.Unit == "":
		return "NULL"
	default:
		return sqltree.QuoteText(string(column.Unit))
	}
}

// gather says each of the parts' sentences once, after the parts that it is about.
func gather(family []*Part, sentences func(*Part) []string) []string {
	var order []string
	about := map[string][]*Part{}
	for _, part := range family {
		for _, sentence := range sentences(part) {
			if about[sentence] = append(about[sentence], part); len(about[sentence]) == 1 {
				order = append(order, sentence)
			}
		}
	}
	for i, sentence := range order {
		order[i] = labels(about[sentence]) + ": " + sentence
	}
	return order
}
