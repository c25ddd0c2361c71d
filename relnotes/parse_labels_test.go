package relnotes_test

import "testing"

func TestListsThatAreLabelledOrHoldNoChanges(t *testing.T) {
	for _, test := range []struct{ name, markdown, want string }{
		{"counted labels", "## 1.2.0\n* 2 bug fixes:\n  * Oil\n  * Wax\n* 1 minor feature:\n  * Hoe", "1.2.0: 3 Oil =fix, 4 Wax =fix, 6 Hoe =feature"},
		{"counted things", "## 1.2.0\n### 2 wheels\n* Oil", "1.2.0: 3 Oil"},
		{"contributors", "## 1.2.0\n- Oil\n### Contributors to this release\n- The miller", "1.2.0: 2 Oil"},
		{"a feature about contributors", "## 1.2.0\n### Contributors to the map\n- Oil", "1.2.0: 3 Oil"},
		{"archive", "## 1.2.0\n- Oil\n## History\n- [2023](2023.md)\n- [v0.x](old.md)", "1.2.0: 2 Oil"},
		{"notes beside the releases", "## 1.2.0\n## History\n- [Oil](oil.md)\n- [2](2.md) sacks", "1.2.0: 3 Oil, 4 2 sacks"},
		{"a number in a section", "## 1.2.0\n### History\n- [2023](2023.md)", "1.2.0: 3 2023"},
	} {
		t.Run(test.name, func(t *testing.T) {
			equal(t, sketch(parse(t, test.markdown)), test.want)
		})
	}
}
