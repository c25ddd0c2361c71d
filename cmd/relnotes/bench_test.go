package main

import (
	"io"
	"os"
	"testing"
)

const kubernetes = "../../../shared/corpus/kubernetes"

// BenchmarkCommand runs whole commands on the real corpus, for profiling.
func BenchmarkCommand(b *testing.B) {
	if _, err := os.Stat(kubernetes); err != nil {
		b.Skip("the corpus is not beside the checkout")
	}
	for name, args := range map[string][]string{
		"upgrade": {"upgrade", "v1.24.3", "v1.27.4", kubernetes},
		"find":    {"find", "70353", kubernetes},
		"json":    {"export", "-f", "json", kubernetes},
		"xlsx":    {"export", "-f", "xlsx", kubernetes},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if code := run(b.Context(), args, nil, io.Discard, io.Discard); code != 0 {
					b.Fatalf("exit code %d", code)
				}
			}
		})
	}
}
