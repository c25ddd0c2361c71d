package names

import (
	"strings"
	"testing"
)

func TestWordsAndRarity(t *testing.T) {
	for _, test := range []struct {
		name, folded, words string
		rarity              Rarity
	}{
		{"", "", "", Common},
		{"timeout", "timeout", "timeout", Common},
		{"qx", "qx", "qx", Common},
		{"Quince", "quince", "quince", Plain},
		{"--log-level", "loglevel", "log level", Plain},
		{"MAX_CRATES", "maxcrates", "max crates", Rare},
		{"maxTLSCrates", "maxtlscrates", "max tls crates", Rare},
		{"crateIDs", "crateids", "crate ids", Rare},
		{"log.file.name", "log.file.name", "log file name", Rare},
	} {
		folded, words, rarity := Fold(test.name), strings.Join(Words(test.name), " "), RarityOf(test.name)
		if folded != test.folded || words != test.words || rarity != test.rarity {
			t.Errorf("got %q, %q and %d; want %+v", folded, words, rarity, test)
		}
	}
}

func TestPrograms(t *testing.T) {
	programs := Programs{"mill": "mill", "millwheel": "wheel"}
	for _, test := range []struct{ text, named, within string }{
		{"mill", "mill", "mill"},
		{"mill.exe", "mill", "mill"},
		{"mill-server", "mill", "mill"},
		{"milld", "mill", ""},
		{"mill-exporter", "", "mill"},
		{"northMillWheelArgs", "", "wheel"},
		{"windmill", "", ""},
	} {
		named, within := programs.Named(test.text), programs.Within(Words(test.text))
		if named != test.named || within != test.within {
			t.Errorf("got %q and %q; want %+v", named, within, test)
		}
	}
}
