package relnotes

import (
	"path"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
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
		isPackage := i > 0 && layout.HoldsPackages(folders[i-1])
		switch {
		case isPackage:
			kept = append(kept, folder)
		case layout.IsLanguage(folder), layout.HoldsTranslations(folder):
			translated = true
		case !layout.IsEnglish(folder):
			kept = append(kept, folder)
		default:
			translated = false // as in i18n/en
		}
	}
	if layout.IsText(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	for i, c := range name {
		suffix := name[min(i+1, len(name)):]
		if strings.ContainsRune("._-", c) && (layout.IsLanguage(suffix) || layout.IsEnglish(suffix)) {
			name = name[:i]
			translated = layout.IsLanguage(suffix)
			break
		}
	}
	return path.Join(append(kept, name)...), translated
}

func under(root, file string) string { return strings.TrimPrefix(file, root+"/") }
