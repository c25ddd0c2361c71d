package samechange

import "github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"

// Reason says why two notes are one change. The values are those of relnotes.Reason.
type Reason string

// The reasons of the built-in rules.
const (
	ReasonID               Reason = "same-id"
	ReasonRef              Reason = "same-ref"
	ReasonAdvisory         Reason = "same-advisory"
	ReasonRepeat           Reason = "repeated-text"
	ReasonCutOff           Reason = "cut-off-copy"
	ReasonBackport         Reason = "backport"
	ReasonRewordedBackport Reason = "reworded-backport"
)

// The shares of words that two notes must have in common.
const (
	somewhatAlike = 0.3
	halfAlike     = 0.5
	mostlyAlike   = 0.8
	nearlyAll     = 0.9
)

// The numbers of words that make a text too specific to recur by chance.
const (
	// fewestWords do where the notes' refs speak for a join too.
	fewestWords = 3
	// fewestUnaided do for a backport that lacks a ref or was reworded.
	fewestUnaided = 4
	// specificWords do anywhere.
	specificWords = 5
)

// tier says how sure a verdict is. Joins are made tier by tier.
type tier uint8

const (
	// tierForced is a join that Options.Same asks for against the built-in rules.
	tierForced tier = iota
	tierRef
	tierText
)

// verdict is the rules' answer on two notes. An empty reason means that they are different changes.
type verdict struct {
	reason     Reason
	tier       tier
	similarity float32
}

// judge decides about two notes, with the caller's rule if there is one.
func (l *linker) judge(older, newer *note) verdict {
	v := builtinVerdict(older, newer)
	if l.opts.Same == nil {
		return v
	}
	if v.reason == "" {
		v.tier = tierForced
	}
	v.reason = l.opts.Same(int(older.index), int(newer.index), v.reason)
	return v
}

func builtinVerdict(older, newer *note) verdict {
	reason := builtinReason(older, newer)
	if reason == "" {
		return verdict{tier: tierText}
	}
	v := verdict{reason: reason, tier: tierText, similarity: float32(textkey.Similarity(older.key, newer.key))}
	if reason == ReasonRef || reason == ReasonAdvisory {
		v.tier = tierRef
	}
	return v
}

func builtinReason(older, newer *note) Reason {
	if older.KnownIssue != newer.KnownIssue {
		return "" // a known issue is not its fix
	}
	if opposed(older, newer) {
		return ""
	}
	if older.advisory != 0 && newer.advisory != 0 {
		return reasonIf(older.advisory == newer.advisory, ReasonAdvisory)
	}
	if shared := sharedRef(older, newer); shared != 0 {
		return reasonIf(sameByRef(older, newer, shared), ReasonRef)
	}
	return sameByText(older, newer)
}

func reasonIf(same bool, reason Reason) Reason {
	if !same {
		return ""
	}
	return reason
}
