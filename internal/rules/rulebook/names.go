package rulebook

import (
	"strconv"
	"strings"
)

// A Name is the code of a criterion, without modifiers.
type Name string

// The criteria. Those of chess have FIDE's codes.
const (
	Points           Name = "PTS"
	Wins             Name = "WIN"
	MiniLeague       Name = "H2H"
	DirectEncounter  Name = "DE"
	GamesWon         Name = "WON"
	BlackGames       Name = "BPG"
	BlackWins        Name = "BWG"
	Progressive      Name = "PS"
	RoundsElected    Name = "REP"
	StandardPoints   Name = "STD"
	PairingNumber    Name = "TPN"
	Buchholz         Name = "BH"
	AverageBuchholz  Name = "AOB"
	ForeBuchholz     Name = "FB"
	OpponentsScores  Name = "SOS" // as Go counts them
	SonnebornBerger  Name = "SB"
	SimplifiedBerger Name = "SSB"
	Koya             Name = "KS"
	AverageRating    Name = "ARO"
	Performance      Name = "TPR"
	Perfect          Name = "PTP"
	AveragePerformed Name = "APRO"
	AveragePerfect   Name = "APPO"
	Rating           Name = "RTNG"
	Difference       Name = "GD" // of goals, or of sets
	Scored           Name = "GF"
	Conceded         Name = "GA"
	AwayScored       Name = "AG"
	AwayWins         Name = "AW"
	RallyDifference  Name = "PD"
	RalliesWon       Name = "PF"
	SetRatio         Name = "GR" // won divided by lost
	RallyRatio       Name = "PR"
	SetShare         Name = "GSHARE" // the same order, given as the percentage won
	RallyShare       Name = "PSHARE"
	Played           Name = "PLAYED"
	RoundedOff       Name = "ROUNDED" // what halving took at a split
	Deciders         Name = "DECIDER" // shoot-outs and the like, won
	Cards            Name = "CARDS"
	Ranking          Name = "RANKING"
	PlayOff          Name = "PLAYOFF"
	Lots             Name = "LOTS"
)

// OtherPrefix begins the code of an outside fact of the organiser's own, as in
// FIDE's list of codes. The higher figure is the better.
const OtherPrefix = "OTHER_"

// A Trait is something that a criterion is, or needs.
type Trait uint16

// The traits.
const (
	LowerFirst  Trait = 1 << iota // the lower figure is the better
	PerMatchSum                   // a sum of what each match gives, so it can stand in a mini-league
	Meeting                       // a place among the tied, by their own matches
	Outside                       // a fact that no result gives
	OneTie                        // such a fact that settles one tie, and so holds in one stage
	Mean                          // an average or a rating, which does not grow with the matches
	NeedsRounds
	NeedsColours // or who was at home
	NeedsRatings
	NeedsScores  // goals or sets
	NeedsRallies // the points or games within sets
	SwissOnly
	Ratio // of what was won to what was lost; it too can stand in a mini-league
)

// A definition says what a criterion is apart from how it is worked out.
//
// Not here: the team tie-breaks of C.07 art. 11 to 13, and the "virtual
// opponent" of the editions before September 2023.
type definition struct {
	article   string // of FIDE's C.07
	modifiers string // the kinds that it takes, separated by spaces
	traits    Trait
}

var definitions = map[Name]definition{
	Points:           {"", "", PerMatchSum},
	MiniLeague:       {"", "TWO MANY LAST", Meeting},
	DirectEncounter:  {"6", "P", Meeting},
	Wins:             {"7.1", "", PerMatchSum},
	GamesWon:         {"7.2", "", PerMatchSum},
	BlackGames:       {"7.3", "", PerMatchSum | NeedsColours},
	BlackWins:        {"7.4", "", PerMatchSum | NeedsColours},
	Progressive:      {"7.5", "C", NeedsRounds},
	RoundsElected:    {"7.6", "", PerMatchSum},
	StandardPoints:   {"7.7", "", PerMatchSum},
	PairingNumber:    {"7.8", "R", Mean | LowerFirst},
	Buchholz:         {"8.1", "C M P", SwissOnly},
	AverageBuchholz:  {"8.2", "F", Mean | SwissOnly},
	ForeBuchholz:     {"8.3", "C M P", SwissOnly | NeedsRounds},
	OpponentsScores:  {"", "C M", SwissOnly},
	SonnebornBerger:  {"9.1", "C M P", 0},
	SimplifiedBerger: {"", "P", 0},
	Koya:             {"9.2", "L", 0},
	AverageRating:    {"10.1", "C M", Mean | NeedsRatings},
	Performance:      {"10.2", "", Mean | NeedsRatings},
	Perfect:          {"10.3", "", Mean | NeedsRatings},
	AveragePerformed: {"10.4", "", Mean | NeedsRatings},
	AveragePerfect:   {"10.5", "", Mean | NeedsRatings},
	Rating:           {"10.6", "R", Mean | NeedsRatings},
	Difference:       {"", "", PerMatchSum | NeedsScores},
	Scored:           {"", "", PerMatchSum | NeedsScores},
	Conceded:         {"", "", PerMatchSum | NeedsScores | LowerFirst},
	AwayScored:       {"", "", PerMatchSum | NeedsScores | NeedsColours},
	AwayWins:         {"", "", PerMatchSum | NeedsColours},
	RallyDifference:  {"", "", PerMatchSum | NeedsRallies},
	RalliesWon:       {"", "", PerMatchSum | NeedsRallies},
	SetRatio:         {"", "", Ratio | NeedsScores},
	RallyRatio:       {"", "", Ratio | NeedsRallies},
	SetShare:         {"", "", Ratio | NeedsScores},
	RallyShare:       {"", "", Ratio | NeedsRallies},
	Played:           {"", "", PerMatchSum},
	RoundedOff:       {"", "", Mean},
	Deciders:         {"", "", PerMatchSum},
	Cards:            {"", "R", Outside | LowerFirst},
	Ranking:          {"", "R", Outside | LowerFirst},
	PlayOff:          {"", "", Outside | OneTie | LowerFirst},
	Lots:             {"", "", Outside | OneTie | LowerFirst},
}

// aliases are older or likelier spellings.
var aliases = map[string]Name{"GE": RoundsElected, "PLAY-OFF": PlayOff, "WINS": Wins}

func (n Name) definition() (definition, bool) {
	if len(n) > len(OtherPrefix) && strings.HasPrefix(string(n), OtherPrefix) {
		return definition{"", "R", Outside}, true
	}
	d, ok := definitions[n]
	return d, ok
}

// Article returns the article of FIDE's C.07 that defines n, if any does.
func (n Name) Article() string { return definitions[n].article }

// IsStaged reports whether the outside fact n holds in one stage alone.
func (n Name) IsStaged() bool { return definitions[n].traits&OneTie != 0 }

// StageFor returns the stage that must be stated with the outside fact n for it
// to hold there, or nothing if none need be.
func (n Name) StageFor(stage int) string {
	if stage == 1 || !n.IsStaged() {
		return ""
	}
	return strconv.Itoa(stage)
}
