package relnotes

import (
	"path"
	"slices"
	"strings"
)

var (
	// languages are the codes that mark a translation. Those that more often name a
	// programming language or a part of a project, such as cs, pl, ts and ml, are left out.
	languages = strings.Fields("ar bg bn chs cht cn da de el es fa fi fr he hi hu id it ja jp ko kr nl pt ro ru " +
		"sv th tr tw uk ua vi zh zhcn chinese japanese korean russian 中文")
	// translationFolders hold a project's texts in other languages.
	translationFolders = []string{"i18n", "l10n", "locale", "locales", "translations"}
)

// markTranslations marks the files under root that repeat another in a second language. Read with it,
// they would double every change. A changelog that exists only in such a language is not marked.
func markTranslations(root string, files []*inputFile) {
	originals := map[string]bool{}
	for _, f := range files {
		if plain, translated := withoutLanguage(root, f.name); !translated {
			originals[plain] = true
			originals[path.Base(plain)] = true
		}
	}
	for _, f := range files {
		plain, translated := withoutLanguage(root, f.name)
		// A folder of translations seldom mirrors the paths of the originals, so there the name is enough.
		inFolder := path.Dir(plain) != path.Dir(strings.ToLower(under(root, f.name)))
		f.translation = translated && (originals[plain] || (inFolder && originals[path.Base(plain)]))
	}
}

// withoutLanguage returns a file's path under root in lower case, without its extension
// and all that names a language, and reports whether that language is other than English.
func withoutLanguage(root, file string) (plain string, translated bool) {
	folders := strings.Split(strings.ToLower(under(root, file)), "/")
	name := folders[len(folders)-1]
	var kept []string
	for i, folder := range folders[:len(folders)-1] {
		// packages/i18n is a package like any other.
		isPackage := i > 0 && slices.Contains(packageFolders, folders[i-1])
		switch {
		case isPackage:
			kept = append(kept, folder)
		case isLanguage(folder), slices.Contains(translationFolders, folder):
			translated = true
		case !isEnglish(folder):
			kept = append(kept, folder)
		default:
			translated = false // as in i18n/en
		}
	}
	if slices.Contains(textExtensions, path.Ext(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	for i, c := range name {
		suffix := name[min(i+1, len(name)):]
		if strings.ContainsRune("._-", c) && (isLanguage(suffix) || isEnglish(suffix)) {
			name = name[:i]
			translated = isLanguage(suffix)
			break
		}
	}
	return path.Join(append(kept, name)...), translated
}

func under(root, file string) string { return strings.TrimPrefix(file, root+"/") }

// isLanguage recognises "ja", "zh-cn", "pt_br" and "zh-hans".
func isLanguage(tag string) bool {
	language, region, _ := strings.Cut(strings.ReplaceAll(tag, "_", "-"), "-")
	isRegion := region == "" || len(region) == len("cn") || region == "hans" || region == "hant"
	// With its country, pl-pl is Polish and no Perl.
	return (slices.Contains(languages, language) && isRegion) || tag == "pl-pl" || tag == "cs-cz"
}

func isEnglish(tag string) bool {
	return slices.Contains([]string{"en", "en-us", "en_us", "en-gb", "en_gb"}, tag)
}
