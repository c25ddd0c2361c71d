// Package unread is the reader's safety net. There will always be a style that
// the reader does not know, and its notes are then credited to the wrong release
// or to none. Given a file and what the reader made of it, [Find] points at:
//
//   - a line that looks like a release's heading and started none;
//   - a heading among the releases that is neither one nor a section;
//   - a release without a date, although its heading seems to have one;
//   - much text before the first release.
//
// It shares no grammar with the reader, whose blind spots it would share too,
// and asks only for the rough shape of a line. It must stay quiet on a file
// that was read right, so a line has to show two signs: a version that the file
// lacks and that fits among its others, and the bearing of a heading.
package unread
