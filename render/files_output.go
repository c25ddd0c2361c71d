package render

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// ErrChanged matches a file that was saved, made or removed between the time
// that it was read and the time that it was to be replaced.
var ErrChanged = errors.New("it changed during the run, so nothing was written")

// output is a file to write, and what is known of the old one.
type output struct {
	File
	// extends is set if the old file is an input, and a relnotes document.
	extends *documentHead
	// shared marks a file that people may have open.
	shared bool
	// watched marks a file that must still hold what was found when it is replaced.
	watched bool
	found   digest
	// holdsWork marks an old file that needs a backup.
	holdsWork bool
	backup    backup
	// needsWorkbook marks a renderer that must prove by its output that it writes a workbook.
	needsWorkbook bool
}

// formatName returns the name that the renderer gives its format, if it gives one.
func (o *output) formatName() string {
	if described, ok := o.Renderer.(interface{ Format() Format }); ok {
		return described.Format().Name
	}
	return ""
}

// prepare looks at the old file, and readies the renderer for it.
func (o *output) prepare(ctx context.Context, workbooks Keeper) error {
	_, isKeeper := o.Renderer.(Keeper)
	overWorkbook := isWorkbook(o.Path)
	o.shared = isKeeper || overWorkbook
	o.watched = o.shared || o.extends != nil
	if o.shared {
		if err := checkClosed(o.Path); err != nil {
			return err
		}
	}
	// The digest comes before any other reading, so that a save in between counts as a change.
	if o.watched {
		o.found = digestOf(o.Path)
	}
	replacer, isReplacer := o.Renderer.(Replacer)
	if isReplacer {
		ready, err := replacer.Replacing(ctx, o.Path)
		if err != nil {
			return err
		}
		// A method that came by embedding returns the inner renderer, which would skip the outer one's Render.
		if baseType(ready) == baseType(o.Renderer) {
			o.Renderer = ready
		}
		if keeper, ok := ready.(Keeper); ok && isKeeper {
			o.holdsWork = keeper.HoldsWork(ctx, o.Path)
			return nil
		}
	}
	if !overWorkbook {
		return nil
	}
	o.holdsWork = workbooks == nil || workbooks.HoldsWork(ctx, o.Path)
	o.needsWorkbook = o.holdsWork && !isReplacer
	// A renderer that names no format, such as a Func, may write a workbook after all.
	if o.needsWorkbook && o.formatName() != "" {
		return refusal{o.Path, isATeamsWorkbook}
	}
	return nil
}

const isATeamsWorkbook = "is a workbook that may hold a team's work, which no other format can keep"

// baseType returns the same type for a value and for a pointer to it.
func baseType(r Renderer) reflect.Type {
	t := reflect.TypeOf(r)
	if t != nil && t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func (o *output) render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	if !o.needsWorkbook {
		return o.Renderer.Render(ctx, w, c)
	}
	var start magic
	if err := o.Renderer.Render(ctx, io.MultiWriter(w, &start), c); err != nil {
		return err
	}
	if string(start) != zipMagic {
		return refusal{o.Path, isATeamsWorkbook}
	}
	return nil
}

// checkUntouched makes sure that nobody has opened or saved the file since prepare.
func (o *output) checkUntouched() error {
	if o.shared {
		if err := checkClosed(o.Path); err != nil {
			return err
		}
	}
	changed := o.watched && digestOf(o.Path) != o.found
	appeared := !o.watched && isWorkbook(o.Path)
	if changed || appeared {
		return fmt.Errorf("%s: %w", o.Path, ErrChanged)
	}
	return nil
}

// A workbook is a zip file, or a compound file if it has a password or is of Excel 97.
const (
	zipMagic      = "PK\x03\x04"
	compoundMagic = "\xD0\xCF\x11\xE0"
)

// magic keeps the first bytes that are written to it.
type magic []byte

func (m *magic) Write(p []byte) (int, error) {
	*m = append(*m, p[:min(len(p), len(zipMagic)-len(*m))]...)
	return len(p), nil
}

// isWorkbook goes by content, since a workbook can have any name.
func isWorkbook(path string) bool {
	var start magic
	if err := copyStart(&start, path, int64(len(zipMagic))); err != nil {
		// A colleague's file that may not be read can still be replaced, and has only its name to go by.
		return errors.Is(err, fs.ErrPermission) && strings.EqualFold(filepath.Ext(path), ".xlsx")
	}
	if string(start) != zipMagic {
		return string(start) == compoundMagic
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return true // a damaged workbook may still be mended
	}
	defer func() { _ = archive.Close() }() // it was only read
	return slices.ContainsFunc(archive.File, func(part *zip.File) bool {
		return part.Name == "[Content_Types].xml" || part.Name == "content.xml" // Excel's, or LibreOffice's own
	})
}

// digest stands for the content of a file. It is zero if there is none that can be read.
type digest [sha256.Size]byte

func digestOf(path string) digest {
	hash := sha256.New()
	if copyStart(hash, path, wholeFile) != nil {
		return digest{}
	}
	return digest(hash.Sum(nil))
}

const wholeFile = 1 << 62

// copyStart copies at most limit bytes of an ordinary file. A pipe is not even opened, since that may block.
func copyStart(w io.Writer, path string, limit int64) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("not an ordinary file")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, io.LimitReader(file, limit))
	return errors.Join(err, file.Close())
}
