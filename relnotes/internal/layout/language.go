package layout

import (
	"slices"
	"strings"
)

// languages are the codes that mark a translation. Those that more often name a
// programming language or a part of a project, such as cs, pl, ts and ml, are left out.
var languages = strings.Fields("ar bg bn chs cht cn da de el es fa fi fr he hi hu id it ja jp ko kr nl pt ro ru " +
	"sv th tr tw uk ua vi zh zhcn chinese japanese korean russian 中文")

// HoldsTranslations reports whether a folder holds a project's texts in other languages.
func HoldsTranslations(folder string) bool {
	return slices.Contains([]string{"i18n", "l10n", "locale", "locales", "translations"}, folder)
}

// IsLanguage recognises "ja", "zh-cn", "pt_br" and "zh-hans".
func IsLanguage(tag string) bool {
	language, region, _ := strings.Cut(strings.ReplaceAll(tag, "_", "-"), "-")
	const countryLetters = 2
	isRegion := region == "" || len(region) == countryLetters || region == "hans" || region == "hant"
	// With its country, pl-pl is Polish and no Perl.
	return (slices.Contains(languages, language) && isRegion) || tag == "pl-pl" || tag == "cs-cz"
}

// IsEnglish recognises "en" and its usual regions.
func IsEnglish(tag string) bool {
	return slices.Contains([]string{"en", "en-us", "en_us", "en-gb", "en_gb"}, tag)
}
