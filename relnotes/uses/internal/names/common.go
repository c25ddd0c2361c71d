package names

// common are the words that the settings of nearly any program have, and those that join a sentence.
var common = SetOf(`
a about access account action active add address admin after age agent alert alias all allow alpha an and annotation
annotations any api app append application apply archive are arg args arguments array as async at attributes audit
auth authentication authorization auto backend backup base basic batch be before beta bin binary bind block body
bool boolean both branch bucket buffer build by bytes ca cache call can cert certificate chain channel chart check
class clean client clients close cloud cluster code color command commands compression condition conditions config
configuration connect connection connections console container containers content context controller copy core count
cpu create credentials current custom daemon data database date db debug default defaults delay delete deny
dependencies deployment deprecated depth description destination dev device dir directory disable disabled disk dns
domain download driver dump duration dynamic each email empty enable enabled encoding end endpoint endpoints engine
entry env environment error errors event events exclude exec existing exit export expression extension extensions
external extra fail false fast feature features field fields file filename files filter filters first flag flags
follow for force format from full function get global group groups handler has hash header headers health help
history home hook hooks host hostname hosts http https id if ignore image images import in include index info
ingress init input insecure insert install instance int integer interface internal interval ip ipv4 ipv6 is it item
items job jobs json key keys kind label labels language last latest legacy length level limit limits line link linux
list listen load local location lock log logger logging login logs main manual map master match max memory merge
message meta metadata method metric metrics min mode model module modules mount name names namespace namespaces
native network new next nil no node nodes none normal not null number object off offset old on only open operator
option optional options or order origin os other out output override overwrite owner package page parallel
parameters params parent password patch path paths pattern period platform plugin plugins pod pods policy pool port
ports post prefix primary print priority private process production profile project properties protocol provider
proxy public pull push put query queue quiet range rate raw read ready record recursive ref regex region registry
release remote remove replace replicas repo report repository request requests required reset resource resources
response restart result retries retry role roles root route routes rule rules run runtime same save scale schedule
schema scheme scope script search secret secrets secure security select selector self send server servers service
services session set settings shell show silent simple single size skip socket some sort source spec ssl stable
stage standard start state static stats status stderr stdin stdout step stop storage store strategy stream strict
string suffix support sync system table tag tags target targets task tcp template templates test tests text that the
these this threshold time timeout timestamp title tls to token total trace true ttl type types udp uid unknown
update upgrade uri url use user username users validate value values variable variables verbose verify version
versions volume volumes wait warn warning watch web webhook weight when which will windows with worker workers write
xml yaml yes zone`)

// shortestTelling is the length below which any word is common.
const shortestTelling = 3

// IsCommon reports whether a lower-case word, by itself, tells nothing about whose setting it is.
func IsCommon(word string) bool { return len(word) < shortestTelling || common[word] }

// Rarity says how unlikely two programs are to have a name by chance.
type Rarity int

// The rarities.
const (
	// Common is a word such as timeout.
	Common Rarity = iota
	// Plain is another single word, or two common ones such as log-level.
	Plain
	// Rare is any longer name.
	Rare
)

// RarityOf judges a name by its words.
func RarityOf(name string) Rarity {
	words := Words(name)
	switch {
	case len(words) == 0, len(words) == 1 && IsCommon(words[0]):
		return Common
	case len(words) == 1, len(words) == 2 && IsCommon(words[0]) && IsCommon(words[1]):
		return Plain
	}
	return Rare
}
