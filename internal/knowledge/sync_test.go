package knowledge_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"assay/internal/knowledge"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/store/storetest"
)

func TestSyncOpensOnlyWhatChanged(t *testing.T) {
	everyWay(t, func(t *testing.T, open func() *knowledge.Index, _ *store.Store) {
		texts := maps.Clone(library)
		texts["broken.docx"] = "not a zip"
		all := files(t, texts)
		var shares []float64
		must(t, open().Sync(t.Context(), handbook, all, func(share float64) { shares = append(shares, share) }))
		if len(shares) < len(all) || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
			t.Errorf("the progress was %v", shares)
		}
		gone := errors.New("the disk is gone")
		for i := range all {
			all[i].Open = func(context.Context) (*os.File, error) { return nil, gone }
		}
		must(t, open().Sync(t.Context(), handbook, all, nil))
		all[0].Version = "newer"
		if err := open().Sync(t.Context(), handbook, all, nil); !errors.Is(err, gone) {
			t.Errorf("a file that cannot be opened gives %v", err)
		}
	})
}

func TestOldTextIsRemoved(t *testing.T) {
	everyWay(t, func(t *testing.T, open func() *knowledge.Index, s *store.Store) {
		writer, other := open(), open()
		for name, change := range map[string]func() error{
			"replaced": func() error {
				return writer.Sync(t.Context(), handbook, files(t, map[string]string{"a.md": "Tea."}), nil)
			},
			"emptied":  func() error { return writer.Sync(t.Context(), handbook, files(t, map[string]string{"a.md": ""}), nil) },
			"left out": func() error { return writer.Sync(t.Context(), handbook, nil, nil) },
			"deleted":  func() error { return writer.Delete(t.Context(), handbook, "a.md") },
			"source":   func() error { return writer.DeleteSource(t.Context(), handbook) },
		} {
			must(t, writer.Sync(t.Context(), handbook, files(t,
				map[string]string{"a.md": "# Zeppelin\nOne.\n# Zeppelin crew\nTwo."}), nil))
			if !search(t, other, reader, "zeppelin").Says {
				t.Fatalf("%s: another process does not see the new text", name)
			}
			must(t, change())
			if found := search(t, other, reader, "zeppelin"); found.Says || len(found.Hits) > 0 && len(found.Unknown) == 0 {
				t.Errorf("%s: another process still finds %+v", name, found)
			}
			left := count(t, s, "passages WHERE content LIKE '%Zeppelin%'") + count(t, s, "documents WHERE description LIKE '%Zeppelin%'")
			if left > 0 || count(t, s, "passage_vectors") > count(t, s, "passages") {
				t.Errorf("%s: %d rows of text and %d vectors are left", name, left, count(t, s, "passage_vectors"))
			}
			if count(t, s, "document_sources WHERE passages <> (SELECT count(*) FROM passages)") > 0 {
				t.Errorf("%s: the source's count of passages is wrong", name)
			}
		}
	})
}

func TestDeletedTextLeavesTheFile(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	s := store.InHome(home)
	x := filled(t, knowledge.New(s, nil))
	must(t, x.Delete(t.Context(), handbook, "Orion supply agreement.md"))
	must(t, s.Close())
	file, err := os.ReadFile(filepath.Join(home, store.FileName))
	must(t, err)
	if file = bytes.ToLower(file); bytes.Contains(file, []byte("lisbon")) || !bytes.Contains(file, []byte("oslo")) {
		t.Error("the file does not hold just the text that was kept")
	}
}

func TestListAndPages(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		x := knowledge.New(open(), nil)
		must(t, x.Sync(t.Context(), handbook, files(t, map[string]string{"hr/a.md": "# Leave\n## Sick\nPaid.",
			"b.docx": "no zip"}), nil))
		must(t, x.Put(t.Context(), handbook, "c.pdf", "1", pages("First.", "", "Third\x00."), nil))
		must(t, x.Put(t.Context(), handbook, "c.pdf", "1", pages("The same version is not indexed again."), nil))
		listed, err := x.Documents(t.Context(), reader)
		must(t, err)
		want := knowledge.Document{Source: "handbook", Name: "hr/a.md", Title: "Leave", Pages: 1, Passages: 1,
			Headings: []knowledge.Heading{{Text: "Leave", Level: 1, Page: 1}, {Text: "Sick", Level: 2, Page: 1}}}
		if len(listed) != 3 || !reflect.DeepEqual(listed[2], want) || !strings.Contains(listed[0].Problem.Problem, "b.docx") {
			t.Errorf("the list is %+v", listed)
		}
		for page, want := range map[int]string{1: "First.", 2: "", 3: "Third\x00."} {
			d, passages, err := x.Page(t.Context(), reader, "handbook", "c.pdf", page)
			var text string
			for _, p := range passages {
				text += p.Text()
			}
			if err != nil || d.Pages != 3 || text != want {
				t.Errorf("page %d of %d is %q, %v", page, d.Pages, text, err)
			}
		}
		if _, _, err := x.Page(t.Context(), reader, "handbook", "c.pdf", 4); err == nil || problem.From(err).Kind != problem.NotFound {
			t.Errorf("a page past the end gives %v", err)
		}
		if _, _, err := x.Page(t.Context(), reader, "handbook", "b.docx", 1); err == nil ||
			problem.From(err).Cause != listed[0].Problem.Cause {
			t.Errorf("a page of a broken file gives %v", err)
		}
	})
}

func TestAFullSourceKeepsTheOldVersion(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		s := open()
		x := knowledge.New(s, nil)
		must(t, x.Put(t.Context(), handbook, "a.pdf", "1", pages("Glaciers retreat."), nil))
		_, err := s.Change(t.Context(), "UPDATE document_sources SET passages = $1", knowledge.MaxSourcePassages)
		must(t, err)
		err = x.Put(t.Context(), handbook, "a.pdf", "2", pages("One.", "Two."), nil)
		if err == nil || problem.From(err).Kind != problem.TooLarge || !search(t, x, reader, "glaciers").Says {
			t.Errorf("got %v, or the old version is gone", err)
		}
	})
}

func TestASearchSeesOneVersionWhileTwoProcessesWrite(t *testing.T) {
	everyWay(t, func(t *testing.T, open func() *knowledge.Index, s *store.Store) {
		put := func(x *knowledge.Index, version string) {
			text := fmt.Sprintf("Glaciers retreat %s metres.", version)
			if err := x.Put(t.Context(), handbook, "ice.pdf", version, pages(text, text, text), nil); err != nil {
				t.Error(err)
			}
		}
		x := open()
		put(x, "0")
		var writers sync.WaitGroup
		defer writers.Wait()
		for w, writer := range []*knowledge.Index{open(), open()} {
			writers.Go(func() {
				for i := range 2 { // fewer changes than a search has attempts
					put(writer, strconv.Itoa(1+2*w+i))
				}
			})
		}
		for range 20 {
			if hits := search(t, x, reader, "glaciers").Hits; len(hits) != 3 || hits[0].Text() != hits[1].Text() ||
				hits[0].Text() != hits[2].Text() {
				t.Fatalf("got %+v", hits)
			}
		}
		writers.Wait()
		if left := count(t, s, "passages"); left != 3 {
			t.Errorf("%d passages are left", left)
		}
	})
}
