package intake

import (
	"bytes"
	"cmp"
	"context"
	"net/mail"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/jhillyerd/enmime/v2"

	"assay/internal/locale"
	"assay/internal/orderdesk/po"
	"assay/internal/problem"
)

// The limits of a mail, with those that are attached to it.
const (
	maxParts, maxAttachments, maxDepth = 200, 30, 4
	// largestLogo tells the pictures of a signature from the photograph of an order.
	largestLogo = 40 << 10
)

var (
	forwarded = regexp.MustCompile(`(?i)^\W*(fwd?|trs|terusan)\b`)
	// trimmings are attached to mails without anyone's meaning to.
	trimmings  = regexp.MustCompile(`signature$|vcard$|^text/calendar$`)
	mailParser = enmime.NewParser(enmime.MaxMIMEParts(maxParts), enmime.DisableTextConversion(true),
		enmime.DisableCharacterDetection(true))
)

// IsMail reports whether a file is a saved mail.
func (f File) IsMail() bool {
	return strings.HasSuffix(strings.ToLower(f.Name), ".eml") || isMail(f.Content)
}

// isMail wants a header that only programs write, since pasted text starts with From and Subject too.
func isMail(content []byte) bool {
	m, err := mail.ReadMessage(bytes.NewReader(content))
	return err == nil && m.Header.Get("From") != "" &&
		m.Header.Get("Mime-Version")+m.Header.Get("Message-Id")+m.Header.Get("Content-Type")+m.Header.Get("Received") != ""
}

// mail reads the attachments and the body. The body goes to a model only if nothing that is attached is an order.
func (r *reading) mail(ctx context.Context, f File, depth int) []Read {
	e, err := mailParser.ReadEnvelope(bytes.NewReader(f.Content))
	if err != nil || depth >= maxDepth {
		return refusedFile(f, po.Invalid("The mail is damaged, or has too many parts or mails within it."))
	}
	var orders []Read
	for _, part := range e.Root.DepthMatchAll(isAttached) {
		attached := File{locale.OneLine(cmp.Or(part.FileName, part.ContentType)), part.Content}
		if r.attachments++; r.attachments > maxAttachments {
			return refusedFile(f, po.Invalid("The mail has more than %d attachments.", maxAttachments))
		}
		orders = append(orders, r.attachment(ctx, attached, part, depth+1)...)
	}
	body := bodyOf(ctx, f.Name, e)
	var own []Read
	if slices.ContainsFunc(orders, func(o Read) bool { return o.Unread == nil }) {
		own = (&reading{}).body(ctx, body, e)
	} else {
		own = r.body(ctx, body, e)
	}
	isCover := own[0].Unread != nil && len(orders) > 0
	for i := range orders {
		if isCover {
			orders[i].heed(body)
		}
		orders[i].Original = append([]Part{partOf(f.Name, body.rows, nil)}, orders[i].Original...)
	}
	if !isCover {
		orders = append(orders, own...)
	}
	orders = withoutSpares(orders)
	for i := range orders {
		orders[i].sentBy(e, len(orders) == 1)
	}
	return orders
}

func isAttached(p *enmime.Part) bool {
	isBody := p.FileName == "" && p.Disposition != "attachment" && (p.ContentType == "" || strings.HasPrefix(p.ContentType, "text/"))
	isLogo := strings.HasPrefix(p.ContentType, "image/") && len(p.Content) < largestLogo &&
		(p.Disposition != "attachment" || p.ContentID != "")
	return p.FirstChild == nil && len(p.Content) > 0 && !isBody && !isLogo && !trimmings.MatchString(p.ContentType)
}

func (r *reading) attachment(ctx context.Context, f File, part *enmime.Part, depth int) []Read {
	switch {
	case part.ContentType == "message/rfc822":
		return r.mail(ctx, f, depth)
	case strings.HasPrefix(part.ContentType, "image/"):
		return refusedFile(f, po.Invalid("It is a picture, with no text in it."))
	case strings.Contains(part.ContentType, "encrypted"), strings.HasSuffix(part.ContentType, "pkcs7-mime"):
		return refusedFile(f, po.Invalid("It is encrypted, or wrapped in a signature."))
	}
	orders, err := r.file(ctx, f, depth)
	for _, o := range orders {
		if o.Unread == nil {
			err = cmp.Or(err, o.Validate())
		}
	}
	if err != nil {
		return refusedFile(f, err)
	}
	return orders
}

func refusedFile(f File, err error) []Read {
	why := problem.From(err)
	return unread(paper{name: f.Name},
		problem.New("The order in "+f.Name+" could not be read.", why.Cause, why.Remediation).OfKind(why.Kind).See(docsPage))
}

// bodyOf prefers the HTML if it has a table, which the plain text has lost, or if there is nothing else.
func bodyOf(ctx context.Context, name string, e *enmime.Envelope) paper {
	body := paper{name: name, rows: rowsOfText(e.Text)}
	if html, err := paperOf(ctx, File{name, []byte(e.HTML)}, ".html"); err == nil && (len(body.rows) == 0 ||
		slices.ContainsFunc(html.rows, func(row textRow) bool { _, ok := headsOf(row); return ok && row.isGrid })) {
		body.rows = html.rows
	}
	return body
}

func (r *reading) body(ctx context.Context, body paper, e *enmime.Envelope) []Read {
	if body.isDelimited() {
		return r.text(ctx, body.name, e.Text)
	}
	return r.paper(ctx, body)
}

// heed doubts an order if the text around it changes it, or orders more.
func (o *Read) heed(body paper) {
	for at, tokens := range byRow(tokensOf(body.rows), len(body.rows)) {
		if text := body.rows[at].text(); amending.MatchString(text) || counts(tokens) {
			o.doubt(0, Remark, text)
		}
	}
}

// withoutSpares drops an order that came twice, as a PDF and a sheet may. Terms and the like become a warning.
func withoutSpares(all []Read) (kept []Read) {
	var spare []string
	hasLines := slices.ContainsFunc(all, func(o Read) bool { return o.Unread == nil })
	for _, o := range all {
		twin := slices.IndexFunc(kept, func(k Read) bool {
			return o.Unread == nil && k.PONumber == cmp.Or(o.PONumber, k.PONumber) && k.PONumber != "" &&
				reflect.DeepEqual(k.Lines, o.Lines)
		})
		tokens := tokensOf(o.rows)
		switch {
		case twin >= 0:
			kept[twin].Doubts = append(kept[twin].Doubts, o.Doubts...)
		case hasLines && o.Unread != nil && len(tokens) > 0 && o.PONumber == "" &&
			!counts(tokens) && !slices.ContainsFunc(tokens, token.isMoney):
			spare = append(spare, "No order was found in "+o.Original[len(o.Original)-1].Name+".")
		default:
			kept = append(kept, o)
		}
	}
	for i := range kept {
		kept[i].Warnings = append(kept[i].Warnings, spare...)
	}
	return kept
}

// sentBy fills in what a mail's headers tell. Whoever forwards an order is not its customer.
func (o *Read) sentBy(e *enmime.Envelope, isAlone bool) {
	subject, sender := e.GetHeader("Subject"), locale.OneLine(strings.ReplaceAll(e.GetHeader("From"), `"`, ""))
	if sent, err := e.Date(); err == nil && !o.isMailed {
		o.ReceivedAt = sent.UTC()
	}
	if number := numberIn(subject); isAlone && len(number) < longestFact {
		o.PONumber = cmp.Or(o.PONumber, number)
	}
	if o.CustomerID == "" && !forwarded.MatchString(subject) && !o.isMailed && len(sender) < longestFact {
		o.CustomerName = cmp.Or(o.CustomerName, sender)
	}
	if amending.MatchString(subject) {
		o.doubt(0, Remark, subject)
	}
	var headers []textRow
	for _, name := range []string{"From", "Date", "Subject"} {
		if value := locale.OneLine(e.GetHeader(name)); value != "" {
			headers = append(headers, textRow{cells: []string{name + ": " + value}})
		}
	}
	o.isMailed, o.Original[0].Rows = true, append(partOf("", headers, nil).Rows, o.Original[0].Rows...)
}
