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

// The kinds of action, with the BWF Laws that govern them in badminton.
const (
	// Rally: the side won a rally, by its own play or the opponents' fault.
	Rally Kind = "rally"
	// Let: the rally is void, and the same player serves again (Law 14).
	Let Kind = "let"

	// Serve: the player serves first in this game, to the receiver (Law 11.6).
	// It comes before the game's first rally. After the first game only the
	// side that has the right to serve may (Law 7.6). In other sports a wrong
	// server is put right at any time, and Receiver is the opponent who serves next.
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

	// Expedite: from now on the serve passes after every point (ITTF Law 2.15).
	Expedite Kind = "expedite"
	// Deduct: the side's last goal does not count.
	Deduct Kind = "deduct"
	// Finish: a match of goals is over.
	Finish Kind = "finish"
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
		m.serve(a)
	case Ends:
		m.left = a.Side
	case Suspend:
		m.suspended = true
	case Yellow, Red:
		m.carded[a.Side] = true
		if a.Kind == Red && m.begun && !m.Over() && (m.laws.Service == FromCourts || m.laws.Penalty) {
			m.point(a.Side.Other())
		}
	case Black, Retire, Walkover:
		m.ending, m.forfeit = a.Kind, a.Side
	case Expedite:
		m.expedited = true
	case Deduct:
		m.score[a.Side]--
	case Finish:
		m.finish()
	}
	return m, nil
}

func (m *Match) serve(a Action) {
	// Where the serve goes by turns, a wrong server means that the wrong side opened.
	if a.Side != m.serving && (!m.rallied || m.laws.Service != ToWinner) {
		m.opener = m.opener.Other()
	}
	m.serving = a.Side
	court := 0
	if m.laws.Service == FromCourts {
		court = int(m.ServiceCourt())
	}
	m.right[a.Side], m.right[a.Side.Other()] = a.Slot^court, a.Receiver^court
}

func (m *Match) finish() {
	m.games[0], m.played, m.ending = m.score, 1, Finish
	if m.score[Home] != m.score[Away] {
		m.won[m.score.leader()]++
	}
}

func (m *Match) refusal(a Action) error {
	inRange := func(i, n int) bool { return 0 <= i && i < n }
	if !inRange(int(a.Side), 2) || !inRange(a.Slot, m.players) || !inRange(a.Receiver, m.players) {
		return ErrAction
	}
	if m.Over() && a.Kind != Yellow && a.Kind != Red {
		return ErrOver
	}
	isBadminton, hasGoals := m.laws.Service == FromCourts, m.laws.Service == NoService
	switch a.Kind {
	case Rally, Let, Suspend:
		return when(m.suspended, ErrSuspended)
	case Expedite:
		return when(m.laws.Turn < 2 || m.expedited, ErrAction)
	case Deduct:
		return when(!hasGoals || m.score[a.Side] <= m.format.Start[a.Side], ErrAction)
	case Finish:
		return when(!hasGoals, ErrAction)
	case Retire, Black:
		return when(hasGoals, ErrAction) // the rules of the competition say what that is worth
	case Serve:
		if !isBadminton {
			return when(hasGoals, ErrAction)
		}
		if m.rallied {
			return ErrBegun
		}
		byToss := m.played == 0 && m.score == m.format.Start
		return when(!byToss && a.Side != m.serving, ErrServingSide)
	case Yellow:
		return when(isBadminton && m.carded[a.Side], ErrWarned)
	case Walkover:
		return when(m.begun, ErrBegun)
	case Ends, Play, Red:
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
