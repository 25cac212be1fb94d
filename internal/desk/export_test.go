package desk

const MaxOpen, IdleFor = maxOpen, idleFor

func (d *Desk) InMemory() []TournamentID { return d.open.Keys() }
