package git

import (
	"os"
	"testing"
)

func TestHeadIsTheDefaultBranch(t *testing.T) {
	const clone = "git clone -q orchard x; cd x; "
	for _, test := range []struct{ name, script, location, want string }{
		{"a work tree", "", "orchard", "two"},
		{"its git folder", "", "orchard/.git", "two"},
		{"a topic is checked out", "cd orchard; git switch -qc topic; note draft", "orchard", "two"},
		{"a linked worktree", "cd orchard; git worktree add -q ../x; cd ../x; note draft", "x", "two"},
		{"the file of a linked worktree", "cd orchard; git worktree add -q ../x", "x/.git", "two"},
		{"bare", "cd orchard; git switch -qc next; note three; git clone -q --bare . ../x.git", "x.git", "three"},
		{"bare, without its ending", "git clone -q --bare orchard x.git", "x", "two"},
		{"origin's default", "cd orchard; git switch -qc next; note three; cd ..;" +
			clone + "git switch -q main", "x", "three"},
		{"behind origin", clone + "git reset -q --hard v1", "x", "two"},
		{"ahead of origin", clone + "note three", "x", "three"},
		{"parted from origin", clone + "git reset -q --hard v1; note draft", "x", "two"},
		{"another name for origin", "git clone -qo mill orchard x; cd x; git reset -q --hard v1", "x", "two"},
		{"detached", clone + "git switch -qd v1; git branch -qD main", "x", "two"},
		{"only a detached HEAD", "cd orchard; git switch -qd v1; git branch -qD main", "orchard", "one"},
		{"an unusual name", "cd orchard; git branch -m harvest", "orchard", "two"},
		{"unborn", "cd orchard; git branch -m harvest; git switch -q --orphan new", "orchard", "two"},
		{"a folder named like an option", "mv orchard ./--bare", "--bare", "two"},
		{"in the home folder", "", "~/orchard", "two"},
		{"a bundle", "cd orchard; git bundle create -q ../x.bundle --all", "x.bundle", "two"},
	} {
		t.Run(test.name, func(t *testing.T) {
			w := newWorld(t)
			w.sh(test.script)
			t.Chdir(w.dir)
			t.Setenv("HOME", w.dir)
			r := w.open(test.location)
			w.same("the notes at Head", w.notes(r, r.Head), test.want)
		})
	}
}

func TestEmptyAndShallowClones(t *testing.T) {
	w := newWorld(t)
	w.sh("git init -q empty; git clone -q --depth 1 " + w.url("orchard") + " shallow")
	for _, locate := range []func(string) string{w.path, w.url} {
		w.same("Head of an empty repository", w.open(locate("empty")).Head, "")
		if r := w.open(locate("shallow")); !r.Shallow || r.Head == "" || w.open(locate("orchard")).Shallow {
			t.Errorf("%s: only this clone is shallow, and it has a Head", locate("shallow"))
		}
	}
}

func TestWhatIsNoRepositoryIsRefused(t *testing.T) {
	w := newWorld(t)
	w.sh("mkdir -p plain orchard/docs/notes")
	t.Chdir(w.dir)
	t.Setenv("GIT_ALLOW_PROTOCOL", "file:ext")
	for location, want := range map[string]string{
		"":                             "is missing",
		"plain":                        "not a git repository",
		"nowhere":                      "no such folder",
		"orchard/NOTES":                "it is a file",
		"orchard/docs/notes":           "git:" + w.path("orchard") + "#docs/notes",
		"orchard/.git/refs":            "inside the git folder",
		"--upload-pack=touch ran":      "dash",
		"-oBatchMode=yes:orchard":      "dash",
		"ssh://git@-oBatchMode=yes/x":  "dash",
		"ext::touch " + w.path("ran"):  "must not be a command",
		"EXT://touch " + w.path("ran"): "must not be a command",
		w.url("orchard") + "\nmore":    "control character",
	} {
		_, err := Open(t.Context(), location, w.opts)
		w.fails(err, want)
	}
	if _, err := os.Stat(w.path("ran")); err == nil {
		t.Error("a location ran as a command")
	}
}

func TestTheUsersSettingsChangeNothing(t *testing.T) {
	w := newWorld(t)
	w.sh(`git init -q mill; cd orchard; note "crème"; git replace v2 v1; git config core.worktree ../..
		git config --global color.ui always; git config --global color.diff always
		git config --global i18n.logOutputEncoding latin1; git config --global log.decorate full`)
	t.Setenv("GIT_DIR", w.path("mill/.git"))
	t.Setenv("GIT_OBJECT_DIRECTORY", w.path("mill/.git/objects"))
	r := w.open(w.path("orchard/.git"))
	w.same("subjects", w.ask(r, "log", "--format=%C(auto,red)%s", r.Head), "crème two one")
	w.same("files", w.ask(r, "ls-tree", "--name-only", r.Head), "NOTES")
}

func TestAPartialCloneOfTheUsersIsNotWrittenTo(t *testing.T) {
	w := newWorld(t)
	w.sh("git clone -q --filter=blob:none " + w.url("orchard") + " x; mkdir tmp")
	w.sh("cd x; git config fetch.prune true; git config fetch.pruneTags true")
	w.sh("git -C x tag mine; git -C orchard tag theirs")
	t.Setenv("TMPDIR", w.path("tmp"))
	before := w.contents("x")
	r := w.open(w.path("x"))
	w.same("notes", w.notes(r, "v1", "v2"), "one two")
	r.Close()
	old, err := ReadRevision(t.Context(), w.path("x/NOTES"), "v1", Options{})
	w.must(err)
	w.same("the revision", string(old), "one\n")
	if w.contents("x") != before || w.contents("tmp") != "" {
		t.Error("the clone has changed, or temporary files are left")
	}
}

func TestOriginHasNoCredentials(t *testing.T) {
	w := newWorld(t)
	w.sh("cd orchard; git remote add fork ../fork; git remote add origin https://cellar:plums@example.com/orchard.git")
	w.same("Origin", w.open(w.path("orchard")).Origin, "https://example.com/orchard.git")
}

func TestWithoutGitTheErrorSaysSo(t *testing.T) {
	w := newWorld(t)
	t.Setenv("PATH", w.dir)
	for _, location := range []string{w.path("orchard"), w.url("orchard")} {
		_, err := Open(t.Context(), location, w.opts)
		w.fails(err, "needs the git program")
	}
}

func TestReadRevision(t *testing.T) {
	w := newWorld(t)
	w.sh(`cd orchard; mkdir press; echo pears >press/go.mod; release v3 three; echo plums >press/go.mod
		ln -s press/go.mod link; git worktree add -q ../linked v1; git clone -q --depth 1 "file://$PWD" ../shallow`)
	for _, test := range []struct{ file, revision, want, wantErr string }{
		{file: "orchard/NOTES", revision: "HEAD~2", want: "one\n"},
		{file: "orchard/press/go.mod", revision: "main", want: "pears\n"},
		{file: "orchard/link", revision: "v3", want: "pears\n"},
		{file: "linked/NOTES", revision: "HEAD", want: "one\n"},
		{file: "orchard/press/go.mod", revision: "v1", wantErr: `does not exist at revision "v1"`},
		{file: "orchard/NOTES", revision: "v9", wantErr: `has no revision "v9"`},
		{file: "orchard/NOTES", revision: "v1..v2", wantErr: `has no revision`},
		{file: "shallow/NOTES", revision: "HEAD~1", wantErr: "shallow"},
		{file: "orchard/NOTES", revision: "--all", wantErr: "is not a revision"},
		{file: "orchard/NOTES", revision: "", wantErr: "is not a revision"},
		{file: "gitconfig", revision: "HEAD", wantErr: "is not in a git repository"},
	} {
		got, err := ReadRevision(t.Context(), w.path(test.file), test.revision, Options{})
		if err != nil || test.wantErr != "" {
			w.fails(err, test.wantErr)
		}
		w.same(test.file+" at "+test.revision, string(got), test.want)
	}
}
