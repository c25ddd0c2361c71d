package ooxml

import (
	"path"
	"strconv"
	"strings"
)

// Relation leads from a part to another, or to an address.
type Relation struct {
	ID string
	// Kind is the last word of its type, such as "worksheet".
	Kind string
	// Target is a part's name, unless the relation is external.
	Target string
}

func relationsOf(name string) string {
	folder, file := path.Split(name)
	return folder + "_rels/" + file + ".rels"
}

// Relations returns those of a part, or of the package if the name is "".
func (p *Package) Relations(name string) ([]Relation, error) {
	if !p.Has(relationsOf(name)) {
		return nil, nil
	}
	root, err := p.Tree(relationsOf(name))
	var all []Relation
	for _, n := range root.All() {
		r := Relation{ID: n.Get("Id"), Kind: path.Base(n.Get("Type")), Target: n.Get("Target")}
		switch {
		case n.Get("TargetMode") == "External":
		case strings.HasPrefix(r.Target, "/"):
			r.Target = r.Target[1:]
		default:
			r.Target = path.Join(path.Dir(name), r.Target)
		}
		all = append(all, r)
	}
	return all, err
}

// EditRelations returns the relationships of a part, to be changed.
func (p *Package) EditRelations(name string) (*Relations, error) {
	if !p.Has(relationsOf(name)) {
		const space = "http://schemas.openxmlformats.org/package/2006/relationships"
		p.SetTree(relationsOf(name), Element("Relationships", "xmlns", space))
	}
	root, err := p.Edit(relationsOf(name))
	r := &Relations{root: root}
	r.findLast()
	return r, err
}

// Relations are those of one part.
type Relations struct {
	root *Node
	last int
}

// Add adds a relation, and returns its id. The target of a hyperlink is external.
func (r *Relations) Add(kind, target string) string {
	r.last++
	id := "rId" + strconv.Itoa(r.last)
	n := r.root.Add(Element("Relationship", "Id", id, "Type", RelationSpace+"/"+kind, "Target", target))
	if kind == "hyperlink" {
		n.Set("TargetMode", "External")
	}
	return id
}

// Remove drops the relations whose ids are in a set.
func (r *Relations) Remove(ids map[string]bool) {
	r.root.Remove(func(n *Node) bool { return ids[n.Get("Id")] })
	r.findLast()
}

func (r *Relations) findLast() {
	r.last = 0
	for _, n := range r.root.All() {
		number, _ := strconv.Atoi(strings.TrimPrefix(n.Get("Id"), "rId"))
		r.last = max(r.last, number)
	}
}
