package engine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var errNotDecimal = errors.New("is not a decimal number")

// roundDecimal rounds half away from zero, as the engines do, and writes exactly scale places.
// It works on the digits, so an exponent costs nothing however large it is.
func roundDecimal(text string, precision, scale int) (string, error) {
	text = strings.TrimSpace(text)
	unsigned, negative := strings.CutPrefix(text, "-")
	if !negative {
		unsigned = strings.TrimPrefix(text, "+")
	}
	exponent := int64(0)
	if i := strings.IndexAny(unsigned, "eE"); i >= 0 {
		var err error
		if exponent, err = strconv.ParseInt(unsigned[i+1:], 10, 24); err != nil {
			return "", errNotDecimal
		}
		unsigned = unsigned[:i]
	}
	whole, fraction, _ := strings.Cut(unsigned, ".")
	all := whole + fraction
	if all == "" || strings.ContainsFunc(all, func(r rune) bool { return r < '0' || r > '9' }) {
		return "", errNotDecimal
	}
	significant := strings.TrimLeft(all, "0")
	keep := len(significant) - len(fraction) + int(exponent) + scale
	if significant == "" {
		keep = 0
	}

	digits := make([]byte, 0, 48)
	for i := 0; i < keep && i <= precision; i++ {
		if i < len(significant) {
			digits = append(digits, significant[i])
		} else {
			digits = append(digits, '0')
		}
	}
	if keep >= 0 && keep < len(significant) && significant[keep] >= '5' {
		digits = increment(digits)
	}
	if len(digits) > precision {
		return "", fmt.Errorf("has more than %d digits before the point", precision-scale)
	}

	sign := ""
	if negative && len(digits) > 0 {
		sign = "-"
	}
	padded := strings.Repeat("0", max(scale+1-len(digits), 0)) + string(digits)
	if scale == 0 {
		return sign + padded, nil
	}
	return sign + padded[:len(padded)-scale] + "." + padded[len(padded)-scale:], nil
}

func increment(digits []byte) []byte {
	for i := len(digits) - 1; i >= 0; i-- {
		if digits[i] != '9' {
			digits[i]++
			return digits
		}
		digits[i] = '0'
	}
	return append([]byte{'1'}, digits...)
}
