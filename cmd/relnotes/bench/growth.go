//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// shape writes an input at a scale of 1 or 10 into a folder.
type shape struct {
	name  string
	write func(folder string, scale int) error
}

// growth prints how the JSON export grows with ten times the input.
func growth(relnotes string, files []string, scratch string, rounds int) error {
	fmt.Println("\n| Input, at its larger size | Time | Growth | Peak memory | Growth |\n|---|---|---|---|---|")
	for i, s := range []shape{
		{"the files, ten times", func(folder string, scale int) error { return multiply(files, folder, scale) }},
		{"100,000 notes with one text", repeated("## 1.0.0\n", "- Oil the wheel bearing (#1%d, @a)\n", 10_000)},
		{"100,000 notes with one pull request", repeated("## 1.0.0\n", "- Oil wheel number %d (#1, @a)\n", 10_000)},
		{"50,000 releases", repeated("", "## 1.%d.1\n- Oil the wheel bearing (#1%[1]d, @a)\n", 5_000)},
	} {
		var pair []*contender
		for _, scale := range []int{1, 10} {
			folder := filepath.Join(scratch, fmt.Sprint("shape", i, "x", scale))
			if err := errors.Join(os.Mkdir(folder, 0o700), s.write(folder, scale)); err != nil {
				return err
			}
			pair = append(pair, &contender{name: s.name, command: []string{relnotes, "export", "-f", "json", folder}})
		}
		if err := race(pair, rounds); err != nil {
			return err
		}
		small, large := pair[0], pair[1]
		fmt.Printf("| %s | %.1f s | %.1f× | %d MB | %.1f× |\n", s.name, median(large.times).Seconds(), large.ratioTo(small),
			large.peakKiB*1024/1e6, float64(large.peakKiB)/float64(small.peakKiB))
	}
	return nil
}

func repeated(head, format string, count int) func(string, int) error {
	return func(folder string, scale int) error {
		file, err := os.Create(filepath.Join(folder, "CHANGELOG.md"))
		if err != nil {
			return err
		}
		w := bufio.NewWriter(file)
		_, _ = w.WriteString(head) // Flush reports it
		for i := range count * scale {
			_, _ = fmt.Fprintf(w, format, i)
		}
		return errors.Join(w.Flush(), file.Close())
	}
}

// multiply copies the files as further major versions, each with pull requests of its own.
func multiply(files []string, folder string, scale int) error {
	major, pull := regexp.MustCompile(`(# v|since v)1\.`), regexp.MustCompile(`(\[#|/pull/)(\d)`)
	for _, name := range files {
		text, err := os.ReadFile(name)
		for k := 1; k <= scale && err == nil; k++ {
			number := strconv.Itoa(k)
			copied := pull.ReplaceAll(major.ReplaceAll(text, []byte("${1}"+number+".")), []byte("${1}"+number+"${2}"))
			err = os.WriteFile(filepath.Join(folder, number+"-"+filepath.Base(name)), copied, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
