// Package sheet defines the sheet, the one table that holds an event's fixtures
// and results, and the table of its entries: their columns, the words in their
// cells, and how events are written to them.
package sheet

// A Column is what the cells under a header mean. Its value is the header that
// Drawhall writes.
type Column string

// The columns of a sheet.
const (
	Event    Column = "event"
	Stage    Column = "stage"
	System   Column = "system"
	Group    Column = "group"
	Round    Column = "round"
	Match    Column = "match"
	Date     Column = "date"
	Time     Column = "time"
	Court    Column = "court"
	Home     Column = "home"
	Away     Column = "away"
	Result   Column = "result"
	HomeFrom Column = "home_from" // the feed of a side that is known by now
	AwayFrom Column = "away_from"
	Colours  Column = "colours"     // [NoColours], or empty
	Extra    Column = "extra_match" // an [event.Extra], or empty

	Rubber      Column = "rubber" // in an event of teams, where a row is one rubber or board
	HomePlayers Column = "home_players"
	AwayPlayers Column = "away_players"

	HomeNumber Column = "home_no" // in a Swiss, whose pairings depend on start numbers
	AwayNumber Column = "away_no"
	HomeGrade  Column = "home_grade" // in a McMahon
	AwayGrade  Column = "away_grade"
	Handicap   Column = "handicap"
)

// NoColours is the cell of a match in which the order of the sides means nothing.
const NoColours = "unknown"

// The columns of an entries file, beside [Event] and [Group].
const (
	Name       Column = "name"
	ID         Column = "id"
	Partner    Column = "partner"
	Number     Column = "number"
	Seed       Column = "seed"
	Rating     Column = "rating"
	Grade      Column = "grade"
	Club       Column = "club"
	Federation Column = "federation"
	Title      Column = "title"
	FideID     Column = "fide_id"
	Sex        Column = "sex"
	Born       Column = "born"
	Phone      Column = "phone"
	Category   Column = "category"
	Reserve    Column = "reserve" // in a list of teams, where a row is one player of the [Team]
	DrawLine   Column = "line"    // of a bracket, or a start number
)

// Withdrawn marks those in an entries file who have left. It is written but never read,
// since the list may serve for another event.
const Withdrawn Column = "withdrawn"

// Columns that are read but never written.
const (
	HomeScore Column = "home_score"
	AwayScore Column = "away_score"
	Score     Column = "score" // a result, one side's score, or a total
	Game      Column = "game"  // one game of a badminton match, under "game 1" and so on
	Venue     Column = "venue"
	Division  Column = "division"  // tells events apart where nothing else does
	Team      Column = "team"      // an entry's name or, beside a name, its club
	Class     Column = "class"     // an entry's event or its category
	Timestamp Column = "timestamp" // of a form's response
	GivenName Column = "given_name"
	Surname   Column = "surname"
	Line      Column = "no" // counts the rows
	Rank      Column = "rank"
	Points    Column = "points"
)

// OfPartner returns the column that says of a partner what c says of the person
// named first, or nothing if a pair has only one such value.
func (c Column) OfPartner() Column {
	switch c {
	case Name:
		return Partner
	case GivenName, Surname, Club, Federation, Sex, Born, Phone:
		return Partner + "_" + c
	}
	return ""
}
