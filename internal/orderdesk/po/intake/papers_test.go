package intake_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"github.com/jhillyerd/enmime/v2"

	"assay/internal/locale"
	"assay/internal/orderdesk/po/intake"
)

// summary writes each order as "number; customer; day: item quantity unit @price, …", and then why it needs a look.
func summary(t testing.TB, r intake.Reader, name string, content []byte) string {
	t.Helper()
	orders, err := r.Orders(t.Context(), intake.File{Name: name, Content: content})
	if err != nil {
		return "error: " + err.Error()
	}
	var all []string
	for _, o := range orders {
		var lines []string
		for _, l := range o.Lines {
			item := slices.DeleteFunc([]string{l.ItemID, l.Description}, func(s string) bool { return s == "" })
			text := strings.TrimSpace(fmt.Sprintf("%s %v %s", strings.Join(item, "/"), l.Quantity, l.Unit))
			if l.Price() != nil {
				text += fmt.Sprintf(" @%.10g", *l.Price())
			}
			lines = append(lines, text)
		}
		day := ""
		if !o.ReceivedAt.IsZero() {
			day = o.ReceivedAt.Format(time.DateOnly)
		}
		text := fmt.Sprintf("%s; %s; %s: %s", o.PONumber, strings.TrimSpace(o.CustomerID+" "+o.CustomerName), day, strings.Join(lines, ", "))
		if !o.IsSure() {
			text += " LOOK " + strings.Join(o.Reasons(locale.English), " ")
		}
		all = append(all, text)
	}
	return strings.Join(all, "\n")
}

// expect takes each … in want for any text within a line.
func expect(t *testing.T, got, want string) {
	t.Helper()
	if !regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "$").MatchString(got) {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

// form draws a purchase order as report writers do.
type form struct {
	*fpdf.Fpdf
	widths []float64
	aligns string
}

func pdfOf(t testing.TB, draw func(*form)) []byte {
	f := &form{Fpdf: fpdf.New("P", "pt", "Letter", "")}
	f.SetFont("Helvetica", "", 9)
	f.AddPage()
	draw(f)
	var file bytes.Buffer
	if err := f.Output(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func (f *form) title(text string) {
	f.SetFont("Helvetica", "B", 15)
	f.CellFormat(0, 22, text, "", 1, "L", false, 0, "")
	f.SetFont("Helvetica", "", 9)
}

func (f *form) say(text string) {
	f.MultiCell(0, 12, text, "", "L", false)
	f.Ln(10)
}

func (f *form) columns(aligns string, widths ...float64) {
	f.Ln(8)
	f.aligns, f.widths = aligns, widths
}

// rows draws each cell with all of its lines, one cell after another.
func (f *form) rows(rows ...string) {
	for _, row := range rows {
		left, top, bottom := f.GetX(), f.GetY(), 0.0
		for i, cell := range strings.Split(row, "|") {
			f.SetXY(left, top)
			f.MultiCell(f.widths[i], 11, f.UnicodeTranslatorFromDescriptor("")(cell), "", f.aligns[i:i+1], false)
			left, bottom = left+f.widths[i], max(bottom, f.GetY())
		}
		f.SetY(bottom + 5)
	}
}

func (f *form) scan() {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8)))
	f.RegisterImageOptionsReader("scan", fpdf.ImageOptions{ImageType: "png"}, &file)
	f.ImageOptions("scan", 0, 0, 500, 700, false, fpdf.ImageOptions{}, 0, "")
}

func letter(subject, text string) enmime.MailBuilder {
	return enmime.Builder().From("Acme Supply", "orders@acme.example").To("", "sales@seller.example").Subject(subject).
		Date(time.Date(2026, 3, 12, 9, 0, 0, 0, time.UTC)).Text([]byte(text))
}

func sent(t testing.TB, b enmime.MailBuilder) []byte {
	var file bytes.Buffer
	root, err := b.Build()
	if err == nil {
		err = root.Encode(&file)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
