package render

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gorelnotes/go-relnotes/render/internal/atomicfile"
)

// OpenError reports a workbook that a program has open. What is typed there is
// not in the file yet, and the next save would undo the export.
type OpenError struct {
	// Path is the workbook's.
	Path string
	// Program is Excel or LibreOffice.
	Program string
	// Lock is the path of the file by which the program marks the workbook as open.
	Lock string
}

// Error says how to go on, also after a crash has left the lock behind.
func (e *OpenError) Error() string {
	return fmt.Sprintf("%s is open in %s; save and close it, or if nobody has it open, delete %s",
		e.Path, e.Program, e.Lock)
}

// checkClosed looks for a lock beside path and beside the file that it links to, since either may have been opened.
func checkClosed(path string) error {
	target, err := atomicfile.Target(path)
	if err != nil || !exists(target) {
		return nil //nolint:nilerr // what does not exist is not open
	}
	for _, opened := range []string{path, target} {
		folder, name := filepath.Split(opened)
		if lock := folder + ".~lock." + name + "#"; exists(lock) {
			return &OpenError{Path: path, Program: "LibreOffice", Lock: lock}
		}
		if lock := excelLock(folder, name); lock != "" {
			return &OpenError{Path: path, Program: "Excel", Lock: lock}
		}
	}
	return nil
}

// excelLock returns the path of Excel's lock, if there is one. That is "~$" and
// the name, of which a long one loses a letter or two: ~$chard-plan.xlsx.
func excelLock(folder, name string) string {
	const mostDropped = 2
	letters := []rune(name)
	for dropped := range min(mostDropped+1, len(letters)) {
		rest := string(letters[dropped:])
		// If there is a plan.xlsx, ~$plan.xlsx is its lock and not that of a-plan.xlsx.
		isAnothers := dropped > 0 && exists(folder+rest)
		lock := folder + "~$" + rest
		if exists(lock) && !isAnothers {
			return lock
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
