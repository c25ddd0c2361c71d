module github.com/gorelnotes/go-relnotes/cmd/relnotes/bench

go 1.26.0

require (
	github.com/git-pkgs/changelog v0.3.0
	github.com/yuin/goldmark v1.8.7
)

require github.com/git-pkgs/vers v0.7.2 // indirect
