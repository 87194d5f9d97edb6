// Package intake reads purchase orders as people send them: JSON, sheets, pasted text, documents and mails.
package intake

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"assay/internal/llm"
	"assay/internal/locale"
	"assay/internal/orderdesk/po"
	"assay/internal/problem"
	"assay/internal/source/file/delimited"
)

// The limits of a file.
const (
	// MaxBytes is the most that mail servers pass on. JSON, sheets and text have po.MaxBytes.
	MaxBytes  = 35 << 20
	MaxOrders = 100
	maxRows   = 20_000
	// maxColumns bounds the memory of a sheet with a stray cell far to the right.
	maxColumns = 200
)

// File is an order as it arrived. Its content tells its format.
type File struct {
	Name    string
	Content []byte
}

// Load reads a file of an allowed size.
func Load(name string, r io.Reader) (File, error) {
	content, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if len(content) > MaxBytes {
		err = po.Invalid("It is larger than %d MB.", MaxBytes>>20).OfKind(problem.TooLarge)
	}
	return File{cmp.Or(locale.OneLine(filepath.Base(name)), "order"), content}, err
}

// Read is an order, with what could change how it should be read.
type Read struct {
	po.Order
	Warnings []string
	Doubts   []Doubt
	// Totals are those that the original states.
	Totals  Totals
	ByModel bool
	// Unread says why there are no lines. The original is still an order that someone sent.
	Unread *problem.Error
	// Original is what was read, with the values marked.
	Original []Part

	rows []textRow
	// sources has an entry for each line.
	sources []source
	marks   []mark
	// currencies are the signs and codes that the original names.
	currencies []string
	// dated is the date as it is written.
	dated string
	// isMailed means that the innermost mail has had its say.
	isMailed bool
}

// source is where a line stands, if its reader knows, and the amount that is stated beside it.
type source struct {
	row    int
	amount *float64
}

// Reader reads orders. Its zero value reads plain tables.
type Reader struct {
	// Model reads free layouts.
	Model llm.Model
	// HideValues keeps orders from the model.
	HideValues bool
}

// Orders reads every order in a file. A document or a mail always gives one, even if it is Unread.
func (r Reader) Orders(ctx context.Context, f File) ([]Read, error) {
	orders, err := (&reading{Reader: r}).file(ctx, f, 0)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if len(orders) > MaxOrders {
		return nil, po.Invalid("It holds %d orders, and may hold %d.", len(orders), MaxOrders).OfKind(problem.TooLarge)
	}
	for _, o := range orders {
		if o.Unread == nil {
			err = cmp.Or(err, o.Validate())
		}
	}
	return orders, err
}

// reading is the work on one file, with all that is attached to it.
type reading struct {
	Reader
	attachments int
}

var htmlStart = regexp.MustCompile(`(?i)^<(!doctype|html|head|body|table|div|p|meta|h1)\b`)

// file reads a file that lies within depth mails.
func (r *reading) file(ctx context.Context, f File, depth int) ([]Read, error) {
	start, extension := bytes.TrimSpace(bytes.TrimPrefix(f.Content, []byte("\ufeff"))), strings.ToLower(filepath.Ext(f.Name))
	isZip := bytes.HasPrefix(start, []byte("PK\x03\x04"))
	switch {
	case len(start) == 0:
		return nil, po.Invalid("The file is empty.")
	case start[0] == '{', start[0] == '[' && extension != ".txt":
		o, err := po.Parse(bytes.NewReader(f.Content))
		return []Read{{Order: o}}, err
	case bytes.HasPrefix(start, []byte("%PDF")), extension == ".pdf":
		return r.document(ctx, f, ".pdf"), nil
	case isZip && bytes.Contains(start, []byte("word/document.xml")), extension == ".docx":
		return r.document(ctx, f, ".docx"), nil
	case extension == ".msg":
		return nil, po.Invalid("It is an Outlook .msg file, which has to be saved as .eml.")
	case isZip, bytes.HasPrefix(start, []byte("\xd0\xcf\x11\xe0")):
		return sheets(ctx, f, ofWorkbook, depth > 0)
	case f.IsMail():
		return r.mail(ctx, f, depth), nil
	case htmlStart.Match(start), extension == ".html", extension == ".htm":
		return r.document(ctx, f, ".html"), nil
	case extension == ".csv", extension == ".tsv":
		return sheets(ctx, f, ofDelimited, depth > 0)
	}
	text, err := delimited.Decode(f.Content)
	if err != nil {
		return nil, errUnknownFormat()
	}
	return r.text(ctx, f.Name, text), nil
}

// sheets only warns of a file that a clerk chose. One that came within something else is held to a document's rules.
func sheets(ctx context.Context, f File, read func(context.Context, string) ([]Read, error), isStrict bool) ([]Read, error) {
	orders, err := ofSheets(ctx, f, read)
	for i := range orders {
		o := &orders[i]
		if o.prove(); isStrict {
			o.Warnings = slices.DeleteFunc(o.Warnings, func(w string) bool {
				isLeftOut := strings.HasPrefix(w, "Row ")
				if isLeftOut {
					o.doubt(0, Said, w)
				}
				return isLeftOut || strings.HasPrefix(w, "In row ")
			})
		} else {
			o.Doubts, o.Totals = nil, Totals{}
		}
		o.Original = []Part{partOf(f.Name, o.rows, o.marks)}
	}
	return orders, err
}
