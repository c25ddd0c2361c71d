package scan

import (
	"path"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// Format is the syntax of a file.
type Format int

// The formats.
const (
	// Unknown is prose, data, or whatever else is not read.
	Unknown Format = iota
	// Unnamed is a file whose name tells nothing, and whose text must.
	Unnamed
	YAML
	// Braces is JSON, HCL, Jsonnet and the like.
	Braces
	// Lines is TOML, INI, env files, systemd units and other lines of a key and a value.
	Lines
	Shell
	Dockerfile
	PromQL
	Go
	// Source is the code of any other language.
	Source
)

var extensions = func() map[string]Format {
	all := map[string]Format{}
	for format, list := range map[Format]string{
		YAML:   "yaml yml",
		Braces: "json json5 jsonc jsonl ndjson tf tfvars hcl nomad jsonnet libsonnet cue alloy river",
		Lines: "toml ini cfg conf cnf config env properties service socket timer mount target container " +
			"options default envrc",
		Shell:      "sh bash zsh ksh mk ps1 bat cmd",
		Dockerfile: "dockerfile containerfile",
		PromQL:     "promql rules",
		Go:         "go",
		Source: "py pyi rb rake erb js jsx mjs cjs ts tsx vue svelte java kt kts scala groovy gradle clj rs c h cc " +
			"cpp hpp cs fs swift m php pl pm lua ex exs erl hs ml dart r jl zig nix sql xml proto bzl star pp",
	} {
		for extension := range strings.FieldsSeq(list) {
			all["."+extension] = format
		}
	}
	return all
}()

var (
	// wrapperExtensions follow the real one, as in mill.yaml.j2.
	wrapperExtensions = names.SetOf(".j2 .jinja .jinja2 .tpl .tmpl .gotmpl .tftpl .template .in .example .sample .dist")
	// generatedFiles are long lists of other people's names.
	generatedFiles = names.SetOf("package-lock.json pnpm-lock.yaml npm-shrinkwrap.json .terraform.lock.hcl")
	proseFiles     = names.SetOf("readme license licence copying notice authors contributors maintainers owners " +
		"owners_aliases codeowners security_contacts todo install version dco patents")
)

// FormatOf judges a file by its name.
func FormatOf(file string) Format {
	name := strings.ToLower(path.Base(file))
	if wrapperExtensions[path.Ext(name)] {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	first, _, _ := strings.Cut(name, ".")
	known := extensions[path.Ext(name)]
	isGenerated := generatedFiles[name] || strings.HasSuffix(name, ".min.js") || strings.HasSuffix(name, ".schema.json")
	switch {
	case isGenerated || proseFiles[name]:
		return Unknown
	case known != Unknown:
		return known
	case first == "dockerfile" || first == "containerfile":
		return Dockerfile
	case first == "makefile" || first == "justfile" || first == "procfile":
		return Shell
	case strings.HasPrefix(name, ".env"):
		return Lines
	case path.Ext(name) == "":
		return Unnamed
	}
	return Unknown
}

// Sniff judges a text by its first line that says anything.
func Sniff(text string) Format {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		word, rest, _ := strings.Cut(line, " ")
		assigns := strings.HasPrefix(rest, "=") || strings.Contains(word, "=")
		switch {
		case strings.HasPrefix(line, "#!") && strings.Contains(line, "sh"):
			return Shell
		case strings.HasPrefix(line, "#!"):
			return Source
		case line == "" || line[0] == '#':
		case word == "---" || word == "-" || strings.HasSuffix(word, ":") || strings.HasPrefix(line, "{{"):
			return YAML
		case line[0] == '{' || line == "[" || strings.HasPrefix(line, "[{"):
			return Braces
		case line[0] == '[' || assigns || strings.HasSuffix(line, "{"):
			return Lines
		default:
			return Shell // prose has no flags, so it gives nothing
		}
	}
	return Unknown
}

// deepestText bounds files within values within files.
const deepestText = 8

func (s *Scanner) read(format Format, root *node, text string, line int) {
	if s.depth >= deepestText {
		return
	}
	s.depth++
	defer func() { s.depth-- }()
	if format == Unnamed {
		format = Sniff(text)
	}
	if format == YAML || format == Lines || format == Shell {
		text = withoutActions(text, func(action string, lines int) { s.offeredAPIs(action, line+lines) })
	}
	switch format {
	case YAML:
		s.yaml(root, text, line)
	case Braces:
		s.braces(root, text, line, false)
	case Lines:
		s.lines(root, text, line)
	case Shell:
		s.shell(root, text, line)
	case Dockerfile:
		s.dockerfile(root, text, line)
	case PromQL:
		s.promQL(root, text, line)
	case Go:
		s.golang(text, line)
	case Source:
		s.source(text, line)
	}
}

// embedded reads a value that is a file of its own, whose key may be its name.
func (s *Scanner) embedded(at *node, name, text string, line int) {
	format := FormatOf(name)
	// An annotation's key has dots too.
	if format == Unknown && strings.Contains(name, "/") {
		format = Unnamed
	}
	s.read(format, &node{parent: at, top: true}, text, line)
}
