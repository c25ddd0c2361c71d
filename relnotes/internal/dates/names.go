package dates

import (
	"strings"
	"sync"
	"unicode"
)

// monthNames has the names of each month, without their accents: the English
// ones; then those of German, Dutch and the Nordic languages; then French,
// Spanish, Italian and Portuguese; and last Polish, Czech, Russian and Ukrainian,
// which also have the form that follows a day.
//
//nolint:misspell // The names are not English.
var monthNames = [...]string{
	`january jan  januar janner jaenner januari tammikuu tammikuuta  janvier janv enero ene gennaio gen janeiro
	styczen stycznia sty leden ledna led январь января янв січня`,
	`february feb  februar febr februari helmikuu helmikuuta  fevrier fevr fev febrero febbraio fevereiro
	luty lutego lut unor unora uno февраль февраля фев февр лютого`,
	`march mar  marz maerz mrz maart mrt mars marts maaliskuu maaliskuuta  marzo marco
	marzec marca brezen brezna bre март марта мар березня`,
	`april apr  huhtikuu huhtikuuta  avril avr abril abr aprile
	kwiecien kwietnia kwi duben dubna dub апрель апреля апр квітня`,
	`may  mai mei maj toukokuu toukokuuta  mayo maggio mag maio
	maja kveten kvetna kve май мая травня`,
	`june jun  juni kesakuu kesakuuta  juin junio giugno giu junho
	czerwiec czerwca cze cerven cervna cvn июнь июня июн червня`,
	`july jul  juli heinakuu heinakuuta  juillet juil juill julio luglio lug julho
	lipiec lipca lip cervenec cervence cvc июль июля июл липня`,
	`august aug  augustus augusti agust elokuu elokuuta  aout agosto ago
	sierpien sierpnia sie srpen srpna srp август августа авг серпня`,
	`september sep sept  syyskuu syyskuuta  septembre septiembre setiembre settembre set sett setembro
	wrzesien wrzesnia wrz zari zar сентябрь сентября сен сент вересня`,
	`october oct  oktober okt lokakuu lokakuuta  octobre octubre ottobre ott outubro out
	pazdziernik pazdziernika paz rijen rijna rij октябрь октября окт жовтня`,
	`november nov  marraskuu marraskuuta  novembre noviembre novembro
	listopad listopada listopadu lis ноябрь ноября ноя нояб листопада`,
	`december dec  dezember dez desember des joulukuu joulukuuta  decembre diciembre dic dicembre dezembro
	grudzien grudnia gru prosinec prosince pro декабрь декабря дек грудня`,
}

// everydayWords are months only after a day, since "Gen 2 2024" and "Pro 3, 2024" are no dates.
const everydayWords = " gen pro set out ago mag led dub uno lip marco "

// leadWords may open a date, as in "Dienstag, den 5. März 2024": weekdays, and
// the small words that go with them.
const leadWords = `montag dienstag mittwoch donnerstag freitag samstag sonntag am den vom
	maandag dinsdag woensdag donderdag vrijdag zaterdag zondag op
	mandag tirsdag tisdag onsdag torsdag fredag lordag sondag
	lundi mardi mercredi jeudi vendredi samedi dimanche le
	lunes martes miercoles jueves viernes sabado domingo el
	lunedi martedi mercoledi giovedi venerdi sabato domenica il
	segunda-feira terca-feira quarta-feira quinta-feira sexta-feira em
	poniedziałek wtorek sroda czwartek piatek sobota niedziela dnia
	pondeli utery streda ctvrtek patek nedele dne
	понедельник вторник среда четверг пятница суббота воскресенье от the`

// months gives the number of each name.
var months = sync.OnceValue(func() map[string]int {
	numbers := map[string]int{}
	for i, names := range monthNames {
		for name := range strings.FieldsSeq(names) {
			numbers[name] = i + 1
		}
	}
	return numbers
})

var leads = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	for word := range strings.FieldsSeq(leadWords) {
		known[word] = true
	}
	return known
})

// hasMonthName reports whether a word of s is a month. Without one, most of the patterns can be spared.
func hasMonthName(s string) bool {
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if months()[fold(word)] != 0 {
			return true
		}
	}
	return false
}

// fold returns a word in lower case and without accents, which people often leave out.
func fold(word string) string {
	return strings.Map(withoutAccent, strings.ToLower(word))
}

func withoutAccent(r rune) rune {
	switch r {
	case 'á', 'ä', 'å', 'ą':
		return 'a'
	case 'ç', 'č':
		return 'c'
	case 'é', 'ě':
		return 'e'
	case 'í', 'ì':
		return 'i'
	case 'ń':
		return 'n'
	case 'ó', 'ö', 'ø':
		return 'o'
	case 'ř':
		return 'r'
	case 'ś':
		return 's'
	case 'ú', 'û':
		return 'u'
	case 'ý':
		return 'y'
	case 'ź':
		return 'z'
	}
	return r
}

// withLead moves the start of a date in s back over the words that open it.
func withLead(s string, start int) int {
	const mostWords = 3
	for range mostWords {
		before := strings.TrimRight(s[:start], ", ")
		wordStart := strings.LastIndexAny(before, " ([") + 1
		if !leads()[fold(before[wordStart:])] {
			break
		}
		start = wordStart
	}
	return start
}
