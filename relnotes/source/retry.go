package source

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	mostAttempts = 4
	// firstBackoff is the wait after the first attempt; each later wait is twice the last.
	firstBackoff = 250 * time.Millisecond
)

// ErrTimeout matches an input that could not be fetched within Options.Timeout.
var ErrTimeout = errors.New("the timeout was too short")

// timeoutError has a message of its own and matches ErrTimeout.
type timeoutError string

func (e timeoutError) Error() string { return string(e) }
func (e timeoutError) Unwrap() error { return ErrTimeout }

// temporaryError is a failure that another attempt may not meet.
type temporaryError struct {
	cause error
	// wait is what the server asked for, or 0.
	wait time.Duration
}

func (e temporaryError) Error() string { return e.cause.Error() }
func (e temporaryError) Unwrap() error { return e.cause }

// retry repeats attempt while it fails with a temporaryError, and while there is time.
func retry(ctx context.Context, deadline time.Time, attempt func(context.Context) error) error {
	for attempts := 1; ; attempts++ {
		err := attempt(ctx)
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		temporary, isTemporary := errors.AsType[temporaryError](err)
		if !isTemporary || attempts == mostAttempts {
			return err
		}
		wait := max(temporary.wait, firstBackoff<<(attempts-1))
		if time.Until(deadline) < wait {
			tooLate := fmt.Sprintf("the next attempt, in %s, would be past the timeout", wait.Round(time.Millisecond))
			return fmt.Errorf("%w; %w", err, timeoutError(tooLate))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
