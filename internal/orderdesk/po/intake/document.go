package intake

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"assay/internal/orderdesk/po"
	"assay/internal/problem"
	"assay/internal/source/document"
)

// paper is the text of a document, of a mail's body, or that was pasted.
type paper struct {
	name string
	rows []textRow
	// isPrinted means that it has pages and a letterhead, and no remarks of the day.
	isPrinted bool
	pages     int
	scanned   []int
}

func paperOf(ctx context.Context, f File, extension string) (paper, error) {
	name := strings.TrimSuffix(f.Name, filepath.Ext(f.Name)) + extension
	d, err := document.Read(ctx, name, bytes.NewReader(f.Content), int64(len(f.Content)))
	if err != nil {
		return paper{}, err
	}
	return paper{f.Name, rowsOfDocument(d), true, d.Pages, d.Scanned}, nil
}

func (r *reading) document(ctx context.Context, f File, extension string) []Read {
	p, err := paperOf(ctx, f, extension)
	if err != nil {
		return unread(paper{name: f.Name}, err)
	}
	return r.paper(ctx, p)
}

// text reads what was typed or pasted, which may be the rows of a CSV file.
func (r *reading) text(ctx context.Context, name, text string) []Read {
	p := paper{name: name, rows: rowsOfText(text)}
	if p.isDelimited() {
		if orders, err := sheets(ctx, File{name, []byte(text)}, ofDelimited, true); err == nil {
			for i := range orders {
				orders[i].heed(p)
			}
			return orders
		}
	}
	return r.paper(ctx, p)
}

func (p paper) isDelimited() bool {
	return slices.ContainsFunc(p.rows, func(row textRow) bool {
		cells := strings.FieldsFunc(row.text(), func(r rune) bool { return r == ',' || r == ';' })
		_, ok := headerOf(rowOf(0, cells[:min(len(cells), maxColumns)]))
		return ok
	})
}

func (p paper) size() (bytes int) {
	for _, row := range p.rows {
		bytes += len(row.text())
	}
	return bytes
}

// paper reads plain tables, and asks the model only if they leave a doubt. Its reading must then leave none.
func (r *reading) paper(ctx context.Context, p paper) []Read {
	if len(p.rows) > maxRows || p.size() > po.MaxBytes {
		return unread(paper{name: p.name}, po.Invalid("It holds too much text for an order."))
	}
	isUnsure := func(o Read) bool { return !o.IsSure() }
	orders, err := p.tables()
	if err == nil && !slices.ContainsFunc(orders, isUnsure) {
		return orders
	}
	free, modelErr := r.ask(ctx, p)
	switch {
	case modelErr == nil && (err != nil || !slices.ContainsFunc(free, isUnsure) && !lacks(free, orders)):
		return free
	case err == nil:
		return orders
	}
	why := problem.From(modelErr)
	return unread(p, problem.New("The order in "+p.name+" could not be read.",
		problem.From(err).Cause+" "+why.Cause, why.Remediation).OfKind(why.Kind).See(docsPage).Because(modelErr))
}

// lacks reports whether a model's reading has fewer lines than a table's, or no more than one that left a row out.
func lacks(free, plain []Read) bool {
	more := 0
	for _, o := range free {
		more += len(o.Lines)
	}
	for _, o := range plain {
		if more -= len(o.Lines); slices.ContainsFunc(o.Doubts, func(d Doubt) bool { return d.Kind == LeftOut }) {
			more--
		}
	}
	return more < 0
}

const docsPage = "docs/orders.md"

func (p paper) tables() (orders []Read, _ error) {
	for _, rows := range splitOrders(p.rows) {
		o := Read{rows: rows}
		if err := o.readTables(); err != nil {
			return nil, err
		}
		if len(o.Lines) == 0 {
			return nil, po.Invalid("It has no plain table with a quantity and an item.")
		}
		p.complete(&o)
		if err := o.Validate(); err != nil {
			return nil, err
		}
		orders = append(orders, o)
	}
	return orders, nil
}

var (
	pageCount = regexp.MustCompile(`(?i)\b(?:page|halaman|hal\.?) \d+ ?(?:of|dari|/) ?(\d+)`)
	// amending finds the words of a mail that change the order below or beside it.
	amending = regexp.MustCompile(`(?i)\b(cancel\w*|disregard|instead|correction|scratch that|remove|drop|double|leave out|` +
		`make (it|that)|batal\w*|dibatalkan|ganti|diganti|ralat|hapus)\b|` +
		`\b(also|add|chang\w+|increase|reduce|revis\w+|should (be|read)|tambah\w*|ditambah|ubah|diubah|kurangi)\b.*\b(\d|one|two|three|ten)`)
)

// complete finds an order's facts and values, and doubts whatever could make it less than the whole.
func (p paper) complete(o *Read) {
	o.readFacts(p.isPrinted)
	p.doubtRest(o, o.prove())
	// In a mail, a second table is as often an earlier version of the first.
	if headers := slices.DeleteFunc(slices.Clone(o.rows), func(row textRow) bool { return !row.isHeader }); len(headers) > 1 &&
		!p.isPrinted && !o.Totals.IsStated() {
		o.doubt(0, Tables, "")
	}
	if o.ByModel && !o.Totals.IsStated() {
		o.doubt(0, NoTotal, "")
	}
	if len(p.scanned) > 0 {
		o.doubt(0, Scanned, strings.Trim(fmt.Sprint(p.scanned), "[]"))
	}
	o.Original = []Part{partOf(p.name, o.rows, o.marks)}
}

// doubtRest looks through what no value was found in.
func (p paper) doubtRest(o *Read, proof *proof) {
	for at, tokens := range byRow(proof.tokens, len(o.rows)) {
		first, text := proof.firstOf(at), o.rows[at].text()
		var rest []token
		for i, t := range tokens {
			if !proof.taken[first+i] {
				rest = append(rest, t)
			}
		}
		isFree := len(rest) == len(tokens) && !o.rows[at].isHeader
		isTyped := !p.isPrinted && len(o.rows[at].starts) < 2
		switch {
		case isFree && !p.isPrinted && amending.MatchString(text):
			o.doubt(0, Remark, text)
		case isFree && (isTyped || o.ByModel) && counts(rest) && !o.wraps(text),
			!o.Totals.IsStated() && !o.ByModel && slices.ContainsFunc(rest, token.isMoney) && !o.wraps(text):
			o.doubt(0, LeftOut, text)
		}
		if found := pageCount.FindStringSubmatch(text); found != nil && !o.Totals.IsStated() {
			if n, _ := strconv.Atoi(found[1]); n > max(p.pages, 1) {
				o.doubt(0, Cut, found[0])
			}
		}
	}
}

// wraps reports whether a row is a part of some line's description.
func (o *Read) wraps(text string) bool {
	return slices.ContainsFunc(o.Lines, func(l po.Line) bool { return strings.Contains(l.Description, text) })
}

// unread keeps a paper that gave no lines, for a clerk to enter.
func unread(p paper, err error) []Read {
	o := Read{Unread: problem.From(err), rows: p.rows}
	o.doubt(0, Said, o.Unread.Problem+" "+o.Unread.Cause)
	o.readFacts(p.isPrinted)
	if len(o.PONumber+o.CustomerID+o.CustomerName) > longestFact {
		o.Order = po.Order{}
	}
	o.prove()
	o.Original = []Part{partOf(p.name, o.rows, o.marks)}
	return []Read{o}
}
