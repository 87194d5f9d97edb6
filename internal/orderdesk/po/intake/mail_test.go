package intake_test

import (
	"strings"
	"testing"

	"github.com/jhillyerd/enmime/v2"

	"assay/internal/orderdesk/po/intake"
)

func TestMails(t *testing.T) {
	t.Parallel()
	const (
		table  = "SKU    Qty   Price\nA100   10    2.50\n"
		sender = "Acme Supply <orders@acme.example>"
		pdf    = "application/pdf"
	)
	order, mailed := pdfOf(t, classic("1042")), strings.Replace(classicRead, "03-10", "03-12", 1)
	cover := letter("Our order", "Hello,\nplease see the attached.\n\nSam Lee\n18 Mill Road\nTel 937 555 0134")
	terms := pdfOf(t, func(f *form) {
		f.say("Terms of purchase\nThe seller delivers within 30 days, and bears the risk until then.")
	})
	nested := letter("PO 5", table)
	for range 5 {
		nested = letter("Fwd", "See below").AddAttachment(sent(t, nested), "message/rfc822", "")
	}
	for name, c := range map[string]struct {
		mail enmime.MailBuilder
		want string
	}{
		"a plain body": {letter("PO 5520 for Friday", "Hi,\n\n"+table+"\nThanks"), "5520; " + sender + "; 2026-03-12: A100 10 @2.5"},
		"an HTML body": {letter("Order", "Anchor\nA100\n10\n$2.50").HTML([]byte(htmlOrder)), "6001; Birch Works; 2026-03-12: " + htmlRead},
		"forwarded inline": {letter("Fwd: order", "Can you enter this?\n\n---------- Forwarded message ---------\n"+
			"From: Birch Works <pat@birch.example>\nSubject: PO 77\nTo: <rep@seller.example>\n\n"+table),
			"77; Birch Works <pat@birch.example>; 2026-03-12: A100 10 @2.5"},
		"forwarded with no sender": {letter("FW: order", table), "; ; 2026-03-12: A100 10 @2.5"},
		"forwarded as an attachment": {letter("See this", "").From("Rep", "rep@seller.example").
			AddAttachment(sent(t, letter("PO 78", table)), "message/rfc822", ""), "78; " + sender + "; 2026-03-12: A100 10 @2.5"},
		"a PDF with terms and a logo": {cover.AddAttachment(order, "application/octet-stream", "PO.PDF").AddAttachment(terms, pdf, "terms.pdf").
			AddInline([]byte("\x89PNG"), "image/png", "logo.png", "logo"), "1042" + mailed},
		"a PDF and a sheet": {cover.AddAttachment(order, pdf, "a.pdf").AddAttachment([]byte("PO,SKU,Qty\n9,B200,4\n"), "text/csv", "b.csv"),
			"1042" + mailed + "\n9; " + sender + "; 2026-03-12: B200 4"},
		"one order twice": {cover.AddAttachment(order, pdf, "a.pdf").AddAttachment(order, pdf, "b.pdf"), "1042" + mailed},
		"a scan beside an order": {cover.AddAttachment(order, pdf, "a.pdf").AddAttachment(pdfOf(t, (*form).scan), pdf, "b.pdf"),
			"1042" + mailed + "\n; " + sender + "; 2026-03-12:  LOOK The document \"b.pdf\" cannot be read. It is a scan…"},
		"a photograph": {cover.AddAttachment([]byte("\xff\xd8"), "image/jpeg", "po.jpg"), "…:  LOOK …po.jpg…a picture…"},
		"a change to the attachment": {letter("Order", "Attached. Leave out the bolts, though.").AddAttachment(order, pdf, "a.pdf"),
			"1042" + mailed + " LOOK The sender may be changing…"},
		"a cancellation":           {letter("CANCEL PO 5520", table), "… LOOK …CANCEL PO 5520”"},
		"a sheet that lacks a row": {cover.AddAttachment([]byte("SKU,Qty\nA,4\nB,\n"), "text/csv", "b.csv"), "…: A 4 LOOK Row 3…"},
		"no order":                 {cover, "; " + sender + "; 2026-03-12:  LOOK …need a model…"},
		"mails within mails":       {nested, "…:  LOOK …too many parts or mails…"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, summary(t, intake.Reader{}, "mail", sent(t, c.mail)), c.want) })
	}
}
