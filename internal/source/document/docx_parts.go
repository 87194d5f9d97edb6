package document

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io/fs"
	"iter"
	"path"
	"slices"
)

// maxPartBytes bounds a part once unpacked, since its tree is held in memory. 1,000 pages take about 20 MB.
const maxPartBytes = 64 << 20

// parts holds the roots of a DOCX's parts. Those that it lacks are nil.
type parts struct{ document, styles, numbering, footnotes, properties *element }

func readParts(zipped *zip.Reader) (p parts, err error) {
	read := func(name string) *element {
		root, failed := readPart(zipped, name)
		if err == nil && !errors.Is(failed, fs.ErrNotExist) {
			err = failed
		}
		return root
	}
	// Word on the web calls the main part document2.xml.
	for _, link := range read("_rels/.rels").all("Relationship") {
		if path.Base(link.attribute("Type")) == "officeDocument" {
			p.document = read(path.Join(".", link.attribute("Target")))
		}
	}
	p.styles, p.numbering, p.footnotes = read("word/styles.xml"), read("word/numbering.xml"), read("word/footnotes.xml")
	p.properties = read("docProps/core.xml")
	if err == nil && p.document.child("body") == nil {
		err = errors.New("the archive holds no Word document")
	}
	return p, err
}

func readPart(zipped *zip.Reader, name string) (*element, error) {
	part, err := zipped.Open(name)
	if err != nil {
		return nil, err
	}
	defer part.Close()
	// The zip reader fails a part that outgrows the size that it declares.
	if info, err := part.Stat(); err != nil || info.Size() < 0 || info.Size() > maxPartBytes {
		return nil, tooLarge("Unpacked, its text and formatting take over 64 MB.")
	}
	root := &element{}
	return root, xml.NewDecoder(part).Decode(root)
}

// element is a node of XML. Its methods take nil for one that has nothing in it.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []*element `xml:",any"`
	Text       string     `xml:",chardata"`
}

func (e *element) children() []*element {
	if e == nil {
		return nil
	}
	return e.Children
}

func (e *element) child(name string) *element {
	if at := slices.IndexFunc(e.children(), func(c *element) bool { return c.XMLName.Local == name }); at >= 0 {
		return e.Children[at]
	}
	return nil
}

// unread holds deleted text, formatting, and the second copy of a drawing that is kept for older programs.
var unread = []string{"del", "moveFrom", "Fallback", "pPr", "rPr", "tcPr", "trPr", "sdtPr"}

// shown yields the children that a reader sees.
func (e *element) shown() iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for _, c := range e.children() {
			format := c.child("rPr")
			isHidden := format.child("vanish").isOn() || format.child("strike").isOn() || c.child("trPr").child("del") != nil
			if !isHidden && !slices.Contains(unread, c.XMLName.Local) && !yield(c) {
				return
			}
		}
	}
}

// all returns the outermost elements of a name, however deep they are wrapped.
func (e *element) all(name string) (found []*element) {
	for c := range e.shown() {
		if c.XMLName.Local == name {
			found = append(found, c)
		} else {
			found = append(found, c.all(name)...)
		}
	}
	return found
}

func (e *element) by(name, attribute string) map[string]*element {
	found := map[string]*element{}
	for _, c := range e.all(name) {
		found[c.attribute(attribute)] = c
	}
	return found
}

func (e *element) attribute(name string) string {
	for i := 0; e != nil && i < len(e.Attributes); i++ {
		if e.Attributes[i].Name.Local == name {
			return e.Attributes[i].Value
		}
	}
	return ""
}

func (e *element) value() string { return e.attribute("val") }

func (e *element) isOn() bool {
	return e != nil && !slices.Contains([]string{"0", "false", "off"}, e.value())
}

func (e *element) text() string {
	if e == nil {
		return ""
	}
	return e.Text
}
