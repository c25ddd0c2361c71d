package ooxml

import (
	"fmt"
	"strconv"
	"strings"
)

// Styles are the cell formats of a workbook.
type Styles struct {
	root *Node
	// Looks describe the formats, by id, in words that survive a save in
	// another program, which gives them other ids and spells out its defaults.
	Looks []string
}

var stylesOrder = strings.Fields("numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs tableStyles colors extLst")

// Styles returns the formats. What is imported into them is written back.
func (b *Workbook) Styles() (*Styles, error) {
	root, err := b.Edit(targetOf(b.relations, "styles"))
	if err != nil {
		return nil, err
	}
	s := &Styles{root: root}
	for _, format := range root.Child("cellXfs").All() {
		s.Looks = append(s.Looks, s.look(format))
	}
	return s, nil
}

// item returns the font, fill or border that a format names, or nil.
func (s *Styles) item(list string, id int) *Node {
	all := s.root.Child(list).All()
	if id < 0 || id >= len(all) {
		return nil
	}
	return all[id]
}

func (s *Styles) look(format *Node) string {
	font := s.item("fonts", format.Int("fontId"))
	size, _ := strconv.ParseFloat(font.Child("sz").Get("val"), 64)
	words := []string{font.Child("name").Get("val"), fmt.Sprint(size), colourOf(font.Child("color")), s.numberCode(format)}
	words = append(words, emphasisOf(font)...)
	fill := s.item("fills", format.Int("fillId"))
	if pattern := fill.Child("patternFill").Get("patternType"); pattern != "" && pattern != "none" {
		words = append(words, pattern, colourOf(fill.Child("patternFill").Child("fgColor")))
	}
	for _, side := range s.item("borders", format.Int("borderId")).All() {
		if style := side.Get("style"); style != "" && style != "none" {
			words = append(words, local(side.Name), style, colourOf(side.Child("color")))
		}
	}
	align := format.Child("alignment")
	horizontal := strings.TrimPrefix(align.Get("horizontal"), "general")
	vertical := strings.TrimPrefix(align.Get("vertical"), "bottom")
	unlocked := format.Child("protection").Get("locked") != "" && !format.Child("protection").Flag("locked")
	return fmt.Sprint(words, horizontal, vertical, align.Flag("wrapText"), align.Int("indent"), unlocked)
}

func emphasisOf(font *Node) (words []string) {
	for _, name := range []string{"b", "i", "u", "strike"} {
		mark := font.Child(name)
		if value := mark.Get("val"); mark != nil && value != "0" && value != "false" && value != "none" {
			words = append(words, name)
		}
	}
	return words
}

// colourOf returns "" for the black of text, however that is stated.
func colourOf(n *Node) string {
	const opacity = len("FF")
	rgb := strings.ToUpper(n.Get("rgb"))
	switch {
	case len(rgb) == len("FF000000"):
		return strings.TrimPrefix(rgb[opacity:], "000000")
	case n.Get("theme") == "1" && n.Get("tint") == "":
		return ""
	}
	return rgb + n.Get("theme") + n.Get("tint") + strings.TrimPrefix(n.Get("indexed"), "64")
}

func (s *Styles) customFormat(format *Node) *Node {
	for _, n := range s.root.Child("numFmts").All() {
		if n.Get("numFmtId") == format.Get("numFmtId") {
			return n
		}
	}
	return nil
}

func (s *Styles) numberCode(format *Node) string {
	custom := s.customFormat(format)
	if custom == nil {
		return strconv.Itoa(format.Int("numFmtId"))
	}
	return strings.NewReplacer(`\`, "", "general", "0").Replace(strings.ToLower(custom.Get("formatCode")))
}

// Import returns the ids here of another workbook's formats, and adds those that are missing.
func (s *Styles) Import(other *Styles) []int {
	known := map[string]int{}
	for id := len(s.Looks) - 1; id >= 0; id-- {
		known[s.Looks[id]] = id
	}
	var ids []int
	for i, format := range other.root.Child("cellXfs").All() {
		id, found := known[other.Looks[i]]
		if !found {
			id = s.add(other, format.Clone())
			s.Looks = append(s.Looks, other.Looks[i])
		}
		ids = append(ids, id)
	}
	return ids
}

func (s *Styles) add(other *Styles, format *Node) int {
	s.root.Set("xmlns", MainSpace)
	put := func(list string, n *Node) int {
		all := s.root.Ensure(list, stylesOrder)
		all.Add(n)
		return len(all.Children) - 1
	}
	for _, name := range []string{"font", "fill", "border"} {
		item := other.item(name+"s", format.Int(name+"Id")).Clone()
		format.Set(name+"Id", strconv.Itoa(put(name+"s", item)))
	}
	if custom := other.customFormat(format).Clone(); custom != nil {
		id := 163 // the last that is built in
		for _, n := range s.root.Find("numFmt") {
			id = max(id, n.Int("numFmtId"))
		}
		custom.Set("numFmtId", strconv.Itoa(id+1))
		format.Set("numFmtId", strconv.Itoa(id+1))
		put("numFmts", custom)
	}
	return put("cellXfs", format)
}
