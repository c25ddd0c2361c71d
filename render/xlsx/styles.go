package xlsx

import (
	"errors"
	"sync"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

const (
	white     = "FFFFFF"
	navy      = "1F3864"
	teamGreen = "375623"
	alarmRed  = "9C0006"
	alarmFill = "FDE3E1"
	linkBlue  = "0563C1"
	ruleGrey  = "D9D9D9"
	grey      = "595959"
)

// styles are the ids of the workbook's styles.
type styles struct {
	body, quiet, mono, date, link, urgent, urgentText int
	header, teamHeader, title, heading, label         int
}

func (s *styles) wraps(style int) bool {
	return style != s.quiet && style != s.title && style != s.heading
}

func (b *book) makeStyles() error {
	var errs []error
	add := func(font excelize.Font, fill string, edit func(*excelize.Style)) int {
		if font.Family == "" {
			font.Family = "Calibri"
		}
		if font.Size == 0 {
			font.Size = 11
		}
		style := excelize.Style{
			Font:      &font,
			Alignment: &excelize.Alignment{Vertical: "top", Horizontal: "left", WrapText: true},
			Border:    []excelize.Border{{Type: "bottom", Color: ruleGrey, Style: 1}},
		}
		if fill != "" {
			style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{fill}}
		}
		if edit != nil {
			edit(&style)
		}
		id, err := b.file.NewStyle(&style)
		errs = append(errs, err)
		return id
	}
	noWrap := func(s *excelize.Style) { s.Alignment.WrapText = false }
	standAlone := func(s *excelize.Style) {
		noWrap(s)
		s.Border = nil
	}
	b.styles = styles{
		body:       add(excelize.Font{}, "", nil),
		quiet:      add(excelize.Font{Color: grey, Size: 9}, "", noWrap),
		mono:       add(excelize.Font{Family: "Consolas", Size: 9}, "", nil),
		date:       add(excelize.Font{}, "", func(s *excelize.Style) { s.CustomNumFmt = new("yyyy-mm-dd") }),
		link:       add(excelize.Font{Color: linkBlue, Underline: "single"}, "", nil),
		urgent:     add(excelize.Font{Color: alarmRed, Bold: true}, alarmFill, nil),
		urgentText: add(excelize.Font{}, alarmFill, nil),
		header:     add(excelize.Font{Color: white, Bold: true}, navy, nil),
		teamHeader: add(excelize.Font{Color: white, Bold: true}, teamGreen, nil),
		title:      add(excelize.Font{Color: navy, Bold: true, Size: 18}, "", standAlone),
		heading:    add(excelize.Font{Color: navy, Bold: true, Size: 13}, "", standAlone),
		label:      add(excelize.Font{Bold: true}, "", nil),
	}
	return errors.Join(errs...)
}

// exported are the styles as a new workbook has them.
type exported struct {
	*ooxml.Styles
	ids styles
}

// ownStyles serves to tell the export's formatting from a team's, and to add it to their workbook.
var ownStyles = sync.OnceValues(func() (own exported, err error) {
	b := &book{file: excelize.NewFile()}
	defer func() { err = errors.Join(err, b.file.Close()) }()
	if err := b.makeStyles(); err != nil {
		return own, err
	}
	data, err := b.file.WriteToBuffer()
	if err != nil {
		return own, err
	}
	empty, err := openWorkbook(data.Bytes())
	if err != nil {
		return own, err
	}
	own.ids = b.styles
	own.Styles, err = empty.Styles()
	return own, err
})

func openWorkbook(data []byte) (*ooxml.Workbook, error) {
	zipped, err := ooxml.Open(data)
	if err != nil {
		return nil, err
	}
	return zipped.Workbook()
}
