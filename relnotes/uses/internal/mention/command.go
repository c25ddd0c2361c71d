package mention

// retiredCommands returns the subcommands that the sentence takes away, as in "`mill grind oak` is removed".
// Any other command in a note only says where something happens.
func (s *Sentence) retiredCommands() []Mention {
	var all []Mention
	for first, t := range s.tokens {
		if !t.isProgram || !t.opens || t.closes {
			continue
		}
		text, last := s.commandAt(first)
		if text == "" || prepositions[s.word(s.before(first))] {
			continue
		}
		m := Mention{Text: text, Shape: Command, Quoted: true, Retired: true, Sentence: s, at: last}
		isWhole := m.IsWhole() || s.word(last+1) == "command" || s.word(last+1) == "subcommand"
		if isWhole && (s.retiresName(first) || s.retiresName(last)) {
			all = append(all, m)
		}
	}
	return all
}

// commandAt returns the quotation that starts at first and the place of its last word, if it has only plain words.
func (s *Sentence) commandAt(first int) (text string, last int) {
	text = s.tokens[first].lower
	for i := first + 1; i < min(len(s.tokens), first+reach); i++ {
		t := s.tokens[i]
		if shape := shapeOf(t.text); shape != Word && shape != Kebab {
			break
		}
		text += " " + t.lower
		if t.closes {
			return text, i
		}
	}
	return "", first
}
