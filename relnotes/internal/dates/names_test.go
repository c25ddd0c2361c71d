package dates

import (
	"strings"
	"testing"
)

func TestWholeDates(t *testing.T) {
	for _, text := range []string{
		"5. März 2024", "Dienstag, den 5. Maerz 2024", "5 MÄRZ 2024", "le 5 mars 2024", "5 de marzo de 2024",
		"5 de março de 2024", "5º marzo 2024", "5 mrt. 2024", "5 marca 2024 r.", "5. března 2024", "5. 3. 2024",
		"5 марта 2024 г.", "5:e mars 2024", "5. marts 2024", "5. maaliskuuta 2024", "5.Mar.2024", "Mar-05-2024",
		"Tue Mar  5 12:00:00 IDT 2024", "Tue Mar 5 12:00:00 2024 +0100", "Tue 5 Mar 12:00:00 GMT 2024",
		"Tue, 05 Mar 2024 10:00:00 +0000", "March 5, 2024 at 3:20 PM PST", "2024-03-05 3.20 P.M UTC+3:00",
		"2024-03-05T12:00:00.250Z", "5. März 2024 um 14.30 Uhr", "5 - March - 2024", "2024, March 5",
		"2024 03 05", "March 5d, 2024",
	} {
		line := "crate 7 2023 (" + text + ") Bramley"
		m, _ := Find(line)
		if m.Resolve(Unknown) != "2024-03-05" || line[m.Start:m.End] != text {
			t.Errorf("%q gives %q from %q", text, m.Resolve(Unknown), line[m.Start:m.End])
		}
	}
}

func TestMonthsOfEachLanguage(t *testing.T) {
	for _, year := range []string{
		"Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
		"janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
		"enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
		"gen feb mar apr mag giu lug ago set ott nov dic",
		"stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
		"ledna února března dubna května června července srpna září října listopadu prosince",
		"января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
	} {
		for i, name := range strings.Fields(year) {
			m, _ := Find("1er " + name + " 2024")
			if got := m.Resolve(Unknown); got != format(2024, i+1, 1) {
				t.Errorf("%s gives %q, want month %d", name, got, i+1)
			}
		}
	}
}

func TestWordsThatAreNoMonths(t *testing.T) {
	for _, text := range []string{"Gen 2 2024", "5 crates 2024", "Beta 2 - March 2024", "5 March 12024", "5 March 3024"} {
		if m, found := Find(text); found {
			t.Errorf("%q gives %+v, want no date", text, m)
		}
	}
}
