package badminton

// The points that win a game of tennis and its tie-break, with a lead of two, and those
// after which the sides change ends in a tie-break (ITF Rules 5 and 10).
const tennisGame, tieBreak, tieBreakEnds = 4, 7, 6

// point gives side a point, and does all that follows.
func (m *Match) point(side Side) {
	m.cues.Point = true
	switch m.laws.Service {
	case NoService:
		m.score[side]++
	case ByGames:
		m.tennisPoint(side)
	default:
		m.rallyPoint(side)
	}
	if m.cues.ChangeEnds {
		m.left = m.left.Other()
	}
}

func (m *Match) rallyPoint(side Side) {
	g, before := m.format.game(m.played), m.score
	m.score[side]++
	if g.wonBy(side, m.score) {
		m.endGame(side, true)
		return
	}
	played := m.score.total() - g.start.total()
	every := m.laws.EndsEvery[0]
	if m.format.decides(m.played) {
		every = m.laws.EndsEvery[1]
	}
	isHalfway := !g.reached(g.changeEnds, before) && g.reached(g.changeEnds, m.score)
	m.cues.GamePoint = m.GamePoint(side) && (m.score[side] == g.target-1 || m.score[side] == g.cap-1)
	m.cues.Interval = !g.reached(g.interval, before) && g.reached(g.interval, m.score)
	m.cues.ChangeEnds = isHalfway || every > 0 && played%every == 0

	switch m.laws.Service {
	case FromCourts:
		m.cues.ServiceOver = side != m.serving
		if side == m.serving {
			m.right[side] ^= 1 // Law 11.1: only a pair that wins on its own serve changes courts
		}
		m.serving = side
	case ToWinner:
		if side != m.serving {
			m.passService()
		}
	default:
		isLate := m.expedited || min(m.score[Home], m.score[Away]) >= g.target-1
		if isLate || played%m.laws.Turn == 0 {
			m.passService()
		}
	}
	if isHalfway && m.laws.Receiver {
		m.right[m.serving.Other()] ^= 1 // ITTF Law 2.13.6
	}
}

// passService gives the serve to the other side. The partner of the last server is next on theirs.
func (m *Match) passService() {
	m.right[m.serving] ^= 1
	m.serving = m.serving.Other()
	m.cues.ServiceOver = true
}

func (m *Match) tennisPoint(side Side) {
	isTieBreak, isWon := m.IsTieBreak(), m.winsTennisGame(side)
	m.points[side]++
	if !isWon {
		if isTieBreak && m.points.total()%2 == 1 {
			m.passService()
		}
		m.cues.ChangeEnds = isTieBreak && m.points.total()%tieBreakEnds == 0
		return
	}
	if isTieBreak {
		m.tieBreaks[m.played] = m.points
	}
	if m.serving == m.opener {
		m.passService()
	}
	m.opener, m.points, m.cues.TennisGame = m.serving, Score{}, true
	m.score[side]++
	isOdd := m.score.total()%2 == 1
	if m.format.game(m.played).wonBy(side, m.score) {
		m.endGame(side, isOdd)
		return
	}
	m.cues.ChangeEnds = isOdd
}

// winsTennisGame reports whether the next point would give side its game, or the tie-break.
func (m Match) winsTennisGame(side Side) bool {
	target := tennisGame
	if m.IsTieBreak() {
		target = tieBreak
	}
	own := m.points[side] + 1
	return own >= target && own >= m.points[side.Other()]+2
}

// endGame files the game that side has won, and opens the next if there is one.
func (m *Match) endGame(side Side, changesEnds bool) {
	m.cues = Cues{Point: true, GameOver: true, TennisGame: m.cues.TennisGame}
	m.games[m.played] = m.score
	m.played++
	m.won[side]++
	m.rallied = false
	if m.laws.Service == FromCourts {
		m.serving = side
	}
	if m.format.over(m.won) {
		m.ending = m.last.Kind
		return
	}
	if changesEnds {
		m.left = m.left.Other()
	}
	m.score = m.format.Start
	switch m.laws.Service {
	case FromCourts:
		m.right = [2]int{1, 1}
	case ToWinner, InTurns:
		m.opener = m.opener.Other()
		// ITTF Law 2.13.4: each now serves to the one who served to them.
		if m.serving == m.opener {
			m.right[m.opener.Other()] ^= 1
		}
		m.serving = m.opener
	}
}
