package source

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// ErrRepository matches an item of Options.Repositories that is no URL, or
// that is for no input. It also matches relnotes.ErrInvalid.
var ErrRepository error = invalidError(
	"expected NAME=URL for an input given as NAME=INPUT, or a URL for the inputs without a name")

// invalidError has a message of its own and matches relnotes.ErrInvalid.
type invalidError string

func (e invalidError) Error() string { return string(e) }
func (e invalidError) Unwrap() error { return relnotes.ErrInvalid }

// Split takes NAME=LOCATION apart. The name is empty if the input has none: an
// equals sign in a URL, or in the name of a file that exists, is part of the location.
func Split(input string) (name, location string) {
	name, location, _ = strings.Cut(input, "=")
	if name == "" || location == "" || isURL(input) || strings.HasPrefix(input, gitPrefix) {
		return "", input
	}
	if _, err := os.Lstat(input); err == nil {
		return "", input
	}
	return name, location
}

// input is a location, and the name of its project if it was given one.
type input struct{ name, location string }

// parseInputs leaves out repeats, which need not be read twice.
func parseInputs(texts []string) []input {
	var inputs []input
	for _, text := range texts {
		var in input
		in.name, in.location = Split(text)
		if !slices.Contains(inputs, in) {
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// parseRepositories returns the addresses by the name of their inputs. One that
// no input would use is refused, since its name is most likely misspelt.
func parseRepositories(texts []string, inputs []input) (map[string]string, error) {
	repositories := map[string]string{}
	for _, text := range texts {
		name, location := Split(text)
		used := slices.ContainsFunc(inputs, func(in input) bool { return in.name == name })
		if !used || !isURL(location) {
			return nil, fmt.Errorf("%s: %w", text, ErrRepository)
		}
		repositories[name] = location
	}
	return repositories, nil
}
