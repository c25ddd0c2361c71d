package xlsx_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

func manyRows(b *testing.B, n int) *relnotes.Changelog {
	b.Helper()
	model := fixture.Upgrade(b).Releases[0]
	r := relnotes.Release{Project: model.Project, Version: model.Version, Entries: make([]relnotes.Entry, n)}
	for i := range r.Entries {
		r.Entries[i] = model.Entries[1]
		r.Entries[i].ID, r.Entries[i].Text = fmt.Sprintf("c%015x", i*7919), fmt.Sprintf("%s It took %d tries to get this one right.", model.Entries[1].Text, i)
		r.Entries[i].Refs = []relnotes.Ref{{ID: fmt.Sprint(i + 1), URL: fmt.Sprint(model.Repository, "/pull/", i+1)}}
	}
	return &relnotes.Changelog{Releases: []relnotes.Release{r}}
}

func BenchmarkRows250000(b *testing.B) {
	c := manyRows(b, 250_000)
	measure(b, func() error { return xlsx.Renderer{}.Render(b.Context(), io.Discard, c) })
}

// BenchmarkRefresh compares a new workbook with an export over one that has a note.
func BenchmarkRefresh(b *testing.B) {
	c := manyRows(b, 50_000)
	b.Run("fresh", func(b *testing.B) {
		measure(b, func() error { return xlsx.Renderer{}.Render(b.Context(), io.Discard, c) })
	})
	path := filepath.Join(b.TempDir(), "plan.xlsx")
	book := fixture.Must(excelize.OpenReader(bytes.NewReader(fixture.Render(b, xlsx.Renderer{}, c))))(b)
	fixture.Check(b, errors.Join(book.SetCellStr("Changes", "I2", "Ask the miller"), book.SaveAs(path), book.Close()))
	b.Run("over", func(b *testing.B) {
		measure(b, func() error { return xlsx.Renderer{CarryFile: path}.Render(b.Context(), io.Discard, c) })
	})
}

// measure reports the memory that run adds at its peak.
func measure(b *testing.B, run func() error) {
	b.Helper()
	inUse := func() (live, total float64) {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		metrics.Read(samples)
		return float64(samples[0].Value.Uint64()) / 1e6, float64(samples[1].Value.Uint64()-samples[2].Value.Uint64()) / 1e6
	}
	debug.FreeOSMemory()
	liveBefore, totalBefore := inUse()
	var livePeak, totalPeak float64
	for b.Loop() {
		done := make(chan error)
		go func() { done <- run() }()
		for running := true; running; {
			live, total := inUse()
			livePeak, totalPeak = max(livePeak, live), max(totalPeak, total)
			select {
			case err := <-done:
				fixture.Check(b, err)
				running = false
			case <-time.After(5 * time.Millisecond):
			}
		}
	}
	b.ReportMetric(liveBefore, "model-MB")
	b.ReportMetric(livePeak-liveBefore, "added-live-MB")
	b.ReportMetric(totalPeak-totalBefore, "added-total-MB")
	runtime.KeepAlive(run)
}
