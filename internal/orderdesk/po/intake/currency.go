package intake

import (
	"slices"
	"strings"
	"unicode"

	"assay/internal/source/file/vocabulary"
	"assay/internal/table"
)

// beforeCurrency lists the words after which a code is a currency, as in "Unit price (EUR)".
var beforeCurrency = vocabulary.List{"currency", "price", "prices", "amount", "total", "in", "uang", "harga", "jumlah", "dalam"}

// currenciesIn passes over a code that stands by no amount or label, since "CAD" and "RM" also name goods.
func currenciesIn(tokens []token) (found []string) {
	for i, t := range tokens {
		sign := strings.Trim(t.text, "0123456789.,-' ")
		if !isCurrency(sign) || slices.Contains(found, sign) {
			continue
		}
		isBeside := func(at int) bool {
			return at >= 0 && at < len(tokens) && tokens[at].row == t.row && tokens[at].cell == t.cell && tokens[at].isNumber()
		}
		if t.isNumber() || !strings.ContainsFunc(sign, unicode.IsLetter) || isBeside(i-1) || isBeside(i+1) ||
			i > 0 && beforeCurrency.Has(tokens[i-1].folded) {
			found = append(found, sign)
		}
	}
	return found
}

// CheckCurrency doubts an order whose original names another currency than the one that our prices are in.
func (o *Read) CheckCurrency(ours table.Unit) {
	for _, theirs := range o.currencies {
		if vocabulary.CurrenciesDiffer(theirs, string(ours)) {
			o.doubt(0, Currency, theirs)
			return
		}
	}
}
