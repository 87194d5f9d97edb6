package export

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"assay/internal/table"
)

// sheet is the rows under a header, with the style of each column's cells.
type sheet struct {
	table.Table
	styles []int
}

// write puts the rows into the XML of a sheet that has only its header. The library would take several times as long.
func (s sheet) write(w io.Writer, headed []byte) error {
	const blockBytes = 64 << 10
	end := bytes.LastIndex(headed, []byte("</sheetData>"))
	if end < 0 {
		return fmt.Errorf("the sheet of %q has no place for rows", s.Title)
	}
	starts, styles := make([]string, len(s.Columns)), make([]string, len(s.Columns))
	letters := "A"
	for c := range s.Columns {
		letters, _ = excelize.ColumnNumberToName(c + 1) // the columns were counted
		starts[c], styles[c] = `<c r="`+letters, `" s="`+strconv.Itoa(s.styles[c])+`"`
	}
	// Some readers look no further than a sheet's dimension.
	dimension := fmt.Appendf(nil, `<dimension ref="A1:%s%d"`, letters, len(s.Rows)+1)
	out := bytes.NewBuffer(bytes.Replace(headed[:end], []byte(`<dimension ref="A1"`), dimension, 1))
	for r, row := range s.Rows {
		number := strconv.Itoa(r + 2)
		put(out, `<row r="`, number, `">`)
		for c, column := range s.Columns {
			put(out, starts[c], number, styles[c])
			putValue(out, column, row[c])
		}
		if put(out, "</row>"); out.Len() >= blockBytes {
			if _, err := out.WriteTo(w); err != nil {
				return err
			}
		}
	}
	out.Write(headed[end:])
	_, err := out.WriteTo(w)
	return err
}

func put(out *bytes.Buffer, pieces ...string) {
	for _, piece := range pieces {
		out.WriteString(piece)
	}
}

// putValue ends a cell. It turns into text what Excel would change.
func putValue(out *bytes.Buffer, c table.Column, cell any) {
	if t, ok := cell.(time.Time); ok && !t.Before(firstDate) && t.Year() <= 9999 {
		putNumber(out, serial(t))
		return
	}
	switch v := c.Portable(cell).(type) {
	case nil:
		put(out, "/>")
	case string:
		putText(out, v)
	case float64:
		putNumber(out, v)
	case int64:
		if math.Abs(float64(v)) >= exactInteger {
			putText(out, strconv.FormatInt(v, 10))
			return
		}
		put(out, "><v>", strconv.FormatInt(v, 10), "</v></c>")
	case bool:
		put(out, ` t="b"><v>`, map[bool]string{false: "0", true: "1"}[v], "</v></c>")
	default:
		putText(out, fmt.Sprint(v))
	}
}

// serial counts days as Excel does from March 1900 on.
func serial(t time.Time) float64 {
	const day, daysTo1970 = 24 * 60 * 60, 25569
	_, offset := t.Zone()
	seconds := t.Unix() + int64(offset) + daysTo1970*day
	return float64(seconds/day) + (float64(seconds%day)+float64(t.Nanosecond())/1e9)/day
}

func putNumber(out *bytes.Buffer, v float64) {
	format := byte('f')
	if size := math.Abs(v); size >= exactInteger || size > 0 && size < 1e-9 {
		format = 'E'
	}
	put(out, "><v>")
	out.Write(strconv.AppendFloat(out.AvailableBuffer(), v, format, -1, 64))
	put(out, "</v></c>")
}

// characterCode follows an underscore in what Excel reads as one character, such as _x000D_.
var characterCode = regexp.MustCompile(`^x[0-9a-fA-F]{4}_`)

func putText(out *bytes.Buffer, text string) {
	if put(out, ` t="inlineStr"><is><t`); strings.TrimSpace(text) != text {
		put(out, ` xml:space="preserve"`)
	}
	put(out, ">")
	for isCut := true; isCut; {
		var piece string
		piece, text, isCut = strings.Cut(text, "_")
		if isPlain(piece) {
			put(out, piece)
		} else {
			_ = xml.EscapeText(out, []byte(piece)) // a buffer never fails
		}
		if isCut && characterCode.MatchString(text) {
			put(out, "_x005F_")
		} else if isCut {
			put(out, "_")
		}
	}
	put(out, "</t></is></c>")
}

func isPlain(text string) bool {
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '<' || b == '>' || b == '&' {
			return false
		}
	}
	return true
}
