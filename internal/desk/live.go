package desk

import (
	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/store"
)

// Live returns the hub that hears of every commit.
func (d *Desk) Live() *live.Hub { return d.live }

// Changes goes up whenever any server commits something that spectators may see.
func (d *Desk) Changes() uint64 { return d.changes.Load() }

func (d *Desk) hear(topic string) {
	d.changes.Add(1)
	if topic == store.Everything {
		d.live.ChangedAll()
	} else {
		d.live.Changed(live.Topic(topic))
	}
}

// TournamentTopic changes with a tournament's journal, and when it is deleted.
func TournamentTopic(id TournamentID) live.Topic { return live.Topic(id) }
