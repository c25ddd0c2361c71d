package text_test

import (
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/text"
)

func TestWrapsByColumnsAndColoursOnlyItsOwnLines(t *testing.T) {
	c := fixture.Parse(t, "## 1.0.0\n- 修复 修复 修复 修复 修复 修复 lid \x1b]0;x\a")
	fixture.Equal(t, strings.Split(string(fixture.Render(t, text.Renderer{Width: 30, Color: true}, c)), "\n"), []string{
		"\x1b[1m1.0.0\x1b[0m", "", "\x1b[1;36m  Other (1)\x1b[0m", "    - 修复 修复 修复 修复 修复", "      修复 lid \uFFFD]0;x\uFFFD", "",
	})
}
