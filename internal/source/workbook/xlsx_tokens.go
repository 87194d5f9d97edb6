package workbook

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

// tokens walks a large part several times as fast as encoding/xml, which it leaves only the rare escapes to.
// It keeps no stack of open elements, so nesting costs no memory.
type tokens struct {
	pieces *bufio.Scanner
	// These describe the current token, and last until the next.
	kind       tokenKind
	name, data []byte
	attributes [][2][]byte
	// isEmpty is set after a tag such as <c/>, whose end is the next token.
	isEmpty bool
}

type tokenKind int

const (
	characters tokenKind = iota
	elementStart
	elementEnd
)

func newTokens(content io.Reader) *tokens {
	pieces := bufio.NewScanner(filling{content})
	pieces.Buffer(make([]byte, 64<<10), maxTokenBytes)
	pieces.Split(splitMarkup)
	return &tokens{pieces: pieces}
}

// filling reads until the buffer is full, so that a long piece is searched only a few times.
type filling struct{ io.Reader }

func (f filling) Read(buffer []byte) (n int, err error) {
	for more := 0; n < len(buffer) && err == nil; n += more {
		more, err = f.Reader.Read(buffer[n:])
	}
	return n, err
}

// splitMarkup cuts off one tag, or the text before the next. An unfinished piece at the end is dropped.
func splitMarkup(data []byte, _ bool) (int, []byte, error) {
	size := 0
	switch {
	case len(data) < 2:
	case data[0] != '<':
		size = max(0, bytes.IndexByte(data, '<'))
	case data[1] == '!' || data[1] == '?':
		for _, marks := range [][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!DOCTYPE", ">"}} {
			if rest, ok := bytes.CutPrefix(data, []byte(marks[0])); ok {
				if at := bytes.Index(rest, []byte(marks[1])); at >= 0 {
					size = len(marks[0]) + at + len(marks[1])
				}
			}
		}
	default:
		size = tagSize(data)
	}
	if size == 0 {
		return 0, nil, nil
	}
	return size, data[:size], nil
}

func tagSize(data []byte) int {
	var quote byte
	for i, c := range data {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '>':
			return i + 1
		case c == '"' || c == '\'':
			quote = c
		}
	}
	return 0
}

func (t *tokens) next() (err error) {
	if t.isEmpty {
		t.kind, t.isEmpty = elementEnd, false
		return nil
	}
	if !t.pieces.Scan() {
		if errors.Is(t.pieces.Err(), bufio.ErrTooLong) {
			return tooLarge("One of its values", maxTokenBytes)
		}
		return cmp.Or(t.pieces.Err(), io.ErrUnexpectedEOF)
	}
	piece := t.pieces.Bytes()
	if piece[0] != '<' || piece[1] == '!' || piece[1] == '?' {
		t.kind = characters
		t.data, err = decoded(piece)
		return err
	}
	if !t.readTag(piece[1 : len(piece)-1]) {
		return fmt.Errorf("the tag %.80q is malformed", piece)
	}
	return nil
}

// readTag takes what stands between the angle brackets.
func (t *tokens) readTag(tag []byte) bool {
	t.kind, t.attributes = elementStart, t.attributes[:0]
	if len(tag) > 0 && tag[0] == '/' {
		t.kind, tag = elementEnd, tag[1:]
	} else if t.isEmpty = len(tag) > 0 && tag[len(tag)-1] == '/'; t.isEmpty {
		tag = tag[:len(tag)-1]
	}
	for t.name, tag = cutName(tag); len(tag) > 0; {
		name, rest := cutName(tag)
		if len(name) == 0 || len(rest) == 0 || rest[0] != '=' {
			return false
		}
		if rest = skipSpace(rest[1:]); len(rest) == 0 || rest[0] != '"' && rest[0] != '\'' {
			return false
		}
		value, rest, isClosed := bytes.Cut(rest[1:], rest[:1])
		if !isClosed {
			return false
		}
		t.attributes, tag = append(t.attributes, [2][]byte{name, value}), skipSpace(rest)
	}
	return len(t.name) > 0
}

// cutName returns a name without its prefix, and what follows the space after it.
func cutName(text []byte) (name, rest []byte) {
	start, end := 0, 0
	for ; end < len(text) && isInName(text[end]); end++ {
		if text[end] == ':' {
			start = end + 1
		}
	}
	return text[start:end], skipSpace(text[end:])
}

func isInName(c byte) bool { return c >= 'A' || c >= '-' && c <= ':' && c != '/' }

func skipSpace(text []byte) []byte {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}

// decoded returns the characters that a piece stands for, which are none for a comment.
func decoded(piece []byte) ([]byte, error) {
	isPlain := utf8.Valid(piece)
	for _, c := range piece {
		isPlain = isPlain && c != '&' && c != '<' && (c >= ' ' || c == '\n')
	}
	if isPlain {
		return piece, nil
	}
	token, err := xml.NewDecoder(bytes.NewReader(piece)).RawToken()
	text, _ := token.(xml.CharData)
	return text, err
}

// attribute is one of the element that just started. None that Assay reads has a character to escape.
func (t *tokens) attribute(name string) []byte {
	for _, a := range t.attributes {
		if string(a[0]) == name {
			return a[1]
		}
	}
	return nil
}

// within visits each element that starts before the end of the named one.
func (t *tokens) within(name string, visit func(element []byte) error) (err error) {
	for err == nil {
		switch err = t.next(); {
		case err == nil && t.kind == elementStart:
			err = visit(t.name)
		case err == nil && t.kind == elementEnd && string(t.name) == name:
			return nil
		}
	}
	return err
}

// text reads the characters of the element that just started.
func (t *tokens) text() (string, error) {
	var short [64]byte
	for text := short[:0]; len(text) <= maxTokenBytes; {
		switch err := t.next(); {
		case err != nil:
			return "", err
		case t.kind == characters:
			text = append(text, t.data...)
		case t.kind == elementEnd:
			return string(text), nil
		}
	}
	return "", tooLarge("One of its values", maxTokenBytes)
}
