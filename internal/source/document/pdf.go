package document

import (
	"context"
	"errors"
	"io"
	"math"
	"runtime"
	"strings"
	"sync"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// pdfReaders takes seconds to compile, so it waits for the first PDF. Each reader has 1 GB and no files.
var pdfReaders = sync.OnceValues(func() (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		Context: experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxIdle: 1, MaxTotal: runtime.GOMAXPROCS(0), FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(1 << 14).WithCloseOnContextDone(true),
	})
})

func readPDF(ctx context.Context, file *io.SectionReader, into *builder) error {
	pool, err := pdfReaders()
	if err != nil {
		return err
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return err
	}
	spare := context.AfterFunc(ctx, func() { _ = instance.Kill() })
	defer func() {
		if spare() {
			_ = instance.Close()
		}
	}()
	opened, err := instance.OpenDocument(&requests.OpenDocument{FileReader: file, FileReaderSize: file.Size()})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return errEncrypted()
	} else if err != nil {
		return err
	}
	count, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return err
	}
	if into.Pages = count.PageCount; into.Pages > maxPages {
		return tooLarge("It has over 10,000 pages.")
	}
	if title, err := instance.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: opened.Document, Tag: "Title"}); err == nil {
		into.Title = title.Value
	}
	pages := make([][]band, into.Pages)
	for i := range pages {
		page := pdfPage{Pdfium: instance, page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}}
		lines, isScan, err := page.read()
		if err != nil {
			return err
		}
		if pages[i] = bandsOf(lines); isScan {
			into.Scanned = append(into.Scanned, i+1)
		}
	}
	if len(into.Scanned) < len(pages) {
		layOut(pages, into)
	}
	return nil
}

// word is placed in points, along and down the direction of its line, so that a turned page reads like any other.
type word struct {
	text                     string
	left, right, top, bottom float64
	opensLine                bool
}

// line is what the PDF library takes for one.
type line struct {
	words []word
	size  float64
	bold  bool
}

// pdfPage keeps the first error of its calls, each of which is costly: it asks for boxes by word and fonts by line.
type pdfPage struct {
	pdfium.Pdfium
	page requests.Page
	text requests.FPDFText_CountChars
	err  error
}

// call returns an empty result once any call has failed.
func call[Request, Response any](p *pdfPage, method func(*Request) (*Response, error), request Request) (result Response) {
	if p.err == nil {
		var got *Response
		if got, p.err = method(&request); p.err == nil {
			result = *got
		}
	}
	return result
}

func (p *pdfPage) read() (lines []line, isScan bool, _ error) {
	p.text.TextPage = call(p, p.FPDFText_LoadPage, requests.FPDFText_LoadPage{Page: p.page}).TextPage
	characters := make([]rune, max(call(p, p.FPDFText_CountChars, p.text).Count, 0))
	legible, illegible := 0, 0
	for i := range characters {
		r := rune(call(p, p.FPDFText_GetUnicode, requests.FPDFText_GetUnicode{TextPage: p.text.TextPage, Index: i}).Unicode)
		if characters[i] = r; unicode.IsLetter(r) || unicode.IsDigit(r) {
			legible++
		} else if !unicode.IsSpace(r) && (!unicode.IsGraphic(r) || r == unicode.ReplacementChar) {
			illegible++
		}
	}
	// A font that does not say which letters it draws gives only codes.
	if legible > illegible {
		for start, i := 0, 0; i < len(characters); i++ {
			if r := characters[i]; r == '\n' || r == lineEndHyphen || i == len(characters)-1 {
				lines, start = append(lines, p.line(characters[:i+1], start)), i+1
			}
		}
	}
	// A scanner may stamp a date or a page number on the picture.
	const stamp = 20
	if legible <= max(illegible, stamp) {
		isScan = illegible > legible || p.showsPicture(legible == 0)
	}
	call(p, p.FPDFText_ClosePage, requests.FPDFText_ClosePage(p.text))
	return lines, isScan, p.err
}

// showsPicture takes any object for one on a page with no text, since letters may be drawn as outlines.
func (p *pdfPage) showsPicture(anyObject bool) bool {
	const image = 3
	for i := range call(p, p.FPDFPage_CountObjects, requests.FPDFPage_CountObjects{Page: p.page}).Count {
		object := call(p, p.FPDFPage_GetObject, requests.FPDFPage_GetObject{Page: p.page, Index: i}).PageObject
		if kind := call(p, p.FPDFPageObj_GetType, requests.FPDFPageObj_GetType{PageObject: object}).Type; kind == image || anyObject && kind > 1 {
			return true
		}
	}
	return false
}

// lineEndHyphen is how the library gives a hyphen that ends a line.
const lineEndHyphen = '\x02'

// line reads the characters from start on.
func (p *pdfPage) line(characters []rune, start int) (l line) {
	var cos, sin float64
	last := start
	var end int
	for ; start < len(characters); start = end + 1 {
		for end = start; end < len(characters) && !unicode.IsSpace(characters[end]); {
			end++
		}
		if end == start {
			continue
		}
		if len(l.words) == 0 {
			m := call(p, p.FPDFText_GetMatrix, requests.FPDFText_GetMatrix{TextPage: p.text.TextPage, Index: start}).Matrix
			sin, cos = math.Sincos(math.Atan2(float64(m.B), float64(m.A)))
			l.size = math.Hypot(float64(m.C), float64(m.D)) *
				call(p, p.FPDFText_GetFontSize, requests.FPDFText_GetFontSize{TextPage: p.text.TextPage, Index: start}).FontSize
			l.size, l.bold = math.Round(math.Abs(l.size)*2)/2, p.isBold(start)
		}
		w := word{string(characters[start:end]), math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1), len(l.words) == 0}
		for _, at := range []int{start, end - 1} {
			box := call(p, p.FPDFText_GetLooseCharBox, requests.FPDFText_GetLooseCharBox{TextPage: p.text.TextPage, Index: at}).Rect
			for _, corner := range [][2]float32{{box.Left, box.Top}, {box.Right, box.Bottom}} {
				x, y := float64(corner[0]), float64(corner[1])
				along, down := x*cos+y*sin, x*sin-y*cos
				w.left, w.right, w.top, w.bottom = min(w.left, along), max(w.right, along), min(w.top, down), max(w.bottom, down)
			}
		}
		l.words, last = append(l.words, w), start
	}
	l.bold = l.bold && p.isBold(last)
	return l
}

func (p *pdfPage) isBold(at int) bool {
	font, err := p.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: p.text.TextPage, Index: at})
	return err == nil && strings.Contains(strings.ToLower(font.FontName), "bold")
}
