package git

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/term"
)

// misleading are the variables that would lead git to another repository, as they
// do inside a hook, or change how it reads its arguments.
var misleading = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_NAMESPACE",
	"GIT_SHALLOW_FILE", "GIT_CEILING_DIRECTORIES", "GIT_CONFIG", "GIT_DEFAULT_HASH", "GIT_CURL_VERBOSE",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// environment returns the variables for git. Of two with one name, the later counts.
func environment(dials, mayAsk bool) []string {
	// A transfer that stands still for two minutes is given up, unless the user says otherwise.
	env := []string{"GIT_HTTP_LOW_SPEED_LIMIT=1", "GIT_HTTP_LOW_SPEED_TIME=120"}
	// Who forces ssh to use their program has one that answers by itself. Any other opens a window.
	opensWindow := os.Getenv("SSH_ASKPASS_REQUIRE") != "force"
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		name = strings.ToUpper(name)
		// A trace would put credentials into a complaint.
		unwanted := slices.Contains(misleading, name) || strings.HasPrefix(name, "GIT_TRACE")
		waits := name == "SSH_ASKPASS" && opensWindow && !mayAsk
		if !unwanted && !waits {
			env = append(env, variable)
		}
	}
	env = append(env, "LC_ALL=C", "LANGUAGE=C", "GIT_OPTIONAL_LOCKS=0",
		"GIT_NO_REPLACE_OBJECTS=1", "GIT_GRAFT_FILE="+os.DevNull)
	// A fetch needs this too: from a shallow remote, it would start fetch within fetch without end.
	env = append(env, "GIT_NO_LAZY_FETCH=1")
	if !dials {
		// Older versions fetch what a partial clone lacks whatever GIT_NO_LAZY_FETCH says.
		env = append(env, "GIT_ALLOW_PROTOCOL=none")
	}
	if !mayAsk {
		env = append(env, "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never")
	}
	if !mayAsk && opensWindow {
		env = append(env, silentSSH...)
	}
	return env
}

// hasTerminal reports whether someone is there to type a password.
func hasTerminal() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
}
