// Package gorelnotes is the root of a library that reads changelogs
// and answers "what changes for me?". It holds no code; start with these:
//
//   - [github.com/gorelnotes/go-relnotes/relnotes/source] reads files,
//     folders, URLs, git repositories and GitHub's releases.
//   - [github.com/gorelnotes/go-relnotes/relnotes/query] answers a
//     question: filters, an upgrade or a search.
//   - [github.com/gorelnotes/go-relnotes/render/formats] writes the
//     answer to files, by their extensions.
//
// Two more serve the other commands and flags:
//
//   - [github.com/gorelnotes/go-relnotes/relnotes/plan] answers a table of
//     upgrades, or the difference between two go.mod files.
//   - [github.com/gorelnotes/go-relnotes/relnotes/uses] marks the notes that
//     name something in the user's own files.
//
// All are built on these:
//
//   - [github.com/gorelnotes/go-relnotes/relnotes] has the model, the parser,
//     deduplication, filters, upgrade reports and search.
//   - [github.com/gorelnotes/go-relnotes/render] defines a format. Its
//     subpackages write JSON, Excel, feeds, Markdown, a page, CSV, text and
//     templates, and serve them over HTTP.
//
// [github.com/gorelnotes/go-relnotes/cmd/relnotes] is the command.
package gorelnotes
