// Package ooxml edits a workbook's zip in place, which excelize cannot do
// without loading and rewriting all of it. A [Package] copies every part that
// is not replaced byte for byte, sheets are read a row at a time, and a [Node]
// keeps the elements and attributes that it does not know.
package ooxml

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Node is an XML element. Names keep their prefixes, and lookups ignore them.
type Node struct {
	Name     string
	Attrs    []Attr
	Children []*Node
	// Text is the content of an element without children.
	Text string
}

// Attr is an attribute.
type Attr struct{ Name, Value string }

// Element returns a node with attributes, given as names and values in turn.
func Element(name string, attrs ...string) *Node {
	n := &Node{Name: name}
	for pair := range slices.Chunk(attrs, 2) {
		n.Set(pair[0], pair[1])
	}
	return n
}

var errStop = errors.New("the reader has seen enough")

// parse reads a document. If take is set, it is offered each element once that
// is whole, and one that it takes is left out of the tree.
func parse(r io.Reader, take func(parent, n *Node) (bool, error)) (*Node, error) {
	const deepest = 100
	decoder := xml.NewDecoder(r)
	open := []*Node{{}}
	var text []byte
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return nil, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			open = append(open, nodeOf(t))
			text = text[:0]
			if len(open) > deepest {
				return nil, errors.New("its XML is nested too deeply")
			}
		case xml.CharData:
			text = append(text, t...)
		case xml.EndElement:
			if len(open) == 1 {
				return nil, errors.New("its XML closes an element that is not open")
			}
			n, parent := open[len(open)-1], open[len(open)-2]
			open = open[:len(open)-1]
			if n.Children == nil {
				n.Text = string(text)
			}
			text = text[:0]
			if len(open) == 1 {
				return n, nil
			}
			if err := parent.offer(n, take); err != nil {
				return nil, err
			}
		}
	}
}

func (n *Node) offer(child *Node, take func(parent, n *Node) (bool, error)) (err error) {
	taken := false
	if take != nil {
		taken, err = take(n, child)
	}
	if !taken {
		n.Children = append(n.Children, child)
	}
	return err
}

func nodeOf(start xml.StartElement) *Node {
	n := &Node{Name: prefixed(start.Name), Attrs: make([]Attr, len(start.Attr))}
	for i, a := range start.Attr {
		n.Attrs[i] = Attr{Name: prefixed(a.Name), Value: a.Value}
	}
	return n
}

func prefixed(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

func local(name string) string { return name[strings.IndexByte(name, ':')+1:] }

// Is reports whether n has a name.
func (n *Node) Is(name string) bool { return n != nil && local(n.Name) == name }

// Child returns the first child with a name, or nil. The methods that only read accept nil.
func (n *Node) Child(name string) *Node {
	for _, child := range n.All() {
		if child.Is(name) {
			return child
		}
	}
	return nil
}

// All returns the children.
func (n *Node) All() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Find returns the descendants with a name.
func (n *Node) Find(name string) []*Node {
	var found []*Node
	for _, child := range n.All() {
		if child.Is(name) {
			found = append(found, child)
		}
		found = append(found, child.Find(name)...)
	}
	return found
}

// Get returns an attribute's value, or "".
func (n *Node) Get(name string) string {
	if n == nil {
		return ""
	}
	for _, a := range n.Attrs {
		if local(a.Name) == name {
			return a.Value
		}
	}
	return ""
}

// Int returns an attribute as a number, or 0.
func (n *Node) Int(name string) int {
	value, _ := strconv.Atoi(n.Get(name))
	return value
}

// Flag returns an attribute as a truth value.
func (n *Node) Flag(name string) bool { return n.Get(name) == "1" || n.Get(name) == "true" }

// Set sets an attribute, or removes it if the value is "".
func (n *Node) Set(name, value string) {
	at := slices.IndexFunc(n.Attrs, func(a Attr) bool { return a.Name == name })
	switch {
	case at >= 0 && value == "":
		n.Attrs = slices.Delete(n.Attrs, at, at+1)
	case at >= 0:
		n.Attrs[at].Value = value
	case value != "":
		n.Attrs = append(n.Attrs, Attr{Name: name, Value: value})
	}
}

// Add appends a child, keeps n's count of them right if it states one, and returns the child.
func (n *Node) Add(child *Node) *Node {
	n.Children = append(n.Children, child)
	n.recount()
	return child
}

// Remove drops the descendants that match.
func (n *Node) Remove(match func(*Node) bool) {
	if n == nil {
		return
	}
	before := len(n.Children)
	n.Children = slices.DeleteFunc(n.Children, match)
	if len(n.Children) != before {
		n.recount()
	}
	for _, child := range n.Children {
		child.Remove(match)
	}
}

func (n *Node) recount() {
	if n.Get("count") != "" {
		n.Set("count", strconv.Itoa(len(n.Children)))
	}
}

// Ensure returns the child with a name. A missing one is added where order, the schema's sequence of names, puts it.
func (n *Node) Ensure(name string, order []string) *Node {
	if child := n.Child(name); child != nil {
		return child
	}
	later := order[slices.Index(order, name):]
	at := slices.IndexFunc(n.Children, func(child *Node) bool { return slices.Contains(later, local(child.Name)) })
	if at < 0 {
		at = len(n.Children)
	}
	n.Children = slices.Insert(n.Children, at, Element(name))
	return n.Children[at]
}

// Clone returns a deep copy.
func (n *Node) Clone() *Node {
	if n == nil {
		return nil
	}
	clone := &Node{Name: n.Name, Attrs: slices.Clone(n.Attrs), Text: n.Text}
	for _, child := range n.Children {
		clone.Children = append(clone.Children, child.Clone())
	}
	return clone
}

// Document returns n as the content of a part.
func (n *Node) Document() []byte { return n.Append([]byte(xml.Header)) }

// Append appends n as XML.
func (n *Node) Append(out []byte) []byte {
	out = n.appendStart(out)
	if len(n.Children) == 0 && n.Text == "" {
		return append(out[:len(out)-1], "/>"...)
	}
	out = append(out, Escape(n.Text)...)
	for _, child := range n.Children {
		out = child.Append(out)
	}
	return append(append(append(out, "</"...), n.Name...), '>')
}

func (n *Node) appendStart(out []byte) []byte {
	out = append(append(out, '<'), n.Name...)
	for _, a := range n.Attrs {
		out = append(append(append(out, ' '), a.Name...), `="`...)
		out = append(append(out, attrEscaper.Replace(a.Value)...), '"')
	}
	return append(out, '>')
}

var (
	// Quotes stay as they are in text, where not every reader of a formula would decode them.
	textEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	attrEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "\r", "&#13;", "\n", "&#10;", "\t", "&#9;")
)

// Escape writes text as the content of an element.
func Escape(text string) string { return textEscaper.Replace(text) }
