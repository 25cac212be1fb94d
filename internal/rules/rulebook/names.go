package rulebook

import (
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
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

// The criteria of teams.
const (
	MatchPoints      Name = "MP"
	GamePoints       Name = "GP"
	SecondaryScore   Name = "MPvGP"
	RubberDifference Name = "RD"
	RubberRatio      Name = "RR"
	BoardCount       Name = "BC"
	TopBoards        Name = "TBR"
	BottomBoards     Name = "BBE"
	Combined         Name = "SSSC"

	// Extended Sonneborn-Berger names the opponent's total first, and then what was scored against it.
	BergerMatchMatch Name = "EMMSB"
	BergerMatchGame  Name = "EMGSB"
	BergerGameMatch  Name = "EGMSB"
	BergerGameGame   Name = "EGGSB"

	// The extended direct encounter, alone and with the boards of two teams' own tie after it.
	ExtendedEncounter    Name = "EDE"
	EncounterCountTop    Name = "EDEBT"
	EncounterCountBottom Name = "EDEBB"
	EncounterTop         Name = "EDET"
	EncounterBottom      Name = "EDEB"
)

// teamScores has the score that a criterion counts, if its name says so.
var teamScores = map[Name]event.TeamScore{
	MatchPoints: event.MatchPoints, BergerMatchMatch: event.MatchPoints, BergerMatchGame: event.MatchPoints,
	GamePoints: event.GamePoints, BergerGameMatch: event.GamePoints, BergerGameGame: event.GamePoints,
}

// chains has what follows each extended direct encounter.
var chains = map[Name][]Name{
	EncounterCountTop:    {BoardCount, TopBoards},
	EncounterCountBottom: {BoardCount, BottomBoards},
	EncounterTop:         {TopBoards},
	EncounterBottom:      {BottomBoards},
}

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
	NeedsTeams
	ByBoard  // it looks at each board of a tie
	Extended // a direct encounter on both of a team's scores
)

// A definition says what a criterion is apart from how it is worked out.
//
// Not here: the "virtual opponent" of the editions before September 2023.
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
	Buchholz:         {"8.1", "C M P B", SwissOnly},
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

	MatchPoints:          {"11.1", "", NeedsTeams | PerMatchSum},
	GamePoints:           {"11.1", "", NeedsTeams | PerMatchSum},
	SecondaryScore:       {"13.1", "", NeedsTeams | PerMatchSum},
	RubberDifference:     {"", "", NeedsTeams | PerMatchSum},
	RubberRatio:          {"", "", NeedsTeams | Ratio},
	BoardCount:           {"12.1", "", NeedsTeams | ByBoard | LowerFirst},
	TopBoards:            {"12.2", "", NeedsTeams | ByBoard},
	BottomBoards:         {"12.3", "", NeedsTeams | ByBoard},
	BergerMatchMatch:     {"13.2", "C M P B", NeedsTeams},
	BergerMatchGame:      {"13.2", "C M P B", NeedsTeams},
	BergerGameMatch:      {"13.2", "C M P B", NeedsTeams},
	BergerGameGame:       {"13.2", "C M P B", NeedsTeams},
	ExtendedEncounter:    {"13.3", "P", NeedsTeams | Meeting | Extended},
	EncounterCountTop:    {"13.3", "P", NeedsTeams | Meeting | Extended},
	EncounterCountBottom: {"13.3", "P", NeedsTeams | Meeting | Extended},
	EncounterTop:         {"13.3", "P", NeedsTeams | Meeting | Extended},
	EncounterBottom:      {"13.3", "P", NeedsTeams | Meeting | Extended},
	Combined:             {"13.4", "C M P", NeedsTeams},
}

// aliases are older or likelier spellings.
var aliases = map[string]Name{
	"GE": RoundsElected, "PLAY-OFF": PlayOff, "WINS": Wins,
	"MPVGP": SecondaryScore, "MPTS": MatchPoints, "GPTS": GamePoints, "ESB": SonnebornBerger,
}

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
