// Package wording reads what a note's own words say: its kind, its component,
// whether it is urgent, and which vulnerabilities it names.
//
// It knows no grammar, only lists of words and the places where they count:
//
//	[BUGFIX] Oil the wheel       a tag states the kind          [BracketTag]
//	fix(wheel)!: Oil it          a prefix states kind or scope  [ReadPrefix]
//	Fixed the wheel              the first verb hints at a kind [InferKind]
//	The wheel has been removed   and so, last, does a phrase    [InferKind]
//	Action required: oil it      a label marks the note urgent  [Urgent]
//
// Where the words leave doubt, the answer is empty and not a guess.
package wording

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/phrase"
)

// The kinds that wording can give. They are the values of relnotes.Kind.
const (
	Feature       = "feature"
	Fix           = "fix"
	Security      = "security"
	Deprecation   = "deprecation"
	Removal       = "removal"
	APIChange     = "api-change"
	Change        = "change"
	Performance   = "performance"
	Dependency    = "dependency"
	Documentation = "documentation"
	Test          = "test"
	Internal      = "internal"
	KnownIssue    = "known-issue"
)

// index turns lists of words by kind into kinds by word.
func index(lists map[string]string) map[string]string {
	kinds := map[string]string{}
	for kind, list := range lists {
		for _, w := range strings.Fields(list) {
			kinds[w] = kind
		}
	}
	return kinds
}

// labels are the words that name a kind in a heading or a tag.
var labels = index(map[string]string{
	Feature: "feat feats feature features added add additions new enhancement enhancements " +
		"improvement improvements 新增 新功能 新特性 特性 追加 hinzugefügt ajouté añadido добавлено",
	Fix: "fix fixes fixed bug bugs bugfix bugfixes regression regressions hotfix corrections " +
		"修复 问题修复 修正 behoben corrigé corregido исправлено",
	Security:      "security vulnerability vulnerabilities sec 安全 sicherheit sécurité seguridad",
	Deprecation:   "deprecated deprecation deprecations deprecate 废弃 弃用",
	Removal:       "removed removal removals remove 移除 删除 entfernt supprimé eliminado удалено",
	APIChange:     "api",
	Change:        "changed change revert reverts reverted updated modified 变更 更改 geändert modifié cambiado изменено",
	Performance:   "perf performance optimizations optimisations 性能",
	Dependency:    "deps dependency dependencies upgrades 依赖",
	Documentation: "doc docs documentation translations 文档",
	Test:          "test tests testing",
	Internal: "internal internals chore chores refactor refactors refactoring refactorings " +
		"ci cd build style styles styling maintenance tasks housekeeping tooling infrastructure packaging cleanup",
})

// KindOfLabel returns the kind that a lower-case word names, or "".
func KindOfLabel(word string) string { return labels[word] }

// verbs are the words that tell a kind when a note starts with them.
var verbs = index(map[string]string{
	Fix: "fix fixes fixed fixing resolve resolves resolved correct corrects corrected correctly properly bugfix " +
		"prevent prevents prevented avoid avoids avoided restore restores restored repair repairs repaired",
	Feature: "add adds added adding introduce introduces introduced introducing implement implements implemented " +
		"support supports allow allows allowed new promote promotes promoted graduate graduates graduated " +
		"expose exposes exposed",
	Deprecation:   "deprecate deprecates deprecated deprecating deprecation",
	Removal:       "remove removes removed removing removal",
	Dependency:    "bump bumps bumped deps",
	Change:        "change changes changed rename renames renamed revert reverts reverted",
	Performance:   "optimize optimizes optimized optimise speed",
	Documentation: "document documents documented docs",
	Internal:      "refactor refactors refactored cleanup",
})

// emoji are the gitmoji that hint at a kind.
var emoji = index(map[string]string{
	Fix: "🐛 🚑 🩹 🐞", Feature: "✨ 🎉", Security: "🔒 🔐", Documentation: "📝 🌐 ✏ 📚 💡", Performance: "⚡",
	Dependency: "⬆ ⬇ 📌 ➕ ➖", Test: "✅ 🧪", Removal: "🔥", Deprecation: "🗑", Change: "⏪",
	Internal: "♻ 👷 🔧 🔨 💚 🎨 👥 🍱 🚨 🙈",
})

// kindPhrases tell a kind from within a note's first sentence; the first to match wins.
var kindPhrases, kindOfPhrase = indexPhrases([]phraseGroup{
	{Security, []string{"cve-2", "ghsa-", "vulnerabilit", "security fix", "security issue"}},
	{Removal, []string{"been removed", "is removed", "are removed", "was removed", "were removed", "now removed"}},
	{Removal, []string{"no longer served", "no longer supported"}},
	{Deprecation, []string{"is deprecated", "are deprecated", "been deprecated", "now deprecated"}},
	{Fix, []string{"been fixed", "is fixed", "was fixed", "fixes a", "fixed a", "fix a ", " to fix "}},
	{Fix, []string{"now correctly", "now properly", "no longer crash", "no longer panic", "been resolved"}},
	{Feature, []string{"been added", "now supports", "can now ", "now available"}},
	{Dependency, []string{"now built with"}},
})

type phraseGroup struct {
	kind    string
	phrases []string
}

func indexPhrases(groups []phraseGroup) (*phrase.Set, map[string]string) {
	var all []string
	kinds := map[string]string{}
	for _, group := range groups {
		all = append(all, group.phrases...)
		for _, p := range group.phrases {
			kinds[p] = group.kind
		}
	}
	return phrase.NewSet(all...), kinds
}
