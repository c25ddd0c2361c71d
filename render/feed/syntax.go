package feed

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"html"
	"io"
	"slices"
	"time"

	"github.com/gorilla/feeds"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// gorilla/feeds has no rel=self, and one category and one author an item. Its
// low-level structs are embedded here, with those fields shadowed.

const (
	atomNamespace       = "http://www.w3.org/2005/Atom"
	dublinCoreNamespace = "http://purl.org/dc/elements/1.1/"
	generator           = "relnotes"
)

// document hands a finished struct to feeds.WriteXML.
type document[T any] struct{ root T }

func (d document[T]) FeedXml() any { return d.root } //nolint:revive // the name is feeds.XmlFeed's

func writeXML[T any](w io.Writer, root T) error {
	if err := feeds.WriteXML(document[T]{root}, w); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

func newest(items []item) time.Time {
	if len(items) == 0 {
		return time.Time{}
	}
	return slices.MaxFunc(items, func(a, b item) int { return a.date.Compare(b.date) }).date
}

type rssRoot struct {
	XMLName xml.Name `xml:"rss"`
	Version string   `xml:"version,attr"`
	Atom    string   `xml:"xmlns:atom,attr"`
	DC      string   `xml:"xmlns:dc,attr"`
	Channel rssChannel
}

type rssChannel struct {
	XMLName xml.Name `xml:"channel"`
	feeds.RssFeed
	Self  rssSelf   `xml:"atom:link"`
	Items []rssItem `xml:"item"`
}

type rssSelf struct {
	Href string `xml:"href,attr"`
	Rel  string `xml:"rel,attr"`
	Type string `xml:"type,attr"`
}

type rssItem struct {
	feeds.RssItem
	Link       string   `xml:"link,omitempty"`
	Categories []string `xml:"category"`
	// RSS's own author element must hold an e-mail address.
	Creators []string `xml:"dc:creator"`
}

func (r Renderer) writeRSS(w io.Writer, items []item) error {
	format := func(t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return t.Format(time.RFC1123Z)
	}
	channel := rssChannel{
		RssFeed: feeds.RssFeed{
			Title:         r.Title,
			Link:          r.Link,
			Description:   html.EscapeString(r.Title),
			Generator:     generator,
			LastBuildDate: format(newest(items)),
		},
		Self: rssSelf{Href: cmp.Or(r.Self, r.Link), Rel: "self", Type: "application/rss+xml"},
	}
	for _, it := range items {
		channel.Items = append(channel.Items, rssItem{
			RssItem: feeds.RssItem{
				Title:       it.title,
				Description: it.html,
				PubDate:     format(it.date),
				Guid:        &feeds.RssGuid{Id: it.id, IsPermaLink: "false"},
			},
			Link:       it.link,
			Categories: it.categories,
			Creators:   it.authors,
		})
	}
	return writeXML(w, rssRoot{Version: "2.0", Atom: atomNamespace, DC: dublinCoreNamespace, Channel: channel})
}

type atomRoot struct {
	XMLName xml.Name `xml:"feed"`
	feeds.AtomFeed
	Links     []feeds.AtomLink `xml:"link"`
	Generator string           `xml:"generator"`
	Entries   []atomEntry      `xml:"entry"`
}

type atomEntry struct {
	feeds.AtomEntry
	Categories []atomCategory     `xml:"category"`
	Authors    []feeds.AtomPerson `xml:"author"`
}

type atomCategory struct {
	Term string `xml:"term,attr"`
}

func (r Renderer) writeAtom(w io.Writer, id string, items []item) error {
	now := r.Now
	if now.IsZero() {
		now = time.Now()
	}
	root := atomRoot{
		AtomFeed: feeds.AtomFeed{
			Xmlns: atomNamespace,
			Title: r.Title,
			Id:    id,
			// Atom requires an author, and not every entry has one.
			Author: &feeds.AtomAuthor{AtomPerson: feeds.AtomPerson{Name: r.Title, Uri: r.Link}},
		},
		Links: []feeds.AtomLink{
			{Href: r.Link, Rel: "alternate"},
			{Href: cmp.Or(r.Self, r.Link), Rel: "self", Type: "application/atom+xml"},
		},
		Generator: generator,
	}
	undated := false
	for i := range items {
		it := &items[i]
		entry := atomEntry{AtomEntry: feeds.AtomEntry{
			Title: it.title, Id: it.id, Content: &feeds.AtomContent{Content: it.html, Type: "html"},
		}}
		if it.link != "" {
			entry.Links = []feeds.AtomLink{{Href: it.link, Rel: "alternate"}}
		}
		if it.date.IsZero() {
			it.date = now.UTC()
			undated = true
		} else {
			entry.Published = it.date.Format(time.RFC3339)
		}
		entry.Updated = it.date.Format(time.RFC3339)
		for _, name := range it.categories {
			entry.Categories = append(entry.Categories, atomCategory{name})
		}
		for _, name := range it.authors {
			entry.Authors = append(entry.Authors, feeds.AtomPerson{Name: name})
		}
		root.Entries = append(root.Entries, entry)
	}
	// An empty feed has never changed, and must not seem to with every run.
	root.Updated = time.Unix(0, 0).UTC().Format(time.RFC3339)
	if len(items) > 0 {
		root.Updated = newest(items).Format(time.RFC3339)
	}
	if undated && r.Warn != nil {
		r.Warn(relnotes.Diagnostic{
			Code: relnotes.CodeUndated,
			Message: "Atom needs dates, so undated items got the time of this run; " +
				"--state would hold it still, and --dates gives real ones",
		})
	}
	return writeXML(w, root)
}

// jsonRoot keeps the items, which JSON Feed requires, when there are none.
type jsonRoot struct {
	feeds.JSONFeed
	Items []feeds.JSONItem `json:"items"`
}

func (r Renderer) writeJSON(w io.Writer, items []item) error {
	root := jsonRoot{
		JSONFeed: feeds.JSONFeed{
			Version: "https://jsonfeed.org/version/1.1", Title: r.Title, HomePageUrl: r.Link, FeedUrl: r.Self,
		},
		Items: []feeds.JSONItem{},
	}
	for _, it := range items {
		out := feeds.JSONItem{Id: it.id, Url: it.link, Title: it.title, ContentHTML: it.html, Tags: it.categories}
		if !it.date.IsZero() {
			out.PublishedDate = &it.date
		}
		for _, name := range it.authors {
			out.Authors = append(out.Authors, &feeds.JSONAuthor{Name: name})
		}
		root.Items = append(root.Items, out)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(root)
}
