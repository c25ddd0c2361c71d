package uses

// Profile holds what the notes of one project take for granted.
type Profile struct {
	// Projects are the names that it applies to, whole or after the last slash, as a project's or as its repository's.
	Projects []string
	// Components are the project's programs. A flag of one is no flag of another.
	Components []Component
	// ImportPaths start the import paths of its Go packages, where its repository's address does not.
	ImportPaths []string
	// APIGroups are the groups of its objects, and the domains that they end in. A group without a dot counts too.
	// Where there are any, a key in other files, such as a chart's values, is only a weak match for a field.
	APIGroups []string
	// Kinds are those of its objects. A note that names one is about no other.
	Kinds []string
	// Removals are the APIs that it has stopped serving, which its notes may not name.
	Removals []Removal
}

// Component is one program of a project.
type Component struct {
	// Names are those that notes and files call it by, in any case and with any dashes. The first is its own.
	Names []string
	// Commands are its subcommands, if it has any.
	Commands []string
}

// Removal is an API version that a release no longer serves.
type Removal struct {
	// Line is that of the release, such as "1.25".
	Line string
	// API is the group and version, such as batch/v1beta1.
	API string
	// Kinds are those that it is removed for.
	Kinds []string
	// Replacement is the API to move to, if there is one.
	Replacement string
}
