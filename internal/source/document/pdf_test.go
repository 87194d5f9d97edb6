package document

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"
	"pgregory.net/rapid"

	"assay/internal/problem"
)

type sheet struct{ *fpdf.Fpdf }

func pdfOf(t testing.TB, draw func(sheet)) []byte {
	s := sheet{fpdf.New("P", "pt", "A4", "")}
	s.SetFont("Helvetica", "", 10)
	s.AddPage()
	draw(s)
	var file bytes.Buffer
	if err := s.Output(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func (s sheet) write(style string, size, width float64, text string) {
	s.SetFont("Helvetica", style, size)
	s.MultiCell(width, size*1.25, text, "", "L", false)
	s.Ln(12)
}

// row writes one cell after another, each with all of its lines.
func (s sheet) row(cells ...string) {
	left, top, bottom := s.GetX(), s.GetY(), 0.0
	for i, width := range []float64{60, 130, 50, 40, 70} {
		s.SetXY(left, top)
		s.MultiCell(width, 12, cells[i], "", string("LLRLR"[i]), false)
		left, bottom = left+width, max(bottom, s.GetY())
	}
	s.SetY(bottom + 4)
}

func (s sheet) picture() {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8)))
	s.RegisterImageOptionsReader("scan", fpdf.ImageOptions{ImageType: "png"}, &file)
	s.ImageOptions("scan", 0, 0, 500, 700, false, fpdf.ImageOptions{}, 0, "")
}

const clause = "The buyer pays each invoice within thirty days of its date, and owes a fee for every month that it is late."

func TestPDFKeepsPagesHeadingsAndTables(t *testing.T) {
	t.Parallel()
	d := expect(t, "terms.pdf", pdfOf(t, func(s sheet) {
		s.SetTitle("Microsoft Word - draft3.doc", true)
		s.SetFooterFunc(func() {
			s.SetFont("Helvetica", "", 10)
			s.Text(280, 820, fmt.Sprint("page ", s.PageNo()))
		})
		s.write("", 20, 0, "Supply Terms")
		s.write("B", 10, 0, "Payment")
		s.write("", 10, 350, clause)
		s.row("Item", "Description", "Qty", "Unit", "Price")
		s.row("A-1", "Copper pipe, three metres long, with both ends capped", "12", "EA", "1,250.00")
		s.row("B-2", "Valve", "", "BOX", "7.50")
		s.AddPage()
		s.row("C-3", "Tap", "4", "EA", "19.00")
		s.row("D-4", "Washer", "100", "EA", "0.10")
		s.Ln(30)
		s.write("", 14, 0, "Returns")
		top := s.GetY()
		s.write("", 10, 45, clause)
		s.SetLeftMargin(300)
		s.SetXY(300, top)
		s.write("", 10, 250, "Goods go back unopened.")
		s.AddPage()
		s.TransformBegin()
		s.TransformRotate(90, 300, 400)
		s.Text(100, 400, "Zone")
		s.Text(200, 400, "Rate")
		s.Text(100, 414, "North")
		s.Text(200, 414, "12")
		s.TransformEnd()
		s.AddPage()
		s.picture()
	}), `
1 heading [Supply Terms] Supply Terms
1 heading [Supply Terms > Payment] Payment
1 paragraph [Supply Terms > Payment] `+clause+`
1 table [Supply Terms > Payment] Item | Description | Qty | Unit | Price / `+
		`A-1 | Copper pipe, three metres long, with both ends capped | 12 | EA | 1,250.00 / B-2 | Valve |  | BOX | 7.50
1 paragraph [Supply Terms > Payment] page 1
2 table [Supply Terms > Payment] Item | Description | Qty | Unit | Price / C-3 | Tap | 4 | EA | 19.00 / D-4 | Washer | 100 | EA | 0.10
2 heading [Supply Terms > Returns] Returns
2 paragraph [Supply Terms > Returns] `+clause+`
2 paragraph [Supply Terms > Returns] Goods go back unopened.
3 table [Supply Terms > Returns] Zone | Rate / North | 12`)
	if d.Title != "Supply Terms" || d.Pages != 4 || !slices.Equal(d.Scanned, []int{4}) {
		t.Errorf("it is %q, of %d pages, with %v scanned", d.Title, d.Pages, d.Scanned)
	}
}

func TestPDFsThatCannotBeRead(t *testing.T) {
	t.Parallel()
	whole := pdfOf(t, func(s sheet) { s.write("", 10, 0, clause) })
	for cause, content := range map[string][]byte{
		"scan": pdfOf(t, func(s sheet) { s.picture(); s.Text(10, 10, "2 May") }), "no text": pdfOf(t, func(sheet) {}),
		"encrypted": pdfOf(t, func(s sheet) { s.SetProtection(0, "open", "own"); s.write("", 10, 0, clause) }),
		"damaged":   whole[:len(whole)/3],
	} {
		if _, err := readBytes(t, "a.pdf", content); err == nil || !strings.Contains(problem.From(err).Cause, cause) {
			t.Errorf("%s: %v", cause, err)
		}
	}
}

func TestLayoutLosesNoWord(t *testing.T) {
	t.Parallel()
	rapid.Check(t, layoutLosesNoWord)
}

func FuzzLayout(f *testing.F) { f.Fuzz(rapid.MakeFuzz(layoutLosesNoWord)) }

func layoutLosesNoWord(t *rapid.T) {
	var lines []line
	var want []string
	for range rapid.IntRange(0, 30).Draw(t, "lines") {
		l := line{size: float64(rapid.IntRange(0, 20).Draw(t, "size")), bold: rapid.Bool().Draw(t, "bold")}
		x, y := rapid.Float64Range(0, 400).Draw(t, "x"), rapid.Float64Range(0, 200).Draw(t, "y")
		for range rapid.IntRange(0, 5).Draw(t, "words") {
			want = append(want, fmt.Sprint("w", len(want), "x"))
			l.words = append(l.words, word{want[len(want)-1], x, x + 20, y, y + l.size, len(l.words) == 0})
			x += rapid.Float64Range(-30, 80).Draw(t, "step")
		}
		lines = append(lines, l)
	}
	b := &builder{}
	layOut([][]band{bandsOf(lines)}, b)
	for _, w := range want {
		if strings.Count(b.Text(), w) != 1 {
			t.Fatalf("%s is not once in %s", w, b.Text())
		}
	}
}
