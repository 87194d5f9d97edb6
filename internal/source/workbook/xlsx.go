package workbook

import (
	"archive/zip"
	"fmt"
	"io"
	"path"
	"strings"
	"sync"
)

// xlsx is an opened .xlsx or .xlsm workbook. Its sheets are streamed from the archive, because
// excelize's row iterator gives no cell types or formats and ends quietly at broken XML.
type xlsx struct {
	archive archive
	texts   []string
	styles  styles
	epoch   epoch
	// recalculates is set by programs that write formulas without working them out.
	recalculates bool
}

type workbookPart struct {
	Properties struct {
		Date1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Calculation struct {
		OnLoad bool `xml:"fullCalcOnLoad,attr"`
	} `xml:"calcPr"`
	Sheets []struct {
		Name     string `xml:"name,attr"`
		State    string `xml:"state,attr"`
		Relation string `xml:"id,attr"`
	} `xml:"sheets>sheet"`
}

func readXLSX(file io.ReaderAt, size int64) ([]sheet, error) {
	zipped, err := zip.NewReader(file, size)
	if err != nil {
		return nil, err
	}
	book := &xlsx{archive: newArchive(zipped)}
	name, err := book.archive.workbookName()
	if err != nil {
		return nil, err
	}
	var part workbookPart
	if err := book.archive.decode(name, &part); err != nil {
		return nil, err
	}
	book.epoch, book.recalculates = epoch(part.Properties.Date1904), part.Calculation.OnLoad
	relations, err := book.archive.relations(name)
	if err != nil {
		return nil, err
	}
	byID := map[string]relation{}
	for _, related := range relations {
		byID[related.ID] = related
		if err := book.readShared(related); err != nil {
			return nil, err
		}
	}
	var sheets []sheet
	for _, entry := range part.Sheets {
		related, ok := byID[entry.Relation]
		if !ok && entry.Relation != "" {
			return nil, fmt.Errorf("sheet %q has no part", entry.Name)
		}
		// Charts, dialogs and macros are sheets too.
		if related.kind() == "worksheet" {
			sheets = append(sheets, sheet{
				name: unescape(entry.Name), hidden: entry.State == "hidden" || entry.State == "veryHidden", epoch: book.epoch,
				scan:   func(put putCell) error { return book.scanSheet(related.Target, put) },
				merges: sync.OnceValues(func() ([]merge, error) { return book.readMerges(related.Target) }),
			})
		}
	}
	return sheets, nil
}

// readShared reads a part that all the sheets refer to.
func (x *xlsx) readShared(related relation) error {
	switch related.kind() {
	case "styles":
		return x.readStyles(related.Target)
	case "sharedStrings":
		// Some programs list the part and then have no strings to put in it.
		if x.archive.has(related.Target) {
			return x.readTexts(related.Target)
		}
	}
	return nil
}

func (x *xlsx) readStyles(name string) error {
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var part struct {
		Formats []numberFormat `xml:"numFmts>numFmt"`
		Styles  []numberFormat `xml:"cellXfs>xf"`
	}
	if err := x.archive.decode(name, &part); err != nil {
		return err
	}
	codes := map[int]string{}
	for _, f := range part.Formats {
		codes[f.ID] = f.Code
	}
	ids := make([]int, len(part.Styles))
	for i, style := range part.Styles {
		ids[i] = style.ID
	}
	x.styles = styleFormats(ids, codes)
	return nil
}

func (x *xlsx) readTexts(name string) error {
	return x.archive.stream(name, maxTextsBytes, func(tokens *tokens) error {
		return tokens.within("sst", func(element []byte) error {
			if string(element) != "si" {
				return nil
			}
			text, err := tokens.richText("si")
			x.texts = append(x.texts, text)
			return err
		})
	})
}

// relation points from one part of the archive to another.
type relation struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// kind is the same in the transitional and the strict dialect, whose types differ before it.
func (r relation) kind() string { return path.Base(r.Type) }

// relations lists what a part points to, with each target as a full name.
func (a archive) relations(from string) ([]relation, error) {
	folder, file := path.Split(from)
	var part struct {
		Relations []relation `xml:"Relationship"`
	}
	err := a.decode(folder+"_rels/"+file+".rels", &part)
	for i, r := range part.Relations {
		if !strings.HasPrefix(r.Target, "/") {
			part.Relations[i].Target = path.Join(folder, r.Target)
		}
	}
	return part.Relations, err
}

func (a archive) workbookName() (string, error) {
	if !a.has("_rels/.rels") {
		return "", errOtherKind
	}
	relations, err := a.relations("")
	if err != nil {
		return "", err
	}
	for _, r := range relations {
		if r.kind() == "officeDocument" && strings.HasPrefix(path.Base(r.Target), "workbook") && path.Ext(r.Target) == ".xml" {
			return r.Target, nil
		}
	}
	return "", errOtherKind
}
