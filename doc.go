// Package gorelnotes is the root of a library that reads changelogs
// and answers "what changes for me?". It holds no code; start with these:
//
//   - [github.com/gorelnotes/go-relnotes/relnotes/source] reads files,
//     folders and URLs.
//   - [github.com/gorelnotes/go-relnotes/relnotes/query] answers a
//     question: filters, an upgrade or a search.
//   - [github.com/gorelnotes/go-relnotes/render/formats] writes the
//     answer to files, by their extensions.
//
// Those three do what the command does. They are built on these:
//
//   - [github.com/gorelnotes/go-relnotes/relnotes] has the model, the parser,
//     deduplication, filters, upgrade reports and search.
//   - [github.com/gorelnotes/go-relnotes/render] defines a format. Its
//     subpackages write JSON, Excel, feeds, Markdown, a page, CSV, text and
//     templates, and serve them over HTTP.
//
// [github.com/gorelnotes/go-relnotes/cmd/relnotes] is the command.
package gorelnotes
