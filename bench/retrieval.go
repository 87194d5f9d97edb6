package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/app"
	"assay/internal/knowledge"
	"assay/internal/source/document"
)

var (
	documentFolder = flag.String("documents", "", "the folder that retrieval searches")
	questionFiles  = flag.String("citations", "", "retrieval's files of questions with their citations, with commas between")
)

// citedQuestion has no citations if the documents do not answer it. A citation with no page stands for any.
type citedQuestion struct {
	Question  string
	Citations []citation
}

type citation struct {
	File string
	Page int
}

// measureRetrieval counts how often a cited page is among the first five hits: by words, and then with the model
// that ASSAY_EMBEDDING_MODEL names.
func (b bench) measureRetrieval() error {
	if *documentFolder == "" || *questionFiles == "" {
		fmt.Println("\nretrieval is skipped: it needs -documents and -citations.")
		return nil
	}
	models := app.Models{Embedding: os.Getenv("ASSAY_EMBEDDING_MODEL"), EmbeddingURL: os.Getenv("ASSAY_EMBEDDING_MODEL_URL")}
	embedder, err := models.Embedder()
	if err != nil {
		return err
	}
	fmt.Print("\n| search | questions | right | odd lines | even lines | declined | mean reciprocal rank |\n")
	fmt.Println("| --- | --- | --: | --: | --: | --: | --: |")
	return b.eachIndex(embedder, scoreRetrieval)
}

func scoreRetrieval(name string, index *knowledge.Index) error {
	ctx, source := context.Background(), knowledge.Source{Organization: "bench", ID: "folder"}
	entries, err := os.ReadDir(*documentFolder)
	if err != nil {
		return err
	}
	var files []knowledge.File
	for _, entry := range entries {
		if document.Is(entry.Name()) {
			open := func(context.Context) (*os.File, error) { return os.Open(filepath.Join(*documentFolder, entry.Name())) }
			files = append(files, knowledge.File{Name: entry.Name(), Version: *documentFolder, Open: open})
		}
	}
	if err := index.Sync(ctx, source, files, nil); err != nil {
		return err
	}
	for file := range strings.SplitSeq(*questionFiles, ",") {
		row, err := scoreQuestions(file, func(question string) (knowledge.Result, error) {
			return index.Search(ctx, access.Full(source.Organization, source.ID), question, 5)
		})
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s | %s |\n", name, filepath.Base(file), row)
	}
	return nil
}

// scoreQuestions counts a declined question as wrong, unless it has no citations.
func scoreQuestions(file string, search func(string) (knowledge.Result, error)) (string, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	var right [2]int
	var asked, declined int
	var reciprocals float64
	for line := range strings.Lines(strings.TrimSpace(string(text))) {
		var q citedQuestion
		if err := json.Unmarshal([]byte(line), &q); err != nil {
			return "", fmt.Errorf("%s, line %d: %w", file, asked+1, err)
		}
		found, err := search(q.Question)
		if err != nil {
			return "", err
		}
		place := slices.IndexFunc(found.Hits, func(h knowledge.Hit) bool {
			return slices.Contains(q.Citations, citation{h.Document, h.Page}) || slices.Contains(q.Citations, citation{File: h.Document})
		})
		if !found.Says {
			declined++
		} else if place >= 0 {
			reciprocals += 1 / float64(place+1)
		}
		if found.Says && place >= 0 || !found.Says && len(q.Citations) == 0 {
			right[asked%2]++
		}
		asked++
	}
	all := right[0] + right[1]
	return fmt.Sprintf("%d of %d, %.1f%% | %d | %d | %d | %.3f", all, asked, 100*float64(all)/float64(asked),
		right[0], right[1], declined, reciprocals/float64(asked)), nil
}
