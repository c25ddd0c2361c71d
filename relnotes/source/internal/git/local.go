package git

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

var errNoRepository = errors.New("the folder is not a git repository")

// openLocal opens a clone of the user's, which is only ever read.
func openLocal(ctx context.Context, folder string, opts Options) (*Repository, error) {
	r, prefix, err := discover(ctx, folder, opts)
	if err != nil {
		return nil, err
	}
	if err := r.checkIsTop(folder, prefix); err != nil {
		return nil, err
	}
	config, err := r.readConfig(ctx)
	if err != nil {
		return nil, err
	}
	r.Head, err = r.defaultHead(ctx, config)
	if err != nil {
		return nil, err
	}
	return r, nil
}

// discover finds the repository that holds a folder. The prefix is the folder's
// path in the work tree, with a slash at its end, and is empty at the top.
func discover(ctx context.Context, folder string, opts Options) (r *Repository, prefix string, err error) {
	out, err := command{
		dir: folder,
		// That setting guards against wandering into a bare repository, but this one was named.
		options: settings("safe.bareRepository=all"),
		args:    []string{"rev-parse", "--is-shallow-repository", "--absolute-git-dir", "--show-prefix"},
	}.output(ctx)
	if complains(err, "not a git repository (or any") {
		return nil, "", errNoRepository
	}
	if err != nil {
		return nil, "", err
	}
	shallow, rest, _ := strings.Cut(string(out), "\n")
	dir, prefix, _ := strings.Cut(rest, "\n")
	r = &Repository{dir: filepath.Clean(dir), opts: opts, Shallow: shallow == "true"}
	return r, strings.TrimSuffix(prefix, "\n"), nil
}

// checkIsTop refuses a folder that merely lies inside a repository, whose tags
// would pass for those of another project.
func (r *Repository) checkIsTop(folder, prefix string) error {
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return err
	}
	if prefix != "" && folder != r.dir {
		top := filepath.Join(folder, strings.Repeat("../", strings.Count(prefix, "/")))
		return fmt.Errorf("%w, but lies inside one; for that folder of it, write git:%s#%s",
			errNoRepository, top, strings.TrimSuffix(prefix, "/"))
	}
	if strings.HasPrefix(folder, r.dir+string(filepath.Separator)) {
		return fmt.Errorf("%w, but lies inside the git folder %s", errNoRepository, r.dir)
	}
	return nil
}

// config is what a clone's settings tell of where its default branch is.
type config struct {
	// remote is origin, or else the first remote, or "".
	remote string
	bare   bool
}

// readConfig sets the origin, and the remote of a partial clone.
func (r *Repository) readConfig(ctx context.Context) (config, error) {
	const wanted = `^(remote\..*\.(url|promisor)|extensions\.partialclone|core\.bare)$`
	out, err := r.run(ctx, nil, "config", "--null", "--get-regexp", wanted)
	if err != nil && !saysNo(err) {
		return config{}, err
	}
	var c config
	addresses := map[string]string{}
	for item := range strings.SplitSeq(string(out), "\x00") {
		key, value, _ := strings.Cut(item, "\n")
		isTrue := !slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(value))
		name := strings.TrimSuffix(strings.TrimPrefix(key, "remote."), filepath.Ext(key))
		switch {
		case key == "core.bare":
			c.bare = isTrue
		case key == "extensions.partialclone":
			r.remote.name = value
		case strings.HasSuffix(key, ".promisor") && isTrue && r.remote.name == "":
			r.remote.name = name
		case strings.HasSuffix(key, ".url") && addresses[name] == "":
			addresses[name] = value
			if c.remote == "" || name == "origin" {
				c.remote = name
			}
		}
	}
	r.Origin = Redact(addresses[c.remote])
	r.remote.address = addresses[r.remote.name]
	return c, nil
}
