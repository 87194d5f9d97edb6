package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"assay/internal/problem"
)

// The limits of one document.
const (
	MaxBytes     = 256 << 20
	maxTextBytes = 32 << 20 // about 10,000 full pages
	maxPages     = 10_000
	maxColumns   = 256
	longestRead  = 10 * time.Minute
)

type reader func(ctx context.Context, file *io.SectionReader, into *builder) error

var readers = map[string]reader{
	".pdf": readPDF, ".docx": readDOCX, ".md": decoded(readMarkdown), ".markdown": decoded(readMarkdown),
	".html": decoded(readHTML), ".htm": decoded(readHTML), ".txt": decoded(readText),
}

// Is reports whether a file's name is that of a document. A .txt file may also be a table: see IsProse.
func Is(name string) bool { return readers[extensionOf(name)] != nil }

func extensionOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

// Read reads a file as the extension of its name says. A file with no text is an error that says why.
func Read(ctx context.Context, name string, file io.ReaderAt, size int64) (*Document, error) {
	name = filepath.Base(name)
	bounded, cancel := context.WithTimeout(ctx, longestRead)
	defer cancel()
	b := &builder{page: 1}
	err := read(bounded, name, io.NewSectionReader(file, 0, size), b)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case bounded.Err() != nil:
		err = tooLarge("Reading it took over 10 minutes.")
	case b.size > maxTextBytes:
		err = tooLarge("It holds over 32 MB of text.")
	case err != nil:
	case len(b.Blocks) > 0:
		return b.finish(name), nil
	case len(b.Scanned) > 0:
		err = fault("It is a scan: its pages are pictures, with no text in them.",
			"Run it through text recognition (OCR), or add the file that it was printed from.")
	default:
		err = fault("It holds no text.", "Check that it is the right file.")
	}
	known, ok := errors.AsType[*problem.Error](err)
	if !ok {
		known = fault("It is damaged, or is not the kind of file that its name says.", "Open it, and save or export it again.").Because(err)
	}
	known.Problem = fmt.Sprintf("The document %q cannot be read.", name)
	return nil, known
}

func read(ctx context.Context, name string, file *io.SectionReader, into *builder) error {
	switch {
	case !Is(name):
		return fault("It is not a PDF, DOCX, Markdown, HTML or text file.", "Save it as one of those.")
	case file.Size() > MaxBytes:
		return tooLarge("It is larger than 256 MB.")
	case file.Size() == 0:
		return nil
	}
	return readers[extensionOf(name)](ctx, file, into)
}

// FromText reads text that was typed or pasted.
func FromText(ctx context.Context, title, text string) (*Document, error) {
	return Read(ctx, title+".txt", bytes.NewReader([]byte(text)), int64(len(text)))
}

// fault is completed by Read, which knows the file's name.
func fault(cause, remedy string) *problem.Error {
	return problem.New("The document cannot be read.", cause, remedy).OfKind(problem.Usage).See("docs/documents.md#formats")
}

func tooLarge(cause string) error {
	return fault(cause, "Split it into smaller documents.").OfKind(problem.TooLarge)
}

func errEncrypted() error {
	return fault("It is encrypted with a password.", "Save a copy without the password, and add that.")
}
