package document

import (
	"archive/zip"
	"context"
	"io"
	"strconv"
	"strings"
)

// oleSignature starts an encrypted DOCX, and also a file in Word's older format.
const oleSignature = "\xd0\xcf\x11\xe0"

type docx struct {
	*builder
	styles, notes map[string]*element
	lists         *lists
	// hasText is set once the page has any, since Word marks one break in several ways.
	hasText bool
	// cited holds the footnotes that have yet to be added.
	cited []string
}

func readDOCX(_ context.Context, file *io.SectionReader, into *builder) error {
	head := make([]byte, len(oleSignature))
	if _, _ = file.ReadAt(head, 0); string(head) == oleSignature {
		return fault("It is encrypted with a password, or is in Word's older .doc format.", "Save it as .docx, without a password.")
	}
	zipped, err := zip.NewReader(file, file.Size())
	if err != nil {
		return err
	}
	parts, err := readParts(zipped)
	if err != nil {
		return err
	}
	into.Title = parts.properties.child("title").text()
	d := &docx{builder: into, styles: parts.styles.by("style", "styleId"), notes: parts.footnotes.by("footnote", "id"),
		lists: newLists(parts.numbering)}
	d.blocks(parts.document)
	if len(into.Blocks) == 0 && len(parts.document.all("drawing")) > 0 {
		into.Scanned = []int{1}
	}
	return nil
}

func (d *docx) blocks(parent *element) {
	for e := range parent.shown() {
		switch {
		case e.XMLName.Local == "p":
			d.paragraph(e)
		case e.XMLName.Local == "tbl" && len(e.child("tblGrid").all("gridCol")) != 1:
			d.rows(e)
		default:
			d.blocks(e)
		}
		d.addNotes()
	}
}

func (d *docx) addNotes() {
	for _, note := range d.cited {
		d.text(note)
	}
	d.cited = nil
}

func (d *docx) turnPage() {
	if d.hasText {
		d.page, d.hasText = d.page+1, false
	}
}

func (d *docx) paragraph(p *element) {
	if d.property(p, "pageBreakBefore").isOn() {
		d.turnPage()
	}
	r := d.runsOf(p)
	marker := d.lists.marker(d.property(p, "numPr"))
	level := d.levelOf(p)
	pieces := strings.Split(r.String(), pageBreak)
	for i, piece := range pieces {
		if i > 0 {
			d.turnPage()
		}
		for line := range strings.Lines(piece) {
			if strings.TrimSpace(line) == "" {
				continue
			}
			line, marker, d.hasText = marker+line, "", true
			switch {
			case level >= 0:
				d.heading(level, line)
			case !r.hasPlain && couldHead(line):
				d.heading(plainLevel, line)
			default:
				d.text(line)
			}
		}
		d.addNotes()
	}
	for _, box := range r.boxes {
		d.blocks(box)
	}
}

// levelOf returns -1 for a paragraph that is no heading, and 0 for the title.
func (d *docx) levelOf(p *element) int {
	const bodyText = 9
	name := strings.ToLower(d.styles[p.child("pPr").child("pStyle").value()].child("name").value())
	if level, err := strconv.Atoi(d.property(p, "outlineLvl").value()); err == nil && level < bodyText {
		return level + 1
	}
	if level, err := strconv.Atoi(strings.TrimPrefix(name, "heading ")); err == nil {
		return level
	}
	if name == "title" {
		return 0
	}
	return -1
}

// property looks in a paragraph, in its style, and in those that the style is based on.
func (d *docx) property(p *element, name string) *element {
	const deepest = 16
	found, style := p.child("pPr").child(name), d.styles[p.child("pPr").child("pStyle").value()]
	for i := 0; found == nil && style != nil && i < deepest; i++ {
		found, style = style.child("pPr").child(name), d.styles[style.child("basedOn").value()]
	}
	return found
}

const pageBreak = "\f"

// runs is the text of a paragraph or a cell.
type runs struct {
	strings.Builder
	hasPlain bool
	boxes    []*element
}

func (d *docx) runsOf(e *element) *runs {
	r := &runs{}
	d.collect(e, r)
	return r
}

func (d *docx) collect(parent *element, r *runs) {
	for e := range parent.shown() {
		switch e.XMLName.Local {
		case "t":
			r.WriteString(e.text())
			isBold := parent.child("rPr").child("b").isOn()
			r.hasPlain = r.hasPlain || !isBold && strings.Trim(e.text(), " :") != ""
		case "tab", "ptab":
			r.WriteByte(' ')
		case "noBreakHyphen":
			r.WriteByte('-')
		case "lastRenderedPageBreak":
			r.WriteString(pageBreak)
		case "br", "cr":
			if r.WriteByte('\n'); e.attribute("type") == "page" {
				r.WriteString(pageBreak)
			}
		case "footnoteReference":
			// Taking the note out ends any that cites itself.
			note := d.notes[e.attribute("id")]
			delete(d.notes, e.attribute("id"))
			d.cited = append(d.cited, d.runsOf(note).String())
		case "txbxContent":
			r.boxes = append(r.boxes, e)
		case "p":
			d.collect(e, r)
			r.WriteByte('\n')
		default:
			d.collect(e, r)
		}
	}
}

// rows starts a table again, under its header, on each page that it reaches.
func (d *docx) rows(table *element) {
	var rows [][]string
	var above []string
	for _, tr := range table.all("tr") {
		row := d.row(tr, above)
		if above = row; strings.Contains(strings.Join(row, ""), pageBreak) {
			if len(rows) > 1 {
				d.table(rows)
				rows = rows[:1]
			}
			d.turnPage()
		}
		rows, d.hasText = append(rows, row), true
	}
	d.table(rows)
}

// row repeats a cell that is merged with the one above it.
func (d *docx) row(tr *element, above []string) (row []string) {
	for _, tc := range tr.all("tc") {
		text, format := d.runsOf(tc).String(), tc.child("tcPr")
		if merge := format.child("vMerge"); merge != nil && merge.value() != "restart" && len(row) < len(above) {
			text = strings.ReplaceAll(above[len(row)], pageBreak, "") + text
		}
		span, _ := strconv.Atoi(format.child("gridSpan").value())
		row = append(append(row, text), make([]string, max(min(span, maxColumns-len(row)), 1)-1)...)
	}
	return row
}
