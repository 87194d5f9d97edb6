package workbook

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// outline prints what the reader of sheets sees of a text, or what came before an error.
func outline(text string) (string, error) {
	var seen strings.Builder
	walk := newTokens(iotest.OneByteReader(strings.NewReader(text)))
	for {
		switch err := walk.next(); {
		case err != nil:
			return seen.String(), err
		case walk.kind == characters:
			seen.Write(walk.data)
		case walk.kind == elementStart:
			fmt.Fprintf(&seen, "<%s %s>", walk.name, walk.attribute("r"))
		default:
			fmt.Fprintf(&seen, "</%s>", walk.name)
		}
	}
}

// outlineByLibrary is not ok for a text that the library refuses, or that no workbook may hold.
func outlineByLibrary(text string) (_ string, ok bool) {
	var seen strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.RawToken()
		var name xml.Name
		switch token := token.(type) {
		case nil:
			return seen.String(), errors.Is(err, io.EOF)
		case xml.Directive:
			return "", false
		case xml.CharData:
			seen.Write(token)
		case xml.StartElement:
			position := ""
			for i := len(token.Attr) - 1; i >= 0; i-- {
				a := token.Attr[i]
				if strings.Contains(a.Name.Local, ":") || a.Name.Local == "r" && strings.ContainsAny(text, "&\r") {
					return "", false
				} else if a.Name.Local == "r" {
					position = a.Value
				}
			}
			name = token.Name
			fmt.Fprintf(&seen, "<%s %s>", name.Local, position)
		case xml.EndElement:
			name = token.Name
			fmt.Fprintf(&seen, "</%s>", name.Local)
		}
		if strings.Contains(name.Local, ":") {
			return "", false
		}
	}
}

func FuzzTokensAgreeWithTheLibrary(f *testing.F) {
	for _, seed := range []string{
		"\ufeff<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<a>x &amp; y&#10;&#x1F600;\r\nz\t</a>",
		`<x:c  s = '1' r="A1" note='a>b "c"' /><!-- <c r="B1"> --><t xml:space="preserve"> <![CDATA[<b> ]] ]]>é </t >`,
		"<row\n\tr=\"2\"\n><v>" + strings.Repeat("long ", 30_000) + "</v></row>",
	} {
		if _, ok := outlineByLibrary(seed); !ok {
			f.Fatalf("the library refuses %.80q", seed)
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text += "<end/>"
		got, err := outline(text)
		if want, ok := outlineByLibrary(text); ok && (got != want || !errors.Is(err, io.ErrUnexpectedEOF)) {
			t.Errorf("got %.300q, %v\nwant %.300q", got, err, want)
		}
	})
}

func TestBrokenXMLIsRefused(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"<>", "<c r>", "<c r=1>", "<c <v>", "&what;", "a & b", "\xff", "\x01",
		`<?xml version="1.0" encoding="latin1"?>`} {
		if _, err := outline(text + "<end/>"); errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%q was read", text)
		}
	}
}
