package document

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"assay/internal/problem"
)

func readBytes(t testing.TB, name string, content []byte) (*Document, error) {
	return Read(t.Context(), name, bytes.NewReader(content), int64(len(content)))
}

// expect compares a document with its outline: page, kind, headings and text, a block to a line.
func expect(t *testing.T, name string, content []byte, want string) *Document {
	t.Helper()
	d, err := readBytes(t, name, content)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, b := range d.Blocks {
		fmt.Fprintf(&got, "\n%d %s [%s] %s", b.Page, b.Kind, strings.Join(b.Headings, " > "), strings.ReplaceAll(b.Text, "\n", " / "))
	}
	if got.String() != want {
		t.Errorf("%s reads as%s\nand not as%s", name, got.String(), want)
	}
	return d
}

const markdown = "---\nlayout: page\n---\n# Terms\n\n## Payment\n\nPay the café in ~~60~~ **30** days\nof the invoice.\n\n3. Late fees apply.\n\n" +
	"| Tier | Rate |\n| --- | --- |\n| Gold | 2% |\n\n## Returns\n\n- Unopened only.\n"

const page = `<title>Terms</title><style>p {}</style><nav>Home</nav><h1>Terms</h1><h2>Pay<b>ment</b></h2>
<p>Pay the caf&eacute; in <del>60</del> 30 days of the invoice.<span hidden>Unseen.</span><!-- Unseen. --></p>
<ol start=3><li><p>Late fees apply.</ol><table><tr><th>Tier<th>Rate<tr><td>Gold<td>2%</table>
<div style="display: none">Unseen.</div><h2>Returns</h2><ul><li>Unopened only.</ul><script>unseen()</script>`

const terms = `
1 heading [Terms] Terms
1 heading [Terms > Payment] Payment
1 paragraph [Terms > Payment] Pay the café in 30 days of the invoice.
1 item [Terms > Payment] 3. Late fees apply.
1 table [Terms > Payment] Tier | Rate / Gold | 2%
1 heading [Terms > Returns] Returns
1 item [Terms > Returns] Unopened only.`

func TestMarkupHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(markdown)
	narrow, _ := charmap.Windows1252.NewEncoder().String(markdown)
	for name, text := range map[string]string{"a.md": markdown, "windows.MD": "\ufeff" + strings.ReplaceAll(markdown, "\n", "\r\n"),
		"wide.md": wide, "narrow.md": narrow, "a.html": page} {
		if d := expect(t, name, []byte(text), terms); d.Title != "Terms" || d.Pages != 1 {
			t.Errorf("%s is %q, of %d pages", name, d.Title, d.Pages)
		}
	}
}

func TestMergedCellsOfHTML(t *testing.T) {
	t.Parallel()
	expect(t, "a.htm", []byte(`<table><tr><td><table><tr><th>Zone<th colspan=2>Price<tr><td rowspan=2>North<td>1<td>2<tr><td>3<td>4</table></table>`), `
1 table [] Zone | Price |  / North | 1 | 2 / North | 3 | 4`)
}

const plain = "Leave\n=====\n\nStaff have twenty days of leave in each calendar year, and\nmay carry five over.\n\nGrade   Days\n------------\nA       20\nB       25\n" +
	"\fSick Leave\n\nOwner: Payroll\n- Tell your manager."

func TestText(t *testing.T) {
	t.Parallel()
	expect(t, "leave.txt", []byte(plain), `
1 heading [Leave] Leave
1 paragraph [Leave] Staff have twenty days of leave in each calendar year, and may carry five over.
1 table [Leave] Grade | Days / A | 20 / B | 25
2 heading [Leave > Sick Leave] Sick Leave
2 paragraph [Leave > Sick Leave] Owner: Payroll
2 item [Leave > Sick Leave] Tell your manager.`)
	for text, want := range map[string]bool{plain: true, "If it rains, we close at noon.\nIf it snows, we do not open.": true,
		"id,note\n1,the box came in late and wet\n2,fine": false, "id\tnote\n1\tthe box came in late and wet": false, "amount\n1\n2": false} {
		if IsProse([]byte(text)) != want {
			t.Errorf("IsProse(%q) is not %v", text, want)
		}
	}
}

func docxOf(t testing.TB, body string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range map[string]string{
		"_rels/.rels":        `<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>`,
		"word/document2.xml": `<w:document xmlns:w="w"><w:body>` + body + `</w:body></w:document>`,
		"word/styles.xml": `<styles><style styleId="Judul1"><name val="heading 1"/><pPr><numPr><numId val="1"/></numPr></pPr></style>
			<style styleId="Loop"><basedOn val="Loop"/></style></styles>`,
		"word/numbering.xml": `<numbering><abstractNum abstractNumId="0"><lvl ilvl="0"><start val="4"/><lvlText val="%1."/></lvl>
			<lvl ilvl="1"><start val="1"/><numFmt val="lowerLetter"/><lvlText val="%1(%2)"/></lvl></abstractNum>
			<num numId="1"><abstractNumId val="0"/></num></numbering>`,
		"word/footnotes.xml": `<footnotes><footnote id="2"><p><r><t>Working days.</t><footnoteReference id="2"/></r></p></footnote></footnotes>`,
	} {
		part, _ := archive.Create(name)
		_, _ = part.Write([]byte(text))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

const contract = `<p><pPr><pStyle val="Judul1"/></pPr><r><t>Payment</t></r></p>
<p><pPr><pStyle val="Loop"/><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr><r><t>Pay in </t></r><del><r><t>60</t></r></del>
<ins><r><t>30</t></r></ins><r><rPr><vanish/></rPr><t>Unseen</t></r><r><t> days.</t><footnoteReference id="2"/><br type="page"/></r></p>
<sdt><sdtContent><p><r><lastRenderedPageBreak/><rPr><b/></rPr><t>Rates</t></r></p></sdtContent></sdt>
<tbl><tr><tc><p><r><t>Zone</t></r></p></tc><tc><p><r><t>Rate</t></r></p></tc></tr>
<tr><tc><tcPr><vMerge val="restart"/></tcPr><p><r><t>North</t></r></p></tc><tc><p><r><t>1</t></r></p></tc></tr>
<tr><tc><tcPr><vMerge/></tcPr><p/></tc><tc><p><r><lastRenderedPageBreak/><t>2</t></r></p></tc></tr></tbl>
<p><pPr><pStyle val="Judul1"/></pPr><r><t>Term</t></r></p>`

func TestWord(t *testing.T) {
	t.Parallel()
	expect(t, "contract.docx", docxOf(t, contract), `
1 heading [4. Payment] 4. Payment
1 paragraph [4. Payment] 4(a) Pay in 30 days.
1 paragraph [4. Payment] Working days.
2 heading [4. Payment > Rates] Rates
2 table [4. Payment > Rates] Zone | Rate / North | 1
3 table [4. Payment > Rates] Zone | Rate / North | 2
3 heading [5. Term] 5. Term`)
}

func TestFilesThatCannotBeRead(t *testing.T) {
	t.Parallel()
	whole := docxOf(t, contract)
	for name, c := range map[string]struct{ content, cause string }{
		"empty.md": {"", "no text"}, "blank.html": {"<p> </p>", "no text"}, "binary.txt": {"ab\x00\x01cd", "damaged"},
		"locked.docx": {oleSignature + "rest", "encrypted"}, "cut.docx": {string(whole[:len(whole)/2]), "damaged"},
		"picture.docx": {string(docxOf(t, "<p><r><drawing/></r></p>")), "scan"}, "slides.pptx": {"PK", "not a PDF"},
		"deep.html": {strings.Repeat("<div>", 1000) + "text", "damaged"},
	} {
		_, err := readBytes(t, name, []byte(c.content))
		if got := problem.From(err); err == nil || !strings.Contains(got.Cause, c.cause) || !strings.Contains(got.Problem, name) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := Read(t.Context(), "huge.pdf", nil, MaxBytes+1); problem.From(err).Kind != problem.TooLarge {
		t.Errorf("a huge file: %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := FromText(stopped, "note", "Some text."); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped read: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{markdown, page, plain, contract} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, content := range map[string][]byte{"a.md": []byte(text), "a.html": []byte(text), "a.txt": []byte(text), "a.docx": docxOf(t, text)} {
			d, err := readBytes(t, name, content)
			for i := 0; err == nil && i < len(d.Blocks); i++ {
				if b := d.Blocks[i]; b.Text == "" || b.Page < 1 || b.Page > d.Pages {
					t.Fatalf("%s has the block %+v", name, b)
				}
			}
		}
		IsProse([]byte(text))
	})
}
