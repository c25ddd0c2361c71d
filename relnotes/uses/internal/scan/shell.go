package scan

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

var (
	// wrappers stand before the program that a command runs.
	wrappers = names.SetOf("sudo exec env nohup time timeout nice command xargs watch retry eval export local " +
		"readonly declare set if then else elif while until do ! { sh bash ash tini dumb-init gosu go-runner RUN " +
		"CMD ENTRYPOINT ENV ARG")
	// launchers have flags of their own, and then run another program.
	launchers = names.SetOf("docker podman nerdctl ssh systemd-run microk8s minikube k3s hyperkube go npx python " +
		"python3 java bundle uv poetry")
	// printers take prose.
	printers = names.SetOf("echo printf log info warn die usage grep sed awk")
)

// word is a word of a command, without its quotes.
type word struct {
	text string
	line int
}

// shell reads commands, or bare flags, and returns the last program.
func (s *Scanner) shell(in *node, text string, line int) (program string) {
	if s.depth >= deepestText {
		return ""
	}
	s.depth++
	defer func() { s.depth-- }()
	lexer := shellLexer{text: text, line: line}
	var array *node
	for lexer.text != "" {
		words, end := lexer.command()
		at := in
		if array != nil {
			at = array
		}
		if name := s.command(at, words); name != "" {
			program = name
		}
		switch {
		case end == '(' && len(words) > 0 && strings.HasSuffix(words[len(words)-1].text, "="):
			array = in.child(words[len(words)-1].text) // its name may tell whose flags follow
		case end == ')':
			array = nil
		case end == '\n' && lexer.heredoc != "":
			start, file := lexer.line, lexer.heredocFile
			s.embedded(in, file, lexer.heredocBody(), start)
		}
	}
	return program
}

// command reads the words of one command, and returns its program.
func (s *Scanner) command(in *node, words []word) string {
	if len(words) == 0 {
		return ""
	}
	run := in.child("")
	for i, w := range words {
		name, _, assigns := strings.Cut(w.text, "=")
		o := run.object
		isPrinted := o != nil && printers[o.program]
		switch {
		case assigns && isVariable(strings.TrimSuffix(name, "+")) && (o == nil || strings.ToUpper(name) == name):
			if isPrinted {
				s.assignment(in, w.text, w.line) // it is being written to a file
			} else {
				s.assignment(run, w.text, w.line)
			}
		case isPrinted || w.text == "":
		case i > 0 && passesOn(words[i-1].text) && valueAfter(words[i:]) == "":
			s.shell(run.child(words[i-1].text), w.text, w.line)
		case strings.HasPrefix(w.text, "-") && !strings.Contains(name, " ") && !holdsSeveralFlags(w.text):
			s.flag(run, w.text, valueAfter(words[i+1:]), w.line)
		case strings.Contains(w.text, " "):
			// The value of a long flag was read with it.
			if i == 0 || !strings.HasPrefix(words[i-1].text, "--") {
				s.shell(run, w.text, w.line)
			}
		default:
			run = s.plainWord(in, run, w, i > 0 && strings.HasPrefix(words[0].text, "-"))
		}
	}
	if run.object == nil {
		return ""
	}
	s.subcommands(run, words[0].line)
	return run.object.program
}

// subcommands notes each run of a known program's plain words, since a flag's value may stand before them.
func (s *Scanner) subcommands(run *node, line int) {
	program := s.Programs.Named(run.object.program)
	if program == "" {
		return
	}
	words := strings.Fields(run.object.commands)
	for start := range words {
		// Further on, a single word is more likely the name of something.
		for end := start + 1 + min(start, 1); end <= len(words); end++ {
			s.see(Command, program+" "+strings.Join(words[start:end], " "), run, line)
		}
	}
}

// passesOn recognises a flag such as --mill-extra-args, whose value is the flags of another program.
func passesOn(text string) bool {
	return strings.HasPrefix(text, "--") && !strings.Contains(text, "=") && holdsFlags(text)
}

func holdsSeveralFlags(text string) bool {
	return strings.Contains(text, " --") && !strings.Contains(text, "=-")
}

// plainWord takes a word for the program or for a subcommand, and returns the command that later words belong to.
func (s *Scanner) plainWord(in, run *node, w word, followsFlag bool) *node {
	const mostCommands = 5
	base := strings.TrimLeft(path.Base(w.text), "@")
	isNumber := base != "" && '0' <= base[0] && base[0] <= '9'
	o := run.object
	switch {
	case o == nil && (wrappers[base] || followsFlag || base == "" || isNumber):
	case o == nil:
		run.facts().program = base
	case launchers[o.program]:
		s.image(run, w.text, w.line)
		if image, _, _ := strings.Cut(base, ":"); s.Programs.Named(image) != "" {
			run = in.child("")
			run.facts().program = image
		}
	case strings.Contains(w.text, "/") || strings.Contains(w.text, "="):
		s.items(run, w.text, w.line) // such as a label or a taint
	case isPlainWord(w.text) && strings.Count(o.commands, " ") < mostCommands-1:
		o.commands = strings.TrimSpace(o.commands + " " + w.text)
	}
	return run
}

func valueAfter(rest []word) string {
	if len(rest) == 0 || (strings.HasPrefix(rest[0].text, "-") && !strings.ContainsAny(rest[0].text, " ")) {
		return ""
	}
	return rest[0].text
}

func isVariable(name string) bool {
	isOther := func(r rune) bool { return r >= utf8.RuneSelf || !names.IsWordByte(byte(r)) }
	return name != "" && !strings.ContainsFunc(name, isOther)
}

func isPlainWord(text string) bool {
	return text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz-") == ""
}
