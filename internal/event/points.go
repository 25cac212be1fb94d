package event

import (
	"strconv"
	"strings"
)

// Points is an exact number, in ten-thousandths. Written points have at most
// two decimals, so the product of two, as in Sonneborn-Berger, is exact too.
type Points int64

// Units of [Points].
const (
	One       Points = 10000
	Half             = One / 2
	Hundredth        = One / 100
)

// Whole returns n as points.
func Whole(n int) Points { return Points(n) * One }

// ParsePoints reads "4", "-4.5", "4,5" or "4½": up to seven digits and two
// decimals.
func ParsePoints(text string) (Points, bool) {
	sign := Points(1)
	if rest, ok := strings.CutPrefix(strings.Replace(text, "−", "-", 1), "-"); ok {
		sign, text = -1, rest
	} else {
		text = strings.TrimPrefix(text, "+")
	}
	if whole, ok := strings.CutSuffix(text, "½"); ok {
		text = whole + ".5"
	}
	whole, decimals, _ := strings.Cut(strings.Replace(text, ",", ".", 1), ".")
	if whole+decimals == "" || len(whole) > 7 || len(decimals) > 2 {
		return 0, false
	}
	hundredths, err := strconv.ParseUint(whole+(decimals + "00")[:2], 10, 63)
	return sign * Points(hundredths) * Hundredth, err == nil
}

// Times returns the product of p and q.
func (p Points) Times(q Points) Points { return p * q / One }

// String gives p with a decimal point and no trailing zeros: "4", "7.75".
func (p Points) String() string {
	if p < 0 {
		return "-" + (-p).String()
	}
	whole := strconv.FormatInt(int64(p/One), 10)
	if p%One == 0 {
		return whole
	}
	return whole + "." + strings.TrimRight(strconv.FormatInt(int64(One+p%One), 10)[1:], "0")
}

// MarshalJSON writes p as a number.
func (p Points) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }
