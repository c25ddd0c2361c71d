package relnotes

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/samechange"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

const stateVersion = 1

// stateDocument is the stored form of a State.
type stateDocument struct {
	Version  int            `json:"state_version"`
	Projects []stateProject `json:"projects"`
}

type stateProject struct {
	Name     string                 `json:"name"`
	Releases []stateRelease         `json:"releases"`
	Changes  map[string]stateChange `json:"changes"`
	// Reading is the currentReading of the build that read the notes; the first release wrote none.
	Reading int `json:"reading,omitempty"`
}

// stateRelease holds what linking needs of a release, should it leave the input.
type stateRelease struct {
	Version    Version     `json:"version,omitempty"`
	Scheme     Scheme      `json:"scheme,omitempty"`
	Epoch      int         `json:"epoch,omitempty"`
	Unreleased bool        `json:"unreleased,omitempty"`
	Prerelease bool        `json:"prerelease,omitempty"`
	Date       Date        `json:"date,omitempty"`
	Previous   Version     `json:"previous,omitempty"`
	Repository string      `json:"repository,omitempty"`
	File       string      `json:"file,omitempty"`
	FirstSeen  time.Time   `json:"first_seen"`
	Backlog    bool        `json:"backlog,omitempty"`
	Notes      []stateNote `json:"notes,omitempty"`
}

type stateNote struct {
	ID      string   `json:"id"`
	Kind    Kind     `json:"kind,omitempty"`
	Text    string   `json:"text"`
	Refs    []Ref    `json:"refs,omitempty"`
	Authors []string `json:"authors,omitempty"`
	// Advisory marks a security advisory, and Gone a wording that its release no longer has.
	Advisory bool `json:"advisory,omitempty"`
	Gone     bool `json:"gone,omitempty"`
	// Revert marks a note under a heading such as "Reverts", whose words may be those of the change that it undoes.
	Revert bool `json:"revert,omitempty"`
}

type stateChange struct {
	FirstSeen time.Time `json:"first_seen"`
	// Release is the final release by which the change first came out.
	Release   Version   `json:"release,omitempty"`
	Published time.Time `json:"published,omitzero"`
	Backlog   bool      `json:"backlog,omitempty"`
}

// stateKey tells a version that is still to come from the same one released.
type stateKey struct {
	version    string
	unreleased bool
}

// key goes by the text, as the states of all releases of this package do. Only
// Debian's 1.2~1 and 1.2-1 would be one release by it.
func (r stateRelease) key() stateKey {
	if r.Scheme == SchemeDebian && strings.Contains(string(r.Version), "~") {
		return stateKey{string(r.Version), r.Unreleased}
	}
	return stateKey{version.Key(string(r.Version)), r.Unreleased}
}

func (r stateRelease) ordered() parsedVersion {
	release := Release{Version: r.Version, Scheme: r.Scheme, Epoch: r.Epoch}
	return release.ordered()
}

func memoryOf(r *Release) stateRelease {
	return stateRelease{
		Version: r.Version, Unreleased: r.Unreleased, Prerelease: r.Prerelease, Date: r.Date,
		Previous: r.Previous, Repository: r.Repository, File: r.Source.File, FirstSeen: r.FirstSeen,
		Backlog: r.Backlog,
		Scheme:  r.Scheme, Epoch: r.Epoch,
	}
}

// restore makes a remembered release one that can be linked again.
func (r stateRelease) restore(project string) Release {
	return Release{
		Project: project, Version: r.Version, Unreleased: r.Unreleased, Prerelease: r.Prerelease, Date: r.Date,
		Previous: r.Previous, Repository: r.Repository, Source: Source{File: r.File}, FirstSeen: r.FirstSeen,
		Scheme: r.Scheme, Epoch: r.Epoch, Entries: restoreEntries(r.Notes),
	}
}

func noteOf(e *Entry) stateNote {
	n := stateNote{ID: e.ID, Kind: e.Kind, Text: e.Text, Authors: e.Authors, Advisory: e.Advisory != nil}
	n.Revert = samechange.IsRevertsHeading(e.Section)
	n.Refs = slices.Clone(e.Refs)
	for i := range n.Refs {
		n.Refs[i].URL = "" // linking never reads it
	}
	return n
}

func restoreEntries(notes []stateNote) []Entry {
	entries := make([]Entry, len(notes))
	for i, n := range notes {
		entries[i] = Entry{ID: n.ID, Kind: n.Kind, Text: n.Text, Refs: n.Refs, Authors: n.Authors}
		if n.Revert {
			entries[i].Section = "Reverts"
		}
		if n.Advisory {
			entries[i].Advisory = &Advisory{}
		}
	}
	return entries
}

// tidy forgets unreleased notes that have since been released, so that a later
// note with the same words is not taken for them, and puts the releases in order.
func (p *stateProject) tidy() {
	released := map[string]bool{}
	for _, r := range p.Releases {
		for _, n := range r.Notes {
			released[n.ID] = released[n.ID] || !r.Unreleased
		}
	}
	for i := range p.Releases {
		r := &p.Releases[i]
		if r.Unreleased {
			r.Notes = slices.DeleteFunc(slices.Clone(r.Notes), func(n stateNote) bool { return released[n.ID] })
		}
	}
	slices.SortFunc(p.Releases, func(a, b stateRelease) int {
		return cmp.Or(
			b.ordered().compare(a.ordered()),
			b.Version.Compare(a.Version),
			compareBool(a.Unreleased, b.Unreleased),
		)
	})
}

// MarshalJSON returns the state as versioned JSON. The same state gives the same bytes.
func (s *State) MarshalJSON() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return json.Marshal(stateDocument{stateVersion, append([]stateProject{}, s.projects...)})
}

// UnmarshalJSON replaces the state. It refuses damaged data and a version that
// a later release wrote, and then leaves the state unchanged.
func (s *State) UnmarshalJSON(data []byte) error {
	var doc stateDocument
	err := json.Unmarshal(data, &doc)
	switch {
	case doc.Version > stateVersion: // before any error, which a later format may well cause
		return fmt.Errorf("the state was %w: it has format version %d, and this build knows only %d",
			ErrNewerFormat, doc.Version, stateVersion)
	case err != nil:
		return fmt.Errorf("the state is damaged: %w", err)
	case doc.Version < 1 || doc.Projects == nil:
		return errors.New("this is not a state: it lacks state_version or projects")
	}
	for _, p := range doc.Projects {
		for _, r := range p.Releases {
			unknown := func(n stateNote) bool { return p.Changes[n.ID].FirstSeen.IsZero() }
			if r.FirstSeen.IsZero() || slices.ContainsFunc(r.Notes, unknown) {
				return fmt.Errorf("the state is damaged: release %q of %q lacks a time or a change", r.Version, p.Name)
			}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.projects = doc.Projects
	return nil
}
