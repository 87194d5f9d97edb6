package file

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"assay/internal/source/cache"
	"assay/internal/source/file/importer"
	"assay/internal/source/file/layout"
	"assay/internal/source/file/stack"
	"assay/internal/source/file/typing"
	"assay/internal/words"
)

func (b *builder) parts() []*stack.Part {
	var parts []*stack.Part
	folder := filepath.Base(b.root)
	if len(b.stored) > 0 {
		folder = ""
	}
	for _, in := range b.inputs {
		// Leaving a sheet out must not rename the table of the one that stays.
		names := leftOut(in.settings)
		for _, sheet := range in.Sheets {
			names = append(names, sheet.Original)
		}
		several := slices.ContainsFunc(names, func(name string) bool { return sheetOf(name) != sheetOf(names[0]) }) || in.Relational
		for _, sheet := range in.Sheets {
			parts = append(parts, &stack.Part{
				Sheet: sheet, File: in.name, Folder: folder, Modified: in.stamp.Time(),
				OneOfSeveral: several || sheet.Table.Name != sheet.Original, Relational: in.Relational,
			})
		}
	}
	return parts
}

var laterTable = regexp.MustCompile(`#\d+$`)

// sheetOf returns the name of the sheet that holds a table.
func sheetOf(original string) string { return laterTable.ReplaceAllString(original, "") }

func (b *builder) inputOf(part *stack.Part) *input {
	return b.inputs[slices.IndexFunc(b.inputs, func(in *input) bool { return in.name == part.File })]
}

// nameAmounts names the amounts of a pivot after its file, as in revenue.xlsx, when its sheet does not.
func (b *builder) nameAmounts(family []*stack.Part) map[*input]importer.Settings {
	changes := map[*input]importer.Settings{}
	for _, part := range family {
		in := b.inputOf(part)
		settings := in.settings
		settings.Measure = layout.MeasureIn(words.Plain(strings.TrimSuffix(filepath.Base(in.name), filepath.Ext(in.name))))
		if hasUnnamed(part) && settings.Measure != "" {
			changes[in] = settings
		}
	}
	return changes
}

// shareEvidence lets a file with only the first days of a month lean on the files of other months.
func (b *builder) shareEvidence(family []*stack.Part) map[*input]importer.Settings {
	var all typing.Evidence
	for _, part := range family {
		all = all.With(b.inputOf(part).Evidence)
	}
	// Only the conclusions go into a cache key, so that one more month does not change it.
	conclusions := all.Conclusions()
	changes := map[*input]importer.Settings{}
	for _, part := range family {
		in := b.inputOf(part)
		if len(family) > 1 && slices.ContainsFunc(part.Columns, func(c importer.Column) bool { return c.Unsettled }) {
			settings := in.settings
			settings.Evidence = settings.Evidence.With(conclusions)
			changes[in] = settings
		}
	}
	return changes
}

// alignTypes has a column that is text in one part read as text in all.
func (b *builder) alignTypes(family []*stack.Part) map[*input]importer.Settings {
	changes, misfits := map[*input]importer.Settings{}, stack.Misfits(family)
	for _, part := range family {
		if len(misfits[part]) == 0 {
			continue
		}
		in := b.inputOf(part)
		settings, changed := changes[in]
		if !changed {
			settings = in.settings
		}
		settings.AsText = slices.Concat(settings.AsText, misfits[part])
		changes[in] = settings
	}
	return changes
}

// arrange also returns the key of the database that holds the stacks, if there are any.
func (b *builder) arrange(ctx context.Context) ([]*stack.Table, string, error) {
	parts := b.parts()
	if !stack.NeedsDatabase(parts) {
		tables, err := stack.Arrange(ctx, nil, parts)
		return tables, "", err
	}
	draft, err := b.store.Draft()
	if err != nil {
		return nil, "", err
	}
	defer draft.Discard()
	tables, err := stack.Arrange(ctx, draft.DB, parts)
	if ctx.Err() != nil {
		return nil, "", ctx.Err()
	}
	if err != nil || !slices.ContainsFunc(tables, (*stack.Table).IsStack) {
		return tables, "", err
	}
	var contents []string
	for _, in := range b.inputs {
		contents = append(contents, in.name, in.Key)
	}
	key := cache.Key("stacks", contents)
	b.store.Keep(key)
	_, err = draft.Publish(ctx, key)
	return tables, key, err
}
