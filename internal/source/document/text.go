package document

import (
	"context"
	"io"
	"regexp"
	"slices"
	"strings"

	"assay/internal/source/file/delimited"
)

// decoded gives a reader its file as UTF-8.
func decoded(read func(text string, into *builder) error) reader {
	return func(_ context.Context, file *io.SectionReader, into *builder) error {
		content, err := io.ReadAll(file)
		if err != nil {
			return err
		}
		text, err := delimited.Decode(content)
		if err != nil {
			return err
		}
		return read(lineEnds.Replace(text), into)
	}
}

var (
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	blankLine = regexp.MustCompile(`\n\s*\n`)
	rule      = regexp.MustCompile(`^[\s|+:]*(?:[-=_][\s|+:]*){3,}$`)
	cellGap   = regexp.MustCompile(`\s*\|\s*|\t| {2,}`)
)

// readText takes a form feed for a new page, and a blank line for a new paragraph.
func readText(text string, into *builder) error {
	for page := range strings.SplitSeq(text, "\f") {
		for _, paragraph := range blankLine.Split(page, -1) {
			readLines(strings.Split(strings.Trim(paragraph, "\n"), "\n"), into)
		}
		into.page++
	}
	return nil
}

// readLines reads lines that have no blank one between them.
func readLines(lines []string, into *builder) {
	if len(lines) > 1 && rule.MatchString(lines[1]) && couldHead(lines[0]) && len(cellsOf(lines[0])) == 1 {
		into.heading(plainLevel-1, lines[0])
		lines = lines[2:]
	} else if len(lines) == 1 && isTitleCase(lines[0]) && len(cellsOf(lines[0])) == 1 {
		into.heading(plainLevel, lines[0])
		return
	}
	lines = slices.DeleteFunc(lines, rule.MatchString)
	for len(lines) > 0 {
		if rows := leadingRows(lines); len(rows) > 1 {
			into.table(rows)
			lines = lines[len(rows):]
			continue
		}
		end := 1
		for end < len(lines) && wraps(lines[end-1], lines[end]) {
			end++
		}
		into.text(strings.Join(lines[:end], " "))
		lines = lines[end:]
	}
}

// wraps reports whether a line ran out of room, and goes on in the next.
func wraps(line, next string) bool {
	const narrowest = 50
	next = strings.TrimSpace(next)
	return len(line) >= narrowest && !bulleted.MatchString(next) && !numbered.MatchString(next) && len(cellsOf(next)) < 3
}

// leadingRows returns the first lines that have as many cells as each other.
func leadingRows(lines []string) (rows [][]string) {
	for _, line := range lines {
		cells := cellsOf(line)
		if len(cells) < 2 || len(rows) > 0 && len(cells) != len(rows[0]) || len(cells) == 2 && strings.HasSuffix(cells[0], ".") {
			break
		}
		rows = append(rows, cells)
	}
	return rows
}

func cellsOf(line string) []string { return cellGap.Split(strings.Trim(line, " |"), maxColumns) }

// IsProse tells, from the start of a .txt file, sentences from the rows of a table.
func IsProse(head []byte) bool {
	text, err := delimited.Decode(head[:len(head)-len(head)%4])
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if err != nil || len(lines) == 0 {
		return false
	}
	for _, separator := range []string{"\t", ",", ";", "|"} {
		alike := map[int]int{}
		for _, line := range lines {
			// A sentence has a space after its commas.
			n := strings.Count(line, separator) - strings.Count(line, ", ")*strings.Count(separator, ",")
			if alike[n]++; n > 0 && alike[n] >= 2 && alike[n]*2 > len(lines) {
				return false
			}
		}
	}
	return slices.ContainsFunc(lines, func(line string) bool { return len(strings.Fields(line)) >= 6 })
}
