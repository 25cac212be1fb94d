package api

import "testing"

func TestColumnsAreShownAndChanged(t *testing.T) {
	c := newAdmin(t).inNewTournament()
	e := c.inNewEvent("rules = chess", "Ash")
	const list = "Name,RtgI,Town\nWren,2100,North\n"
	e.ok("POST /entries/preview", list).
		has("columns.1.meaning", "rating", "columns.2.key", "Town", "columns.2.meaning", "", "warnings.0.code", "intake.columns_dropped")
	e.ok("POST /entries/preview?column=Town%3Dclub&column=2%3Dnone", list).
		has("events.0.entries.0.club", "North", "columns.1.meaning", "", "warnings", "[]")
	e.ok("POST /entries/preview?column=Twon%3Dclub", list).has("errors.0.code", "intake.choice_unfollowed")
	e.refused(422, "common.not_a_choice", "POST /entries/preview?column=Town%3Dcity", list)

	const sheet = "White,Black,Issue\nWren,Teal,1-0\n"
	c.ok("POST /imports/preview", sheet).has("errors.0.code", "intake.no_column", "columns.2.sample", "1-0")
	c.ok("POST /imports/preview?column=Issue%3Dresult", sheet).has("errors", "[]", "events.0.matches", "1")
}
