package stack

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/source/file/vocabulary"
)

// Table is one table of the source.
type Table struct {
	catalog.Table
	// Mount lacks its Database when the table is a stack, which lies in the database given to Arrange.
	Mount engine.Mount
	Parts []*Part
}

// IsStack reports whether the table joins several parts.
func (t *Table) IsStack() bool { return len(t.Parts) > 1 }

// NeedsDatabase reports whether any two parts have the same columns, so that Arrange must read their rows.
func NeedsDatabase(parts []*Part) bool { return len(groupBy(parts, (*Part).signature)) < len(parts) }

// Arrange turns parts into named tables, and writes the stacks among them into db.
func Arrange(ctx context.Context, db *sql.DB, parts []*Part) ([]*Table, error) {
	b := &bench{db: db, aliases: map[string]string{}}
	var tables []*Table
	for i, alike := range groupBy(parts, (*Part).signature) {
		arranged, err := b.arrange(ctx, alike, fmt.Sprintf("stack%d", i))
		if err != nil {
			return nil, err
		}
		tables = append(tables, arranged...)
	}
	assignNames(tables)
	for _, t := range tables {
		for _, part := range t.Parts {
			if !slices.Contains(t.Files, part.File) {
				t.Files = append(t.Files, part.File)
			}
			if part.Modified.After(t.Modified) {
				t.Modified = part.Modified
			}
		}
	}
	markRivals(tables)
	return tables, nil
}

func alone(part *Part) *Table {
	return &Table{Table: part.Table, Mount: part.Mount, Parts: []*Part{part}}
}

// arrange handles parts that have the same columns.
func (b *bench) arrange(ctx context.Context, alike []*Part, prefix string) ([]*Table, error) {
	if len(alike) == 1 {
		return []*Table{alone(alike[0])}, nil
	}
	if err := b.attach(ctx, alike); err != nil {
		return nil, err
	}
	common, err := b.overlaps(ctx, alike, alike[0].columnNames())
	if err != nil {
		return nil, err
	}
	var tables []*Table
	for i, family := range Families(dropContained(alike, common)) {
		if len(family) == 1 {
			tables = append(tables, alone(family[0]))
			continue
		}
		reason, err := b.whyApart(ctx, family, common)
		if err != nil {
			return nil, err
		}
		if reason == "" {
			stacked, err := b.union(ctx, family, fmt.Sprintf("%s_%d", prefix, i))
			if err != nil {
				return nil, err
			}
			tables = append(tables, stacked)
			continue
		}
		for _, part := range family {
			part.Table.Notes = append(part.Table.Notes, fmt.Sprintf("Not stacked with the files named like it, because %s.", reason))
			tables = append(tables, alone(part))
		}
	}
	return tables, nil
}

// dropContained leaves out each part whose rows are all in another, and says so in the other's notes.
func dropContained(alike []*Part, common overlaps) []*Part {
	var kept []*Part
	for _, part := range slices.SortedStableFunc(slices.Values(alike), byPreference) {
		rows := part.Table.Rows
		at := slices.IndexFunc(kept, func(larger *Part) bool { return rows > 0 && common[[2]*Part{part, larger}] == rows })
		// A shorter snapshot may be the later one, and then the longer is no stand-in for it.
		if at < 0 || rows < kept[at].Table.Rows && part.says(vocabulary.Words().Snapshots) {
			kept = append(kept, part)
			continue
		}
		kept[at].Table.Notes = append(kept[at].Table.Notes,
			fmt.Sprintf("Left out %s: each of its rows (%d in all) is also in %s.", part.Label(), rows, kept[at].Label()))
	}
	return slices.DeleteFunc(slices.Clone(alike), func(part *Part) bool { return !slices.Contains(kept, part) })
}

// markRivals has tables list the others that a question might equally mean.
func markRivals(tables []*Table) {
	signatures, stems := make([]string, len(tables)), make([]string, len(tables))
	for i, t := range tables {
		signatures[i], stems[i] = t.Parts[0].signature(), t.Parts[0].stem()
	}
	for i, t := range tables {
		var same, differing []string
		for j, other := range tables {
			switch {
			case i == j || t.Parts[0].Relational || other.Parts[0].Relational:
			case signatures[i] == signatures[j]:
				same = append(same, other.Name)
			case stems[i] == stems[j] && shareMostColumns(t.Parts[0], other.Parts[0]):
				differing = append(differing, other.Name)
			}
		}
		if t.Rivals = slices.Concat(same, differing); len(same) > 0 {
			t.Notes = append(t.Notes, fmt.Sprintf("Has the same columns as %s, but is not added to it: only parts of one table are, "+
				"whose names differ by a period or part number and whose rows do not overlap.", List(same)))
		}
		if len(differing) > 0 {
			t.Warnings = append(t.Warnings, fmt.Sprintf("The rows of %s are not included: it is named like this table, but its columns differ.", List(differing)))
		}
	}
}

func shareMostColumns(a, b *Part) bool {
	shared := slices.DeleteFunc(a.columnNames(), func(name string) bool { return !slices.Contains(b.columnNames(), name) })
	return len(shared)*2 >= max(len(a.Columns), len(b.Columns))
}
