package scan

import (
	"path"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// This file holds what keys and values mean, in whichever syntax they were written.

var (
	// mutedKeys hold prose, the definition of a schema, or what a server wrote.
	mutedKeys = names.SetOf("description summary comment comments _comment __comment help message msg fail_msg " +
		"documentation notes title content_markdown openAPIV3Schema managedFields $defs definitions " +
		"artifacthub.io/changes")
	commandKeys = names.SetOf("command commands cmd entrypoint run script shell exec before_script after_script " +
		"inline execstart execstartpre execstartpost execreload execstop runcmd")
	environmentKeys = names.SetOf("env environment envs extraenv extraenvs extraenvvars variables")
	queryKeys       = names.SetOf("expr query expression promql metricsquery seriesquery definition")
)

// holdsFlags recognises args, extraArgs, kubelet-arg and EXTRA_FLAGS.
func holdsFlags(key string) bool {
	for _, ending := range []string{"arg", "args", "arguments", "flags"} {
		if len(key) >= len(ending) && strings.EqualFold(key[len(key)-len(ending):], ending) {
			return true
		}
	}
	return false
}

// holdsImage recognises the key of an image, or of a part of its name.
func holdsImage(key string) bool {
	return strings.HasSuffix(key, "image") || strings.HasSuffix(key, "registry") ||
		strings.HasSuffix(key, "repository") || strings.HasSuffix(key, "repo")
}

// key notes a key of in, and returns its node.
func (s *Scanner) key(in *node, key string, line int) *node {
	own := in.child(key)
	isReport := key == "status" && in.object != nil && in.object.kind != ""
	own.muted = in.muted || mutedKeys[key] || isReport
	switch {
	case in.muted || key == "apiVersion":
	case strings.HasPrefix(key, "--"):
		s.name(Flag, key[len("--"):], in, own, line)
	case holdsFlags(in.key) && strings.ToLower(key) == key:
		s.name(Flag, key, in, own, line)
	default:
		s.name(Key, key, in, own, line)
	}
	return own
}

// name notes a name, and the parts of it that a note may have by themselves.
func (s *Scanner) name(role Role, text string, in, own *node, line int) {
	h := hit{Sighting{Role: role, Text: text}, in, own, line}
	s.seeAs(text, h)
	domain, rest, qualified := strings.Cut(text, "/")
	dot := strings.LastIndexByte(text, '.')
	switch {
	case qualified && strings.Contains(domain, "."):
		s.seeAs(domain, h)
		if role == Value {
			s.see(Value, rest, in, line) // the plug-in of example.org/oak
		} else {
			s.seeAs(rest, h)
		}
	case !qualified && dot > 0 && role != Value:
		h.Text, h.Path = text[dot+1:], s.asContext(text[:dot])
		s.seeAs(h.Text, h)
	}
}

// value notes a value of a key, or an item of its list.
func (s *Scanner) value(at *node, text string, line int) {
	if at.muted || strings.TrimSpace(text) == "" {
		return
	}
	field := at.field()
	if field.value == "" {
		field.value = text
	}
	key := strings.ToLower(field.key)
	isLong := strings.Contains(strings.TrimSpace(text), "\n") || strings.HasPrefix(text, `{"`)
	switch {
	case field.parent != nil && !isLong && s.describeObject(field, key, text, line):
	case queryKeys[key]:
		s.promQL(at, text, line)
	case commandKeys[key] || (holdsFlags(key) && strings.ContainsAny(text, " \n")):
		s.commandValue(at, text, line)
	case isLong || (strings.HasSuffix(text, "\n") && FormatOf(key) > Unnamed):
		s.embedded(at, field.key, text, line)
	case strings.HasPrefix(text, "--") || strings.Contains(text, " --"):
		s.shell(at, text, line)
	case holdsFlags(key):
		s.flag(at, text, "", line)
	case environmentKeys[key]:
		s.assignment(at, text, line)
	default:
		s.items(at, text, line)
	}
}

// describeObject takes a value that tells what its object is, and reports whether it was one.
func (s *Scanner) describeObject(field *node, key, text string, line int) bool {
	in := field.parent
	switch {
	case key == "apiversion" || key == "api_version":
		// A template may offer several.
		for api := range strings.FieldsSeq(text) {
			o := in.facts()
			o.api = strings.Trim(api, `"'`)
			o.apis++
			h := hit{Sighting{Role: API, Text: o.api}, in, nil, line}
			s.seeAs(o.api, h)
			if version := path.Base(o.api); version != o.api {
				s.seeAs(version, h)
			}
		}
	case key == "kind":
		in.facts().kind = text
		s.see(Kind, text, in, line)
	case holdsImage(key):
		if key == "image" && in.parent != nil {
			in.facts().image = text
		}
		s.image(in, text, line)
	case key == "name" && in.key == "" && environmentKeys[strings.ToLower(in.field().key)]:
		s.see(Key, text, in, line)
	case key == "name" && in.key == "" && holdsFlags(in.field().key):
		s.flag(in, text, "", line)
	default:
		return false
	}
	return true
}

// commandValue reads a whole command, or one word of a list that makes one.
func (s *Scanner) commandValue(at *node, text string, line int) {
	field := at.field()
	isWord := !strings.ContainsAny(text, " \n") && field.parent != nil
	if !isWord || strings.HasPrefix(text, "-") {
		s.shell(at, text, line)
		return
	}
	switch o := field.parent.facts(); {
	case o.program == "" && !wrappers[path.Base(text)]:
		o.program = text
	case o.program != "" && isPlainWord(text):
		o.commands = strings.TrimSpace(o.commands + " " + text)
	}
}

// image notes an image's registry, and its name with and without that.
func (s *Scanner) image(in *node, text string, line int) {
	name, _, _ := strings.Cut(text, "@")
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		name = name[:colon]
	}
	s.see(Image, name, in, line)
	if registry, rest, found := strings.Cut(name, "/"); found && strings.Contains(registry, ".") {
		s.see(Image, registry, in, line)
		s.see(Image, rest, in, line)
	}
}

// shortestFlag leaves out flags of one letter, which every program has.
const shortestFlag = 2

// flag notes --name=value. The value may also be the next word.
func (s *Scanner) flag(in *node, text, next string, line int) {
	name, value, hasValue := strings.Cut(strings.TrimLeft(text, "-"), "=")
	if !hasValue {
		value = next
	}
	if len(name) < shortestFlag {
		return
	}
	own := in.child(name)
	s.name(Flag, name, in, own, line)
	// A launcher may pass a flag on, as in --extra-config=mill.oak-lid=1.
	program, passed, _ := strings.Cut(value, ".")
	if s.Programs[names.Fold(program)] != "" && strings.Contains(passed, "=") && strings.HasPrefix(name, "extra") {
		s.value(own.child(program).child("arg"), passed, line)
		return
	}
	s.value(own, value, line)
}

// assignment notes NAME=value.
func (s *Scanner) assignment(in *node, text string, line int) {
	name, value, _ := strings.Cut(text, "=")
	s.value(s.key(in, strings.TrimSuffix(name, "+"), line), unquoted(value), line)
}

// items notes each item of a value such as Oak=true,Pine=false or (oak|pine).
func (s *Scanner) items(at *node, text string, line int) {
	if !strings.ContainsAny(text, ",|=: ()") {
		s.name(Value, text, at, nil, line)
		return
	}
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '|' }) {
		item = strings.Trim(item, ` "'()^$`)
		if end := strings.IndexAny(item, "=:"); end >= 0 {
			item = item[:end]
		}
		if !strings.Contains(item, " ") {
			s.name(Value, item, at, nil, line)
		}
	}
}
