// Package relnotes reads changelogs into one model and answers
// questions about them: what changes in an upgrade, and which releases have a fix.
//
// One value, a [Changelog], flows through every step. Each step returns a new
// one and leaves its input unchanged:
//
//	Parse → Merge → Link → Upgrade or Find → Filter → Collapse → a renderer
//
// [Dedup] is Link and then Collapse. Results share unchanged slices with their
// input, so copy a slice before you modify it. Every function is safe for
// concurrent use, and nil options mean the defaults. [Summarize] counts a
// report, and a [Condition] tests it for a pipeline.
//
// Package source reads files, folders, URLs and repositories as the command does,
// package query takes a question through these steps, and package render/formats
// writes the answer. Package plan does so for a whole stack, and package uses
// marks what concerns the user's own files.
//
// # What Parse reads
//
//	changelog = [preamble] { release }
//	release   = release-heading { prose | table | section | note }
//	section   = (heading | bold line | "LABEL:") { prose | table | section | note }
//	note      = bullet, with its sub-bullets and paragraphs, and a credit
//
// A release heading names a version, or says "Unreleased". A section gives its
// notes a kind, a component or an urgent mark. A credit names pull requests,
// commits, authors and SIGs. Notes under no release heading, as in an excerpt,
// form a release without a version. A [Dialect] adds a house style.
//
// The rules that give kinds, scopes and ids are heuristics and may improve in
// any release. A [State] holds ids still.
package relnotes
