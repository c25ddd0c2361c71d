package source

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

var errUnprocessable = errors.New("the server answered 422 Unprocessable Entity")

// statusError describes a refusal, as temporary if the server is busy or broken.
func statusError(response *http.Response) error {
	err := errors.New("the server answered " + response.Status)
	status := response.StatusCode
	now := time.Now()
	wait := retryAfter(response.Header.Get("Retry-After"), now)
	usedUp := rateHeader(response.Header, "Remaining") == "0"
	// GitHub reports its rate limit as 403.
	limited := status == http.StatusTooManyRequests || (status == http.StatusForbidden && (wait > 0 || usedUp))
	switch {
	case limited:
		// The time of the reset comes with every answer, and counts only if no request is left.
		if wait <= 0 && (usedUp || rateHeader(response.Header, "Remaining") == "") {
			wait = untilReset(response.Header, now)
		}
		return temporaryError{cause: fmt.Errorf("%w: %s", err, describeLimit(wait, now)), wait: wait}
	case status >= http.StatusInternalServerError:
		return temporaryError{cause: err, wait: wait}
	case status == http.StatusUnprocessableEntity:
		return errUnprocessable
	}
	return err
}

func describeLimit(wait time.Duration, now time.Time) string {
	if wait <= 0 {
		return "its rate limit is used up"
	}
	return "its rate limit is used up until " + now.Add(wait).Round(time.Second).UTC().Format(time.DateTime) + " UTC"
}

// rateHeader returns a header of the rate limit, by GitHub's name for it or by GitLab's.
func rateHeader(header http.Header, name string) string {
	return cmp.Or(header.Get("X-RateLimit-"+name), header.Get("RateLimit-"+name))
}

// untilReset returns the time until a rate limit ends, or 0.
func untilReset(header http.Header, now time.Time) time.Duration {
	// The forges give seconds since 1970, and other servers the seconds to wait.
	const longestWait = 365 * 24 * 60 * 60
	reset := cmp.Or(rateHeader(header, "Reset"), rateHeader(header, "ResetTime"))
	seconds, err := strconv.ParseInt(reset, 10, 64)
	if err == nil && seconds > longestWait {
		return time.Unix(seconds, 0).Sub(now)
	}
	return retryAfter(reset, now)
}

// retryAfter reads the header's two forms: a number of seconds, or a time.
func retryAfter(value string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return at.Sub(now)
	}
	return 0
}
