package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// refusal describes an answer of the API that is no page, with what the user can do about it.
func (g *githubReleases) refusal(response *http.Response) error {
	status := response.StatusCode
	reason := githubReason(response.Body)
	usedUp := rateHeader(response.Header, "Remaining") == "0"
	asksToWait := response.Header.Get("Retry-After") != "" || strings.Contains(strings.ToLower(reason), "rate limit")
	if status == http.StatusTooManyRequests || (status == http.StatusForbidden && (usedUp || asksToWait)) {
		return g.limitError(response, usedUp)
	}
	err := statusError(response)
	switch {
	case status == http.StatusUnauthorized && g.token.secret != "":
		return fmt.Errorf("%w: the token in %s is wrong or has expired", err, g.token.variable)
	case status == http.StatusUnauthorized:
		return fmt.Errorf("%w: set %s", err, g.token.variable)
	case status == http.StatusNotFound && g.token.secret != "":
		return fmt.Errorf("%w: there is no such repository, or the token in %s may not read it", err, g.token.variable)
	case status == http.StatusNotFound:
		return fmt.Errorf("%w: there is no such repository; for a private one, set %s", err, g.token.variable)
	case reason != "":
		return fmt.Errorf("%w: %q", err, reason)
	}
	return err
}

// limitError tells of a rate limit. GitHub asks for a minute's pause where it names no time.
func (g *githubReleases) limitError(response *http.Response, usedUp bool) error {
	const worthTelling = 2 * time.Second
	namesReset := usedUp && rateHeader(response.Header, "Reset") != ""
	if !namesReset && response.Header.Get("Retry-After") == "" {
		response.Header.Set("Retry-After", "60")
	}
	err := statusError(response)
	limit, _ := errors.AsType[temporaryError](err) // its wait is 0 if it is none
	if limit.wait >= worthTelling && limit.wait < g.web.timeout {
		g.tell(fmt.Sprintf("waiting %s for the rate limit to end", limit.wait.Round(time.Second)))
	}
	if g.token.secret == "" {
		return fmt.Errorf("%w (for a higher limit, set %s)", err, g.token.variable)
	}
	return err
}

// githubReason returns the message in the body of a refusal, or "".
func githubReason(body io.Reader) string {
	const mostBytes = 2 << 10
	var refusal struct {
		Message string `json:"message"`
	}
	_ = json.NewDecoder(io.LimitReader(body, mostBytes)).Decode(&refusal) // the status says enough without it
	return refusal.Message
}
