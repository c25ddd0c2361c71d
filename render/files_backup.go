package render

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/render/internal/atomicfile"
)

// backup is a copy of an old workbook. The zero value is none.
type backup struct {
	path string
	// fresh marks one that this run made.
	fresh bool
}

// discard removes a backup that is not needed, since the workbook stays.
func (b backup) discard() {
	if b.fresh {
		_ = os.Remove(b.path) // a copy too many does no harm
	}
}

// backUp copies plan.xlsx to plan.backup-1.xlsx beside it, or to the number
// after the highest there. No backup is ever replaced: after a forced export,
// an older one may be all that is left of some work.
func backUp(path string, content digest, isTaken func(path string) bool) (backup, error) {
	target, err := atomicfile.Target(path)
	if err != nil {
		return backup{}, err
	}
	names := backupNamesFor(target)
	number := names.highest()
	newest := names.path(number)
	isCopy := content != digest{} && digestOf(newest) == content
	if isCopy && !isTaken(newest) && !atomicfile.Same(newest, target) {
		return backup{path: newest}, nil
	}
	for {
		number++
		next := names.path(number)
		if isTaken(next) {
			continue
		}
		err := copyToNew(next, target)
		if err == nil {
			return backup{path: next, fresh: true}, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return backup{}, err
		}
	}
}

// backupNames are those of one workbook's backups.
type backupNames struct{ folder, prefix, extension string }

func backupNamesFor(workbook string) backupNames {
	const longestStem = 220 // a name has at most 255 bytes
	name := filepath.Base(workbook)
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	// Excel goes by the extension, and wants .xlsm for macros. No folder gives either as an input.
	if !strings.EqualFold(extension, ".xlsx") && !strings.EqualFold(extension, ".xlsm") {
		stem = name
		extension = ".xlsx"
	}
	if len(stem) > longestStem {
		stem = strings.ToValidUTF8(stem[:longestStem], "")
	}
	return backupNames{folder: filepath.Dir(workbook), prefix: stem + ".backup-", extension: extension}
}

func (n backupNames) path(number uint64) string {
	return filepath.Join(n.folder, n.prefix+strconv.FormatUint(number, 10)+n.extension)
}

// highest returns the number of the newest backup, or zero.
func (n backupNames) highest() uint64 {
	entries, _ := os.ReadDir(n.folder) // without a listing, the first free number will do
	var highest uint64
	for _, entry := range entries {
		rest, isBackup := strings.CutPrefix(entry.Name(), n.prefix)
		number, err := strconv.ParseUint(strings.TrimSuffix(rest, n.extension), 10, 32)
		if isBackup && err == nil {
			highest = max(highest, number)
		}
	}
	return highest
}

// copyToNew makes a file with the content, permissions and time of old. It fails if there is one already.
func copyToNew(path, old string) error {
	info, err := os.Stat(old)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_ = file.Chmod(info.Mode().Perm()) // undoes the umask; some file systems have no modes
	err = errors.Join(copyStart(file, old, wholeFile), file.Sync(), file.Close())
	if err != nil {
		_ = os.Remove(path) // the first error is the one that matters
		return err
	}
	_ = os.Chtimes(path, info.ModTime(), info.ModTime()) // the content is what counts
	return nil
}
