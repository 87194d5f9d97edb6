package document

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
)

var frontMatter = regexp.MustCompile(`(?s)^---\n\w+:.*?\n---\n`)

// readMarkdown goes by way of HTML, which Markdown may hold anyway. That HTML is only read, never shown.
func readMarkdown(text string, into *builder) error {
	var page strings.Builder
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough),
		goldmark.WithRendererOptions(renderer.WithUnsafe()))
	if err := markdown.Convert([]byte(frontMatter.ReplaceAllString(text, "")), &page); err != nil {
		return err
	}
	return readHTML(page.String(), into)
}

// readHTML reads what a browser would show, less menus and struck-out text. The parser refuses over 512 levels.
func readHTML(text string, into *builder) error {
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return err
	}
	w := &htmlWalker{builder: into}
	w.walk(root)
	w.flush()
	return nil
}

var (
	unshown = strings.Fields("script style template noscript nav svg iframe object select button del s strike")
	inline  = strings.Fields("a abbr b bdi cite code em font i ins kbd label mark q small span strong sub sup time u var wbr")
	hiding  = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
)

type htmlWalker struct {
	*builder
	// marker starts the next paragraph, and pending is its text so far.
	marker  string
	pending strings.Builder
}

func (w *htmlWalker) flush() {
	if text := strings.TrimSpace(w.pending.String()); text != "" {
		w.text(w.marker + text)
		w.marker = ""
	}
	w.pending.Reset()
}

func (w *htmlWalker) walk(n *html.Node) {
	switch {
	case n.Type == html.TextNode:
		w.pending.WriteString(n.Data)
	case isUnshown(n):
	case n.Data == "title":
		w.Title = textOf(n)
	case slices.Contains(inline, n.Data):
		w.within(n)
	default:
		w.flush()
		w.block(n)
		w.flush()
	}
}

func (w *htmlWalker) within(n *html.Node) {
	number := max(numberIn(n, "start"), 1)
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode && child.Data == "li" {
			if w.flush(); n.Data == "ol" {
				w.marker, number = strconv.Itoa(number)+". ", number+1
			} else {
				w.marker = "• "
			}
		}
		w.walk(child)
	}
}

func (w *htmlWalker) block(n *html.Node) {
	switch name := n.Data; {
	case len(name) == 2 && name[0] == 'h' && name[1] >= '1' && name[1] <= '6':
		w.heading(int(name[1]-'0'), textOf(n))
	case name == "pre":
		_ = readText(textOf(n), w.builder)
		w.page = 1
	case name == "table" && !isLayout(n):
		w.rows(n)
	default:
		w.within(n)
	}
}

// isLayout reports whether a table only places other things, as those of an e-mail do.
func isLayout(table *html.Node) bool {
	for n := range table.Descendants() {
		if n.Type == html.ElementNode && (n.Data == "table" || n.Data == "h1" || n.Data == "h2") {
			return true
		}
	}
	return false
}

// rows repeats a cell down the rows that it spans, so that each row can be read alone.
func (w *htmlWalker) rows(table *html.Node) {
	var rows [][]string
	var spanned [maxColumns]int
	for n := range table.Descendants() {
		if n.Type == html.ElementNode && n.Data == "caption" {
			w.text(textOf(n))
		}
		if n.Type != html.ElementNode || n.Data != "tr" || isUnshown(n) || isUnshown(n.Parent) {
			continue
		}
		var row []string
		carry := func() {
			for at := len(row); at < maxColumns && spanned[at] > 0 && at < len(rows[len(rows)-1]); at++ {
				row, spanned[at] = append(row, rows[len(rows)-1][at]), spanned[at]-1
			}
		}
		for cell := range n.ChildNodes() {
			if carry(); cell.Type == html.ElementNode && len(row) < maxColumns {
				spanned[len(row)] = min(numberIn(cell, "rowspan"), longestSpan) - 1
				row = append(append(row, textOf(cell)), make([]string, min(max(numberIn(cell, "colspan"), 1), maxColumns-len(row))-1)...)
			}
		}
		carry()
		rows = append(rows, row)
	}
	w.table(rows)
}

// longestSpan bounds how often one cell's text is repeated.
const longestSpan = 100

func isUnshown(n *html.Node) bool {
	return n.Type == html.CommentNode || n.Type == html.ElementNode && (slices.Contains(unshown, n.Data) ||
		slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "hidden" || a.Key == "style" && hiding.MatchString(a.Val) }))
}

func numberIn(n *html.Node, attribute string) (number int) {
	for _, a := range n.Attr {
		if a.Key == attribute {
			number, _ = strconv.Atoi(a.Val)
		}
	}
	return number
}

func textOf(n *html.Node) string {
	var text strings.Builder
	var add func(*html.Node)
	add = func(n *html.Node) {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		} else if !isUnshown(n) {
			for child := range n.ChildNodes() {
				add(child)
			}
			if !slices.Contains(inline, n.Data) {
				text.WriteByte('\n')
			}
		}
	}
	add(n)
	return text.String()
}
