module github.com/gorelnotes/go-relnotes/render/html/browser

go 1.26.0

require (
	github.com/go-rod/rod v0.116.2
	github.com/gorelnotes/go-relnotes v0.0.0
)

require (
	github.com/google/go-cmp v0.7.0 // indirect
	github.com/ysmood/fetchup v0.2.3 // indirect
	github.com/ysmood/goob v0.4.0 // indirect
	github.com/ysmood/got v0.40.0 // indirect
	github.com/ysmood/gson v0.7.3 // indirect
	github.com/ysmood/leakless v0.9.0 // indirect
	github.com/yuin/goldmark v1.8.7 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/gorelnotes/go-relnotes => ../../..
