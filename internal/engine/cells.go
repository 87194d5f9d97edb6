package engine

import (
	"fmt"
	"time"
)

// cells are rows as they leave the child. Gob writes lists of one type several times as fast as interfaces.
type cells struct {
	Rows int
	// Kinds has an entry for each cell, row by row. It says which list holds the value.
	Kinds    []byte
	Texts    []string
	Integers []int64
	Numbers  []float64
}

const (
	nullCell byte = iota
	falseCell
	trueCell
	textCell
	integerCell
	numberCell
	// timeCell takes two integers: seconds and nanoseconds.
	timeCell
)

func packCells(rows [][]any) cells {
	c := cells{Rows: len(rows)}
	for _, row := range rows {
		for _, cell := range row {
			c.Kinds = append(c.Kinds, c.add(cell))
		}
	}
	return c
}

func (c *cells) add(cell any) (kind byte) {
	switch v := cell.(type) {
	case nil:
	case bool:
		if kind = falseCell; v {
			kind = trueCell
		}
	case string:
		kind, c.Texts = textCell, append(c.Texts, v)
	case int64:
		kind, c.Integers = integerCell, append(c.Integers, v)
	case float64:
		kind, c.Numbers = numberCell, append(c.Numbers, v)
	case time.Time:
		kind, c.Integers = timeCell, append(c.Integers, v.Unix(), int64(v.Nanosecond()))
	default:
		panic(fmt.Sprintf("a result holds a %T", cell))
	}
	return kind
}

func (c cells) unpack() [][]any {
	if c.Rows == 0 {
		return nil
	}
	rows, width := make([][]any, c.Rows), len(c.Kinds)/c.Rows
	for r := range rows {
		rows[r] = make([]any, width)
		for i, kind := range c.Kinds[r*width:][:width] {
			rows[r][i] = c.take(kind)
		}
	}
	return rows
}

func (c *cells) take(kind byte) (cell any) {
	switch kind {
	case falseCell, trueCell:
		cell = kind == trueCell
	case textCell:
		cell, c.Texts = c.Texts[0], c.Texts[1:]
	case integerCell:
		cell, c.Integers = c.Integers[0], c.Integers[1:]
	case numberCell:
		cell, c.Numbers = c.Numbers[0], c.Numbers[1:]
	case timeCell:
		cell, c.Integers = time.Unix(c.Integers[0], c.Integers[1]).UTC(), c.Integers[2:]
	}
	return cell
}
