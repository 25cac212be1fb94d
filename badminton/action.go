package badminton

// An Action is one thing that happens in a match. It is plain data: a list of
// actions can be stored or sent, and replayed to the same [Match].
type Action struct {
	Kind     Kind `json:"kind"`
	Side     Side `json:"side,omitempty"`     // the side that Kind speaks of
	Slot     int  `json:"slot,omitempty"`     // the player of that side, where one is meant
	Receiver int  `json:"receiver,omitempty"` // for Serve, the slot of the opponent who receives
}

// A Kind says what an [Action] is.
type Kind string

// The kinds of action, with the BWF Laws that govern them.
const (
	// Rally: the side won a rally, by its own play or the opponents' fault.
	Rally Kind = "rally"
	// Let: the rally is void, and the same player serves again (Law 14).
	Let Kind = "let"

	// Serve: the player serves first in this game, to the receiver (Law 11.6).
	// It comes before the game's first rally. After the first game only the
	// side that has the right to serve may (Law 7.6).
	Serve Kind = "serve"
	// Ends: the side is now on the umpire's left. The changes that Law 8
	// orders need no action.
	Ends Kind = "ends"

	// Suspend: play is suspended until the next Play (Law 16.3).
	Suspend Kind = "suspend"
	// Play: the umpire calls "play". Only a suspension requires it.
	Play Kind = "play"

	// Yellow: the player's side is warned, which happens once (Law 16.7).
	Yellow Kind = "yellow"
	// Red: the player is faulted, and the opponents score as by a rally.
	// Before and after the match it changes no score.
	Red Kind = "red"
	// Black: the player is disqualified, and the opponents win.
	Black Kind = "black"

	// Retire: the player gives up. The opponents win and the score stands.
	Retire Kind = "retire"
	// Walkover: the side does not play, and the opponents win with no score.
	Walkover Kind = "walkover"
)

// Apply returns the match after the action, or m and the [Reason] why the
// action is not possible. It takes constant time and allocates nothing.
func (m Match) Apply(a Action) (Match, error) {
	if err := m.refusal(a); err != nil {
		return m, err
	}
	m.last, m.cues = a, Cues{}
	switch a.Kind {
	case Rally:
		m.begun, m.rallied = true, true
		m.point(a.Side)
	case Let, Play:
		m.begun, m.suspended = true, false
	case Serve:
		m.serving = a.Side
		court := int(m.ServiceCourt())
		m.right[a.Side], m.right[a.Side.Other()] = a.Slot^court, a.Receiver^court
	case Ends:
		m.left = a.Side
	case Suspend:
		m.suspended = true
	case Yellow, Red:
		m.carded[a.Side] = true
		if a.Kind == Red && m.begun && !m.Over() {
			m.point(a.Side.Other())
		}
	case Black, Retire, Walkover:
		m.ending, m.forfeit = a.Kind, a.Side
	}
	return m, nil
}

func (m *Match) refusal(a Action) error {
	inRange := func(i, n int) bool { return 0 <= i && i < n }
	if !inRange(int(a.Side), 2) || !inRange(a.Slot, m.players) || !inRange(a.Receiver, m.players) {
		return ErrAction
	}
	if m.Over() && a.Kind != Yellow && a.Kind != Red {
		return ErrOver
	}
	switch a.Kind {
	case Rally, Let, Suspend:
		return when(m.suspended, ErrSuspended)
	case Serve:
		if m.rallied {
			return ErrBegun
		}
		byToss := m.played == 0 && m.score == m.format.Start
		return when(!byToss && a.Side != m.serving, ErrServingSide)
	case Yellow:
		return when(m.carded[a.Side], ErrWarned)
	case Walkover:
		return when(m.begun, ErrBegun)
	case Ends, Play, Red, Black, Retire:
		return nil
	}
	return ErrAction
}

func when(refused bool, err error) error {
	if refused {
		return err
	}
	return nil
}

// point gives side a point, and with it the serve.
func (m *Match) point(side Side) {
	g, before := m.format.game(m.played), m.score
	m.score[side]++
	if g.wonBy(side, m.score) {
		m.endGame(side)
		return
	}
	m.cues = Cues{
		Point:       true,
		ServiceOver: side != m.serving,
		GamePoint:   m.GamePoint(side) && (m.score[side] == g.target-1 || m.score[side] == g.cap-1),
		Interval:    !g.reached(g.interval, before) && g.reached(g.interval, m.score),
		ChangeEnds:  !g.reached(g.changeEnds, before) && g.reached(g.changeEnds, m.score),
	}
	if side == m.serving {
		m.right[side] ^= 1 // Law 11.1: only a pair that wins on its own serve changes courts
	}
	m.serving = side
	if m.cues.ChangeEnds {
		m.left = m.left.Other()
	}
}

// endGame files the game that side has won, and opens the next if there is one.
func (m *Match) endGame(side Side) {
	m.cues = Cues{Point: true, GameOver: true}
	m.games[m.played] = m.score
	m.played++
	m.won[side]++
	m.serving, m.rallied = side, false
	if m.format.over(m.won) {
		m.ending = m.last.Kind
		return
	}
	m.left = m.left.Other()
	m.openGame()
}

func (m *Match) openGame() {
	m.score = m.format.Start
	m.right = [2]int{1, 1}
}
