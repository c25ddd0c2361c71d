package git

import (
	"net/url"
	"regexp"
	"strings"
)

// Redact returns a location without its credentials: the user and password of
// an address, and its query. The user of ssh is no secret, and stays.
func Redact(location string) string {
	public, _ := splitSecrets(location)
	return public
}

var (
	// hostAndPort tells host:8080/a@b, which has no user, from a password with a slash in it.
	hostAndPort = regexp.MustCompile(`^(\[[^\]]*\]|[^:@/]*)(:\d+)?/`)
	// beforeHost matches up to an @ that a host's full name follows.
	beforeHost = regexp.MustCompile(`^.*?@([\w-]+\.)+[a-zA-Z]+(:\d+)?/`)
	// scpPassword matches user:password@host:path. Git takes no such thing, but people try it.
	scpPassword = regexp.MustCompile(`^([^/\\:@]+):([^/\\]*)(@[^/:@]+:.*)$`)
	// userInText matches the credentials of any address in a message.
	userInText = regexp.MustCompile(`(?i)\b((?:https?|ftps?|socks\w*)://)[^/\s]*@`)
)

// splitSecrets returns what may be shown of a location, and the pieces that may not.
func splitSecrets(location string) (public string, secrets []string) {
	scheme, rest, isAddress := strings.Cut(location, "://")
	if !isAddress {
		if m := scpPassword.FindStringSubmatch(location); m != nil && m[1] != "git" {
			return m[1] + m[3], []string{m[2]}
		}
		return location, nil
	}
	kind := strings.ToLower(scheme)
	if strings.HasSuffix(kind, "file") {
		return location, nil
	}
	shownUser := ""
	if at := endOfUser(rest); at >= 0 {
		user, password, _ := strings.Cut(rest[:at], ":")
		rest = rest[at+1:]
		secrets = strings.Split(password, "/")
		if strings.Contains(kind, "ssh") {
			shownUser = user + "@"
		} else {
			// A token often stands in the user's place.
			secrets = append(secrets, user)
		}
	}
	rest, fragment, hasFragment := strings.Cut(rest, "#")
	rest, query, _ := strings.Cut(rest, "?")
	if hasFragment {
		rest += "#" + fragment
	}
	return scheme + "://" + shownUser + rest, append(secrets, query)
}

// endOfUser returns the index of the @ before the host in an address without its scheme, or -1.
func endOfUser(address string) int {
	first := strings.Index(address, "@")
	if first < 0 || hostAndPort.MatchString(address) {
		return -1
	}
	// A password may hold an @ and a slash as well.
	if start := beforeHost.FindString(address); start != "" {
		return strings.LastIndex(start, "@")
	}
	lastPartAndHost, _, _ := strings.Cut(address[first:], "/")
	return first + strings.LastIndex(lastPartAndHost, "@")
}

// scrub takes the location's credentials, and those of any other address, out of git's words.
func scrub(text, location string) string {
	// Anything shorter, such as the user "git", would match words of the message.
	const shortest = 4
	public, secrets := splitSecrets(location)
	text = userInText.ReplaceAllString(strings.ReplaceAll(text, location, public), "$1")
	for _, secret := range secrets {
		decoded, _ := url.PathUnescape(secret) // it is empty if the secret has a bare percent sign
		for _, form := range []string{secret, decoded} {
			if len(form) >= shortest && !strings.Contains(public, form) {
				text = strings.ReplaceAll(text, form, "***")
			}
		}
	}
	return text
}
