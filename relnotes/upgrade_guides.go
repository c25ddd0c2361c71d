package relnotes

import "github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"

// guidesOnPath returns the upgrade guides that the notes of a route link to.
func guidesOnPath(*Changelog, *upgrade.Route) []Guide { return nil }
