package laws

import (
	"time"

	"github.com/drawhall/drawhall/badminton"
)

// Scoring is a [badminton.Format] spelt out as JSON, for the umpire pad and any
// other program that has no parser for a format's statement.
type Scoring struct {
	Games        int             `json:"games" doc:"The most games that the match can have."`
	PlayAll      bool            `json:"play_all" doc:"Every game is played, even once the match is won."`
	Target       int             `json:"target" doc:"The points that win a game."`
	Setting      string          `json:"setting" enum:"none,two-clear,to-cap" doc:"What wins from one short of the target all: the next rally, a lead of two or the cap, or only the cap."`
	Cap          int             `json:"cap" doc:"The points that end a setting, or 0."`
	Interval     int             `json:"interval" doc:"The leader's points that bring the interval, or 0."`
	Decider      Decider         `json:"decider" doc:"How the last of an odd number of games differs. A 0 changes nothing."`
	Start        badminton.Score `json:"start" doc:"The score at which every game opens."`
	IntervalRest int             `json:"interval_rest" doc:"The longest interval, in seconds."`
	GameRest     int             `json:"game_rest" doc:"The longest rest between games, in seconds."`

	Laws badminton.Laws `json:"laws,omitzero" doc:"How the sport differs from badminton, as the Go package badminton describes."`
	Set  string         `json:"set,omitzero" doc:"The sport's word for a game, if it is not badminton: game or set."`
}

// Decider is a [badminton.Decider] as JSON.
type Decider struct {
	Target     int `json:"target"`
	Cap        int `json:"cap"`
	Interval   int `json:"interval"`
	ChangeEnds int `json:"change_ends" doc:"The leader's points at which the sides change ends."`
}

// ScoringOf spells out a valid format.
func ScoringOf(f badminton.Format) Scoring {
	settings := [...]string{badminton.NoSetting: "none", badminton.TwoClear: "two-clear", badminton.ToCap: "to-cap"}
	return Scoring{
		Games: f.Games, PlayAll: f.PlayAll, Target: f.Target, Setting: settings[f.Setting], Cap: f.Cap,
		Interval: f.Interval, Decider: Decider(f.Decider), Start: f.Start,
		IntervalRest: int(f.IntervalRest / time.Second), GameRest: int(f.GameRest / time.Second),
	}
}
