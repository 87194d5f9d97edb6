package vocabulary

// sharedSigns lists the currencies that one sign may stand for.
var sharedSigns = map[string]List{
	"$":  {"USD", "AUD", "CAD", "NZD", "SGD", "HKD", "TWD", "MXN", "BRL", "ARS", "CLP", "COP"},
	"¥":  {"JPY", "CNY"},
	"Rs": {"INR", "PKR", "LKR"},
	"kr": {"SEK", "NOK", "DKK"},
}

// CurrenciesDiffer reports whether two signs or codes are both known, and cannot mean the same currency.
func CurrenciesDiffer(a, b string) bool {
	a, b = Currency(a), Currency(b)
	return a != "" && b != "" && a != b && !sharedSigns[a].Has(b) && !sharedSigns[b].Has(a)
}
