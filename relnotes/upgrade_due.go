package relnotes

import "github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"

// fallingDue returns the announced removals that a route crosses.
func fallingDue(*Changelog, *upgrade.Route) []Due { return nil }
