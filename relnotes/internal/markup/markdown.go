package markup

// MarkdownTitle is the title that an importer puts above a text that is known to
// be Markdown, such as a release's body. No front end is asked about a text that
// starts with it as a first-level heading.
const MarkdownTitle = "Body of the release"
