package jsonpos

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
)

type member struct{ Name string }

func TestEach(t *testing.T) {
	for data, want := range map[string]string{
		"[]": "",
		"[{\"name\":\"a\"},\n\n{\"name\":\"b\"}]":   "a:1 b:3",
		"{\"1\":\n{\"name\":\"a\"},\n\"2\":{}}":     "a:2 :3",
		"[{\"name\":\"a\"}]\n[{\"name\":\"b\"}]":    "a:1 b:2",
		"[[{\"name\":\"a\"}],\n[{\"name\":\"b\"}]]": "a:1 b:2",
	} {
		var got []string
		err := Each(t.Context(), []byte(data), func(m member, line int) error {
			got = append(got, fmt.Sprintf("%s:%d", m.Name, line))
			return nil
		})
		if strings.Join(got, " ") != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", data, got, err, want)
		}
	}
}

func TestEachPlacesFaults(t *testing.T) {
	refuseNamed := func(m member, _ int) error {
		if m.Name != "" {
			return errors.New("refused")
		}
		return nil
	}
	for _, c := range []struct {
		data    string
		line    int
		message string
	}{
		{"[{},\n{\"name\":\"a\"}]", 2, "refused"},
		{"[{},\n1]", 2, "cannot unmarshal number"},
		{"{\"a\":\n1}", 2, "expected an object after a"},
		{"\"a\"\n{}", 1, "expected an object after a"},
		{"[{}\n", 2, "unexpected EOF"},
		{"[]\n?", 2, "invalid character"},
	} {
		err := Each(t.Context(), []byte(c.data), refuseNamed)
		fault, ok := errors.AsType[*Error](err)
		if !ok || fault.Line != c.line || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%q gives %#v, want %q on line %d", c.data, err, c.message, c.line)
		}
	}
}

func TestEachStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	visits := 0
	err := Each(ctx, []byte("[{},{}]"), func(member, int) error {
		visits++
		cancel()
		return nil
	})
	if visits != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d visits and %v", visits, err)
	}
}
