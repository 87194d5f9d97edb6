package registry

import (
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"assay/internal/catalog"
	"assay/internal/problem"
	"assay/internal/source/bucket"
	"assay/internal/source/file"
	"assay/internal/workspace"
)

// speaker rewords what the importers say to the command line, for members, who must learn no path on the
// server and have no flags to pass. Its zero value changes nothing.
type speaker struct{ replacer *strings.Replacer }

// flagsAsSettings names the corrections that stand for the command line's flags.
var flagsAsSettings = []string{
	"Pass --date-order dmy if", "Correct the import: set the date order to day first if",
	"Pass --date-order ymd if", "Correct the import: set the date order to year first if",
	"--date-order mdy", "month first", "--date-order dmy", "day first",
	"Pass --decimal point or --decimal comma", "Correct the import: choose point or comma",
	"pass --encoding utf-8", "set its encoding to utf-8", "pass --encoding", "set its encoding",
	"Pass --range with the cells of the table alone, or --keep-totals if", "Correct the import: give the range of the table alone, or keep the totals if",
	"--range", "the range", "--header-rows", "the number of header rows",
	"--encoding", "the encoding", "--date-order", "the date order", "--decimal", "the decimal mark",
}

func speakerOfUploads(files workspace.Files) speaker {
	pairs := slices.Clone(flagsAsSettings)
	for path, stored := range files.Options.Stored {
		pairs = append(pairs, strconv.Quote(path), strconv.Quote(stored.Name), path, stored.Name)
	}
	return speaker{strings.NewReplacer(pairs...)}
}

// speakerOfPaths leaves the last part of each path. Only the operator can change how such files are read.
func speakerOfPaths(paths []string) speaker {
	var folders []string
	pairs := []string{"Pass --", "Ask whoever runs Assay to pass --", " pass --", " ask whoever runs Assay to pass --"}
	for _, path := range paths {
		if bucket.IsAddress(path) {
			name, _, _ := strings.Cut(path, "?")
			name = strings.TrimRight(name, "/")
			pairs = append(pairs, name, filepath.Base(name))
			continue
		}
		resolved, _ := filepath.EvalSymlinks(path)
		folders = append(folders, filepath.Dir(path), filepath.Dir(cmp.Or(resolved, path)))
	}
	slices.SortFunc(folders, func(a, b string) int { return len(b) - len(a) })
	for _, folder := range folders {
		if folder != filepath.Dir(folder) {
			folder += string(filepath.Separator)
			pairs = append(pairs, strings.Trim(strconv.Quote(folder), `"`), "", folder, "")
		}
	}
	return speaker{strings.NewReplacer(pairs...)}
}

func (s speaker) say(texts ...*string) {
	for _, text := range texts {
		if s.replacer != nil {
			*text = s.replacer.Replace(*text)
		}
	}
}

func (s speaker) sayAll(lists ...[]string) {
	for _, list := range lists {
		for i := range list {
			s.say(&list[i])
		}
	}
}

func (s speaker) problem(err error) error {
	known, ok := errors.AsType[*problem.Error](err)
	if !ok {
		return err
	}
	shown := *known
	s.say(&shown.Problem, &shown.Cause, &shown.Remediation)
	return &shown
}

func (s speaker) catalog(c *catalog.Catalog) {
	s.sayAll(c.Notes)
	for _, t := range c.Tables {
		s.sayAll(t.Notes, t.Warnings, t.Files)
		for _, column := range t.Columns {
			if column.Doubt != nil {
				s.say(&column.Doubt.Remedy)
			}
		}
	}
}

func (s speaker) report(r file.Report) {
	for _, sheet := range r.Sheets {
		s.sayAll(sheet.Notes, sheet.Warnings)
		for i := range sheet.Columns {
			s.say(&sheet.Columns[i].Doubt)
		}
	}
}

// withoutHome takes the server's own folders out of an error, such as that of a full disk.
func (r *Registry) withoutHome(err error) error {
	known, ok := errors.AsType[*problem.Error](err)
	if !ok {
		return err
	}
	shown, path := *known, regexp.MustCompile(regexp.QuoteMeta(r.config.Home)+`[^\s":]*`)
	shown.Problem, shown.Cause = path.ReplaceAllString(shown.Problem, "its folder"), path.ReplaceAllString(shown.Cause, "its folder")
	return &shown
}
