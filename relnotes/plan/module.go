package plan

import (
	"context"
	"path"
	"strings"

	"golang.org/x/mod/module"

	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

// home is where a module is kept.
type home struct {
	// repository is an address that git can clone.
	repository string
	// folder is empty for a module at the root. It is also the prefix of the module's tags.
	folder string
}

// input returns h as source.Load takes it.
func (h home) input() string {
	if h.folder == "" {
		return "git:" + h.repository
	}
	return "git:" + h.repository + "#" + h.folder
}

// owners are the paths below which the next element names a repository.
var owners = map[string]string{
	"golang.org/x": "https://github.com/golang",
	"k8s.io":       "https://github.com/kubernetes",
	"sigs.k8s.io":  "https://github.com/kubernetes-sigs",
}

// commonRoots spare the lookup for modules that most programs need. The hosts
// have no rule that holds for all their modules, so each is named.
var commonRoots = map[string]string{
	"cloud.google.com/go":         "https://github.com/googleapis/google-cloud-go",
	"go.opentelemetry.io/contrib": "https://github.com/open-telemetry/opentelemetry-go-contrib",
	"go.opentelemetry.io/otel":    "https://github.com/open-telemetry/opentelemetry-go",
	"go.uber.org/atomic":          "https://github.com/uber-go/atomic",
	"go.uber.org/goleak":          "https://github.com/uber-go/goleak",
	"go.uber.org/mock":            "https://github.com/uber-go/mock",
	"go.uber.org/multierr":        "https://github.com/uber-go/multierr",
	"go.uber.org/zap":             "https://github.com/uber-go/zap",
	"go.yaml.in/yaml":             "https://github.com/yaml/go-yaml",
	"google.golang.org/api":       "https://github.com/googleapis/google-api-go-client",
	"google.golang.org/genproto":  "https://github.com/googleapis/go-genproto",
	"google.golang.org/grpc":      "https://github.com/grpc/grpc-go",
	"google.golang.org/protobuf":  "https://github.com/protocolbuffers/protobuf-go",
}

// findHome asks the module's host only if the path does not tell.
func findHome(ctx context.Context, modulePath string, opts *source.Options) (home, error) {
	// The path becomes part of an address, so it must hold nothing that has a meaning there.
	if err := module.CheckPath(modulePath); err != nil {
		return home{}, err
	}
	if h, ok := knownHome(modulePath); ok {
		return h, nil
	}
	found, err := source.FindGoImport(ctx, opts, modulePath)
	switch {
	case err == nil:
		folder := path.Join(found.Folder, folderBelow(found.Prefix, modulePath))
		return home{repository: found.Repository, folder: folder}, nil
	case strings.HasPrefix(modulePath, "gitlab.com/"):
		// A subgroup is likelier than a subfolder. A wrong guess names no repository, so it fails aloud.
		return home{repository: "https://" + withoutMajor(modulePath)}, nil
	}
	return home{}, err
}

// knownHome returns the home that the path alone tells.
func knownHome(modulePath string) (home, bool) {
	root, repository := knownRoot(modulePath)
	return home{repository: repository, folder: folderBelow(root, modulePath)}, root != ""
}

// knownRoot returns the start of the path that names a repository, and that repository. Both may be empty.
func knownRoot(modulePath string) (root, repository string) {
	elements := strings.Split(modulePath, "/")
	host := elements[0]
	if host == "gopkg.in" {
		return gopkgRoot(modulePath)
	}
	isForge := host == "github.com" || host == "codeberg.org" || host == "bitbucket.org"
	// GitLab has groups within groups, so only the shortest path is certain.
	isPlainGitLab := host == "gitlab.com" && strings.Count(withoutMajor(modulePath), "/") == 2
	if (isForge || isPlainGitLab) && len(elements) >= 3 {
		root = path.Join(elements[:3]...)
		return root, "https://" + root
	}
	root = host
	for _, element := range elements[1:] {
		owner := owners[root]
		root += "/" + element
		switch {
		case owner != "":
			return root, owner + "/" + element
		case commonRoots[root] != "":
			return root, commonRoots[root]
		case strings.HasSuffix(element, ".git"):
			return root, "https://" + root
		}
	}
	return "", ""
}

// gopkgRoot reads gopkg.in/mill.v2 as github.com/go-mill/mill, and gopkg.in/example/mill.v2 as github.com/example/mill.
func gopkgRoot(modulePath string) (root, repository string) {
	switch names := strings.Split(withoutMajor(modulePath), "/")[1:]; len(names) {
	case 1:
		return modulePath, "https://github.com/go-" + names[0] + "/" + names[0]
	case 2:
		return modulePath, "https://github.com/" + names[0] + "/" + names[1]
	}
	return "", ""
}

// folderBelow returns the module's folder in the repository that root names. A major
// suffix is no part of it: the tags of mill/sieve/v2 are sieve/v2.0.0, wherever its files lie.
func folderBelow(root, modulePath string) string {
	if folder, ok := strings.CutPrefix(withoutMajor(modulePath), root+"/"); ok {
		return folder
	}
	return ""
}

// withoutMajor cuts /v2, or gopkg.in's .v2, from a path.
func withoutMajor(modulePath string) string {
	prefix, _, _ := module.SplitPathVersion(modulePath) // an odd path is returned whole
	return prefix
}

// family is the same for the paths that one module has had, such as
// gopkg.in/example/mill.v1 and github.com/example/mill/v2.
func family(modulePath string) string {
	if h, ok := knownHome(modulePath); ok {
		// The forges ignore case, and git does not.
		return strings.ToLower(h.repository) + "#" + h.folder
	}
	return withoutMajor(modulePath)
}
