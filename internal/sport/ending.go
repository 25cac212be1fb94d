package sport

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// An Ending is what a result says beside its score, such as "retired:home", for
// those who would rather choose it from a list. A match played out has none.
type Ending string

// Endings lists how a match can end, the commonest first. A withdrawal is not
// among them, since that is said of an entry and not of one match.
func (n Notation) Endings(needsWinner bool) []Ending {
	var endings []Ending
	if needsWinner && n.CanDraw() {
		endings = append(endings, "won:home", "won:away")
	}
	endings = append(endings, "walkover:home", "walkover:away", "walkover:both")
	if n.Traits().Sets {
		endings = append(endings, "retired:home", "retired:away")
	}
	endings = append(endings, "disqualified:home", "disqualified:away", "awarded", "postponed", "adjourned")
	if n.Traits().Rated {
		endings = append(endings, "unrated")
	}
	return endings
}

// IsUnplayed reports whether the ending leaves no score to give.
func (e Ending) IsUnplayed() bool {
	word, _, _ := strings.Cut(string(e), ":")
	return slices.Contains([]string{"walkover", "withdrew", "postponed", "adjourned"}, word)
}

// Describe words the ending of a match between the named sides.
func (e Ending) Describe(names [2]string) phrase.Phrase {
	switch word, who, _ := strings.Cut(string(e), ":"); {
	case e == "":
		return phrase.Phrase{}
	case who == "both":
		return phrase.New("notation.ending." + word + "_both")
	case who == "away":
		return phrase.New("notation.ending."+word, "name", names[event.Away])
	default:
		return phrase.New("notation.ending."+word, "name", names[event.Home])
	}
}

// Split is like [Notation.Write], with the first ending set apart from the rest.
func (n Notation) Split(r event.Result) (score string, ending Ending) {
	words := remarks(r)
	switch written := n.Write(r); {
	case r.Kind == event.Postponed || r.Kind == event.Adjourned:
		return "", Ending(written)
	case r.Kind == event.Forfeit:
		return "", Ending(words[0])
	case len(words) == 0 || strings.HasPrefix(words[0], "("): // a shoot-out is a score
		return written, ""
	default:
		return strings.Join(strings.Fields(strings.Replace(written, words[0], "", 1)), " "), Ending(words[0])
	}
}

// Join is the inverse of [Notation.Split]. The score may be in [Notation.Shorthand].
func (n Notation) Join(score string, ending Ending) (string, error) {
	switch word, _, _ := strings.Cut(string(ending), ":"); {
	case ending == "":
		return score, nil
	case ending.IsUnplayed() && score != "":
		return "", fault.New("notation.unplayed_score")
	case score == "" && slices.Contains([]string{"won", "awarded", "unrated"}, word):
		return "", fault.New("notation.needs_score")
	case n.Traits().Sets: // its brackets belong to the sets
		return n.Shorthand(strings.TrimSpace(score + " " + string(ending))), nil
	}
	score, aside, hasAside := strings.Cut(n.Shorthand(score), "(")
	if hasAside { // a shoot-out comes last
		aside = " (" + aside
	}
	return strings.TrimSpace(strings.TrimSpace(score) + " " + string(ending) + aside), nil
}

// Describe words a result between the named sides, with no notation but its score.
func (n Notation) Describe(r event.Result, names [2]string) phrase.Phrase {
	if r.Kind == event.Pending {
		return phrase.Phrase{}
	}
	score, ending := n.Split(r)
	return phrase.New("notation.told", "score", score, "ending", ending.Describe(names))
}
