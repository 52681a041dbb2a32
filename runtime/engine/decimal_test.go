package engine

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestRoundDecimal(t *testing.T) {
	for text, want := range map[string]string{
		"1.005": "1.01", "-1.005": "-1.01", "-0.004": "0.00", "+.5": "0.50", "007.": "7.00", "99.994": "99.99", "1e1": "10.00",
		"5e-3": "0.01", "1e-999999": "0.00", "0e999999": "0.00",
		"99.995": "", "1e999999": "", "": "", ".": "", "-+1": "", "NaN": "", "1,5": "", "1e": "",
	} {
		if got, err := roundDecimal(text, 4, 2); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestRoundDecimalAgreesWithBigRat(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		text, scale := fmt.Sprintf("%d.%04de%d", dice.IntN(2001)-1000, dice.IntN(10000), dice.IntN(9)-4), dice.IntN(6)
		exact, _ := new(big.Rat).SetString(text)
		want := exact.FloatString(scale)
		if strings.Trim(want, "-0.") == "" {
			want = strings.TrimPrefix(want, "-")
		}
		if got, err := roundDecimal(text, 20, scale); got != want {
			t.Fatalf("%s to %d places gave %q and %v, want %q", text, scale, got, err, want)
		}
	}
}
