package intake

import (
	"math"
	"regexp"
	"strings"

	"assay/internal/source/file/typing"
	"assay/internal/source/file/vocabulary"
	"assay/internal/source/grid"
	"assay/internal/words"
)

// token is a whole word or number of the original. The 10 of "A-10" or "10.5" is none.
type token struct {
	place
	text, folded string
	// value is NaN for a word. It follows the decimal mark of the whole original.
	value       float64
	hasCurrency bool
}

var (
	word = regexp.MustCompile(`[^\s@=()×:;"“”\[\]]+`)
	// unitWord lists the units that orders are counted in.
	unitWord = regexp.MustCompile(`(?i)^(x|ea|each|pcs?|pieces?|units?|box(es)?|bx|cs|cases?|cartons?|ctns?|rolls?|rl|pairs?|pr|` +
		`packs?|pk|sets?|bags?|pallets?|drums?|dozen|doz|dz|kg|lbs?|ft|gal|buah|bh|dus|lusin|karton|rim|sak|batang|lembar|pak|rol)\.?$`)
	// glued finds the two halves of "10pcs", "x10", "$4.50/box" and "PO#7".
	glued      = regexp.MustCompile(`^(?:([\d.,]+)(\pL+)|([xX]|\pL*#)(\d.*)|(\D*\d[\d.,]*)/(\pL+|10+))$`)
	twoPlaces  = regexp.MustCompile(`\d[.,]\d\d\D*$|\d[.,]\d{3}[.,]\d`)
	partCode   = regexp.MustCompile(`^\pL{1,6}-?\d`)
	spacedUnit = regexp.MustCompile(`^\d+ \d{3}\b`)
)

func isNumber(text string) bool { return typing.KindOf(cellOf(text)) == typing.Number }

func isCurrency(text string) bool { return vocabulary.Currency(strings.TrimSuffix(text, ".")) != "" }

func (t token) isNumber() bool { return !math.IsNaN(t.value) && !strings.HasSuffix(t.text, "%") }

func (t token) isMoney() bool {
	return t.isNumber() && (t.hasCurrency || twoPlaces.MatchString(t.text))
}

func tokensOf(rows []textRow) (tokens []token) {
	for r, row := range rows {
		for c, text := range row.cells {
			for _, at := range wordsIn(text, len(row.cells) > 1) {
				t := token{place: place{r, c, at[0], at[1]}, text: text[at[0]:at[1]]}
				t.folded = words.Fold(t.text)
				t.hasCurrency = strings.Trim(t.text, "0123456789.,-()%' ") != "" ||
					len(tokens) > 0 && tokens[len(tokens)-1].row == r && isCurrency(tokens[len(tokens)-1].text)
				tokens = append(tokens, t)
			}
		}
	}
	cells := make([]grid.Cell, len(tokens))
	for i, t := range tokens {
		cells[i] = cellOf(t.text)
	}
	for i, value := range typing.Amounts(cells) {
		tokens[i].value = value
	}
	return tokens
}

// wordsIn keeps a cell such as "1 200,00" whole.
func wordsIn(text string, isCell bool) (found [][2]int) {
	if isCell && spacedUnit.MatchString(text) && isNumber(text) {
		return [][2]int{{0, len(text)}}
	}
	for _, at := range word.FindAllStringIndex(text, -1) {
		from, w := at[0], strings.TrimRight(text[at[0]:at[1]], ".,!?")
		parts := glued.FindStringSubmatchIndex(w)
		switch {
		case w == "":
		case parts == nil, parts[2] >= 0 && !unitWord.MatchString(w[parts[4]:]), parts[10] >= 0 && !isNumber(w[:parts[11]]):
			found = append(found, [2]int{from, from + len(w)})
		default:
			for i := 2; i < len(parts); i += 2 {
				if parts[i] >= 0 {
					found = append(found, [2]int{from + parts[i], from + parts[i+1]})
				}
			}
		}
	}
	return found
}

// counts reports whether the tokens hold a number of some unit, or of some code, such as "5 boxes" and "3 of C300".
func counts(tokens []token) bool {
	for i := 1; i < len(tokens); i++ {
		next := tokens[i]
		if next.folded == "of" && i+1 < len(tokens) {
			next = tokens[i+1]
		}
		if tokens[i-1].isNumber() && !tokens[i-1].hasCurrency && (unitWord.MatchString(next.text) || next.folded == "more" ||
			partCode.MatchString(next.text) && !next.isNumber() && !strings.HasPrefix(next.folded, "po")) {
			return true
		}
	}
	return false
}

// byRow gives each of n rows its tokens.
func byRow(tokens []token, n int) [][]token {
	rows := make([][]token, n)
	for from, i := 0, 1; i <= len(tokens); i++ {
		if i == len(tokens) || tokens[i].row != tokens[from].row {
			rows[tokens[from].row], from = tokens[from:i], i
		}
	}
	return rows
}
