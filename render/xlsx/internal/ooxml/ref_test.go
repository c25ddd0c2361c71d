package ooxml

import "testing"

func TestRewrite(t *testing.T) {
	down := func(r Ref) (Ref, bool) { return r.Shifted(0, 1), r.Sheet != "Gone" }
	for formula, want := range map[string]string{
		`A1+$B$2+C$3+$D4`:           `A2+$B$2+C$3+$D5`,
		`SUM(A1:B2,C:D,3:4)`:        `SUM(A2:B3,C:D,4:5)`,
		`"A1"&LOG10(A1)&"x""B2"`:    `"A1"&LOG10(A2)&"x""B2"`,
		`'Bob''s plan'!A1+Plan!B2`:  `'Bob''s plan'!A2+Plan!B3`,
		`'Q1'!A1+Größe!A1`:          `'Q1'!A2+'Größe'!A2`,
		`Plan[[#This Row],[A1]]+A1`: `Plan[[#This Row],[A1]]+A2`,
		`[1]Plan!A1+TAX_A1+A1B+1.5`: `[1]Plan!A1+TAX_A1+A1B+1.5`,
		`Gone!A1:A2+1`:              `#REF!+1`,
		`ZZZ1+A9999999`:             `ZZZ1+A9999999`,
	} {
		if got := Rewrite(formula, down); got != want {
			t.Errorf("%s: got %s, want %s", formula, got, want)
		}
	}
}
