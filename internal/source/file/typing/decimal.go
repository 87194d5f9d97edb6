package typing

import (
	"math/big"
	"strconv"
	"strings"
)

// decimal is an exact number: digits with no leading zeros before the mark and no trailing ones after it.
type decimal struct {
	negative        bool
	whole, fraction string
}

func newDecimal(negative bool, whole, fraction string) decimal {
	return decimal{negative, strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0")}
}

// shifted multiplies by a power of ten.
func (d decimal) shifted(places int) decimal {
	if places == 0 {
		return d
	}
	padding := strings.Repeat("0", max(places, -places))
	digits, mark := padding+d.whole+d.fraction+padding, len(padding)+len(d.whole)+places
	return newDecimal(d.negative, digits[:mark], digits[mark:])
}

func (d decimal) isZero() bool { return d.whole == "" && d.fraction == "" }

func (d decimal) float() float64 {
	value, _ := strconv.ParseFloat(d.sign()+"0"+d.whole+"."+d.fraction, 64)
	return value
}

func (d decimal) sign() string {
	if d.negative && !d.isZero() {
		return "-"
	}
	return ""
}

// tidy drops the noise of binary arithmetic, as spreadsheets do: 261.96000000000004 is 261.96.
func (d decimal) tidy() decimal {
	const shortestNoise, soundDigits = 9, 15
	if len(d.fraction) < shortestNoise || len(d.whole) > soundDigits-maxScale {
		return d
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(d.float(), 'g', soundDigits, 64), 64)
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(max(rounded, -rounded), 'f', -1, 64), ".")
	if len(fraction) > maxScale {
		return d
	}
	return newDecimal(d.negative, whole, fraction)
}

// units counts the number in units of the last of scale decimal places, which it must not exceed.
func (d decimal) units(scale int) *big.Int {
	digits := d.sign() + "0" + d.whole + d.fraction + strings.Repeat("0", scale-len(d.fraction))
	if small, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return big.NewInt(small)
	}
	large, _ := new(big.Int).SetString(digits, 10)
	return large
}
