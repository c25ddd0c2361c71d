package relnotes

// reportUnread tells of the places of the file that may have been misread.
func (r *reader) reportUnread() {}
