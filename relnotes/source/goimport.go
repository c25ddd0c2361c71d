package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/module"
	"golang.org/x/net/html"
)

const (
	// mostGoImportBytes is how much of a page is searched. The tags stand in its head.
	mostGoImportBytes = 1 << 20
	// mostGoImportRedirects is net/http's own limit.
	mostGoImportRedirects = 10
)

// GoImport says where the Go modules below a path are kept, as a host's go-import meta tag does.
type GoImport struct {
	// Prefix is the start of the module's path that stands for the repository.
	Prefix string
	// Repository is an https or ssh address for git.
	Repository string
	// Folder is where Prefix lies in the repository. It is empty for the root.
	Folder string
}

// FindGoImport asks the host of a Go module for its git repository, as the go
// command does: at https://PATH?go-get=1. Of opts, which may be nil, it uses
// Client and Timeout. The answer is kept in CacheDir, where Offline finds it.
func FindGoImport(ctx context.Context, opts *Options, modulePath string) (GoImport, error) {
	if err := module.CheckPath(modulePath); err != nil {
		return GoImport{}, invalidError(err.Error())
	}
	found, err := opts.withDefaults().findGoImport(ctx, modulePath)
	if err != nil {
		return GoImport{}, fmt.Errorf("cannot find the repository of %s: %w", modulePath, err)
	}
	return found, nil
}

func (o *Options) findGoImport(ctx context.Context, modulePath string) (GoImport, error) {
	if o.Offline {
		return o.readGoImport(modulePath)
	}
	found, err := o.askGoImport(ctx, modulePath)
	if err == nil {
		_ = o.keepGoImport(modulePath, found) // only an offline run misses it, and that says so
	}
	return found, err
}

func (o *Options) askGoImport(ctx context.Context, modulePath string) (GoImport, error) {
	deadline := time.Now().Add(o.Timeout)
	ctx, cancel := context.WithDeadlineCause(ctx, deadline, timeoutError("no whole answer within "+o.Timeout.String()))
	defer cancel()
	ask := func(importPath string) (found GoImport, err error) {
		err = retry(ctx, deadline, func(ctx context.Context) (err error) {
			found, err = getGoImport(ctx, o.Client, importPath)
			return err
		})
		return found, err
	}

	found, err := ask(modulePath)
	if err != nil || found.Prefix == modulePath {
		return found, err
	}
	// On a shared host, one user's page must not speak for the paths of the others.
	confirmed, err := ask(found.Prefix)
	if err != nil {
		return GoImport{}, fmt.Errorf("confirming it at %s: %w", found.Prefix, err)
	}
	if confirmed != found {
		return GoImport{}, fmt.Errorf("its go-import tag disagrees with that of %s", found.Prefix)
	}
	return found, nil
}

// getGoImport makes one attempt at the page of a path.
func getGoImport(ctx context.Context, client *http.Client, importPath string) (GoImport, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+importPath+"?go-get=1", nil)
	if err != nil {
		return GoImport{}, err
	}
	response, err := httpsOnly(client).Do(request)
	if err != nil {
		return GoImport{}, err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	tags, err := goImportTags(io.LimitReader(response.Body, mostGoImportBytes))
	if err != nil {
		return GoImport{}, cutShort(err)
	}
	// Static sites serve the tags on their page for 404, so the status counts only without them.
	if len(tags) == 0 && response.StatusCode != http.StatusOK {
		return GoImport{}, statusError(response)
	}
	return matchGoImport(tags, importPath)
}

// httpsOnly returns a client that follows no redirect to an address whose answer anyone could forge.
func httpsOnly(client *http.Client) *http.Client {
	strict := *client
	strict.CheckRedirect = func(next *http.Request, earlier []*http.Request) error {
		switch {
		case next.URL.Scheme != "https":
			return errors.New("the redirect leaves https")
		case client.CheckRedirect != nil:
			return client.CheckRedirect(next, earlier)
		case len(earlier) >= mostGoImportRedirects:
			return errors.New("too many redirects")
		}
		return nil
	}
	return &strict
}

// goImportTag is the content of a meta tag: PREFIX SYSTEM REPOSITORY [FOLDER].
type goImportTag struct {
	GoImport
	system string
}

// goImportTags reads the head of a page. Its body may hold what visitors wrote.
func goImportTags(r io.Reader) ([]goImportTag, error) {
	var tags []goImportTag
	for tokens := html.NewTokenizer(r); ; {
		kind := tokens.Next()
		if kind == html.ErrorToken && !errors.Is(tokens.Err(), io.EOF) {
			return nil, tokens.Err()
		}
		token := tokens.Token()
		opens := kind == html.StartTagToken || kind == html.SelfClosingTagToken
		headEnds := (opens && token.Data == "body") || (kind == html.EndTagToken && token.Data == "head")
		if kind == html.ErrorToken || headEnds {
			return tags, nil
		}
		if !opens || token.Data != "meta" || attribute(token, "name") != "go-import" {
			continue
		}
		if fields := strings.Fields(attribute(token, "content")); len(fields) == 3 || len(fields) == 4 {
			found := GoImport{Prefix: fields[0], Repository: fields[2], Folder: strings.Join(fields[3:], "")}
			tags = append(tags, goImportTag{GoImport: found, system: fields[1]})
		}
	}
}

func attribute(token html.Token, name string) string {
	for _, a := range token.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// matchGoImport returns the one tag that is for the path.
func matchGoImport(tags []goImportTag, importPath string) (GoImport, error) {
	var matches []goImportTag
	proxied := false
	for _, tag := range tags {
		switch {
		case !strings.HasPrefix(importPath+"/", tag.Prefix+"/"):
		case tag.system == "mod":
			proxied = true // a proxy has neither tags nor commits
		case !slices.Contains(matches, tag):
			matches = append(matches, tag)
		}
	}
	switch {
	case len(matches) == 0 && proxied:
		return GoImport{}, errors.New("its host names only a module proxy")
	case len(matches) == 0:
		return GoImport{}, errors.New("its page has no go-import tag for it")
	case len(matches) > 1:
		return GoImport{}, errors.New("its page has several go-import tags for it")
	case matches[0].system != "git":
		return GoImport{}, fmt.Errorf("it is kept in %q, and only git can be read", matches[0].system)
	}
	found := matches[0].GoImport
	found.Folder = strings.Trim(found.Folder, "/")
	return found, found.check()
}

// check keeps a stranger's page from naming the user's own files, or a transport that runs a program.
func (g GoImport) check() error {
	target, err := url.Parse(g.Repository)
	if err != nil {
		return errors.New("its go-import tag names no valid address")
	}
	_, hasPassword := target.User.Password()
	isRemote := slices.Contains([]string{"https", "ssh", "git+ssh"}, target.Scheme) && target.Host != ""
	switch {
	case !isRemote, hasPassword, strings.ContainsAny(g.Repository, "#?"):
		return errors.New("its go-import tag names no plain https or ssh address")
	case g.Folder != "" && (g.Folder == "." || !fs.ValidPath(g.Folder)):
		return fmt.Errorf("its go-import tag names %q, which is no folder in a repository", g.Folder)
	}
	return nil
}
