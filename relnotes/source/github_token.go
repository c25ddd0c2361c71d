package source

import (
	"net/netip"
	"os"
	"strings"
)

// githubToken is a token, if the environment has one for a host.
type githubToken struct {
	secret string
	// variable is where it was found, or else what to set.
	variable string
}

// token returns the token that was meant for r's host.
func (r githubRepository) token() githubToken {
	variables, advice := r.tokenVariables()
	for _, variable := range variables {
		if secret := strings.TrimSpace(os.Getenv(variable)); secret != "" {
			return githubToken{secret: secret, variable: variable}
		}
	}
	return githubToken{variable: advice}
}

// tokenVariables lists the variables that may hold a token for r's host, as gh
// does, and says what a user who has none should set.
func (r githubRepository) tokenVariables() (variables []string, advice string) {
	isNamedBy := func(variable string) bool { return sameOrigin(siteAddress(os.Getenv(variable)), r.site) }
	// A workflow's token belongs to the server that runs it.
	runsHere := isNamedBy("GITHUB_SERVER_URL")
	isCloud := r.site.Host == githubHost || (isGitHubCloud(r.site) && isNamedBy("GH_HOST"))
	switch {
	case r.site.Scheme != "https" && !isLoopback(r.site.Hostname()):
		return nil, "GH_ENTERPRISE_TOKEN, and use https"
	case isCloud && (runsHere || os.Getenv("GITHUB_SERVER_URL") == ""):
		return []string{"GH_TOKEN", "GITHUB_TOKEN"}, "GH_TOKEN"
	case isCloud:
		return []string{"GH_TOKEN"}, "GH_TOKEN"
	case runsHere && (os.Getenv("GH_HOST") == "" || isNamedBy("GH_HOST")):
		return []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GITHUB_TOKEN"}, "GH_ENTERPRISE_TOKEN"
	case runsHere:
		return []string{"GITHUB_TOKEN"}, "GITHUB_TOKEN"
	case isNamedBy("GH_HOST"):
		return []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}, "GH_ENTERPRISE_TOKEN"
	}
	// Otherwise a slip in a host's name, or a row in someone's plan, would give the token away.
	return nil, "GH_ENTERPRISE_TOKEN and GH_HOST=" + strings.TrimPrefix(r.site.String(), "https://")
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || (err == nil && ip.IsLoopback())
}

// check refuses what cannot be sent in a header, such as two lines of a file.
func (t githubToken) check() error {
	if strings.ContainsFunc(t.secret, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return invalidError(t.variable + " holds characters that no token has")
	}
	return nil
}

// hide takes the token out of an error, since a server or a proxy may quote the request.
func (t githubToken) hide(err error) error {
	if t.secret == "" || !strings.Contains(err.Error(), t.secret) {
		return err
	}
	return rewordedError{message: strings.ReplaceAll(err.Error(), t.secret, "***"), cause: err}
}

// rewordedError has a message of its own and matches what its cause matches.
type rewordedError struct {
	message string
	cause   error
}

func (e rewordedError) Error() string { return e.message }
func (e rewordedError) Unwrap() error { return e.cause }
