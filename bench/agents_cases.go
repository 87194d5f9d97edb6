package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"assay/internal/eval"
)

var questionSets = flag.String("sets", "testdata/questions/[ab]*.jsonl", "the agents' question sets, with gold SQL for SQLite")

// scriptedCase is a case with the SQL that a model which is always right would write.
type scriptedCase struct {
	eval.Case
	sql string
}

func (c scriptedCase) isMetBy(rows [][]any) bool {
	return slices.ContainsFunc(c.Readings, func(r eval.Reading) bool { return r.IsMetBy(rows) })
}

// caseGroup holds the cases of one source. Tables is a file of its rows as Assay read them, for the rivals to load.
type caseGroup struct {
	data, tables string
	cases        []scriptedCase
}

func (b bench) prepareCases() (map[string]*caseGroup, error) {
	paths, err := filepath.Glob(*questionSets)
	if len(paths) == 0 {
		return nil, errors.Join(err, fmt.Errorf("-sets %s names no file", *questionSets))
	}
	groups := map[string]*caseGroup{}
	for _, path := range paths {
		set, err := eval.ReadSet(path, "")
		if err != nil {
			return nil, err
		}
		for _, c := range set.Cases {
			if groups[c.Data] == nil {
				groups[c.Data] = &caseGroup{data: c.Data, tables: filepath.Join(b.dir, fmt.Sprint("tables", len(groups), "-"))}
			}
			groups[c.Data].cases = append(groups[c.Data].cases, scriptedCase{Case: c})
		}
	}
	for _, g := range groups {
		if err := errors.Join(b.exportTables(g), b.translate(g)); err != nil {
			return nil, err
		}
	}
	return groups, nil
}

func (b bench) exportTables(g *caseGroup) error {
	home := filepath.Join(b.dir, "exporter")
	names, err := b.tableNames(home, g.data)
	tables := map[string]json.RawMessage{}
	for _, name := range names {
		var answer struct{ Tables []json.RawMessage }
		printed, failed := timed(b.assay, "sql", "--json", "--home", home, "--max-rows", "1000000", fmt.Sprintf("FROM %q", name), g.data)
		if err = cmp.Or(failed, json.Unmarshal(printed.output, &answer)); err != nil {
			return err
		}
		tables[name] = answer.Tables[0]
	}
	text, _ := json.Marshal(tables)
	return cmp.Or(err, os.WriteFile(g.tables, text, 0o600))
}

func (b bench) tableNames(home, source string) (names []string, err error) {
	var c struct{ Tables []struct{ Name string } }
	printed, err := timed(b.assay, "catalog", "--home", home, source)
	err = cmp.Or(err, yaml.Unmarshal(printed.output, &c))
	for _, t := range c.Tables {
		names = append(names, t.Name)
	}
	return names, err
}

// translate keeps the cases that the data cannot answer, and those with a gold SQL that still gives its rows on DuckDB.
func (b bench) translate(g *caseGroup) error {
	w, err := b.startWorker("pandasai", "translate", g.tables)
	if err != nil {
		return err
	}
	for i, c := range g.cases {
		for at := 0; at < len(c.Readings) && g.cases[i].sql == "" && err == nil; at++ {
			var o outcome
			if o, err = w.ask(c.Readings[at].SQL); o.Error == "" && c.isMetBy(o.Rows) {
				g.cases[i].sql = o.SQL
			}
		}
	}
	g.cases = slices.DeleteFunc(g.cases, func(c scriptedCase) bool {
		isLost := len(c.Readings) > 0 && c.sql == ""
		if isLost {
			fmt.Printf("%s is left out: its gold SQL does not translate to DuckDB's.\n", c.ID)
		}
		return isLost
	})
	return errors.Join(err, w.close())
}
