package desk

import (
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lan"
)

// UseGate tells the desk where it is served, before it is.
func (d *Desk) UseGate(gate *lan.Gate) { d.gate = gate }

// Hall tells anybody with an account whether the hall can reach the desk.
func (d *Desk) Hall(actor Actor) (lan.State, error) {
	if err := actor.Require(Guest); err != nil || d.gate == nil {
		return lan.State{Fixed: true}, err
	}
	return d.gate.State(), nil
}

// SetHall lets the admin open the desk to the hall, or close it.
func (d *Desk) SetHall(actor Actor, open bool) (lan.State, error) {
	if err := actor.Require(Admin); err != nil {
		return lan.State{}, err
	}
	if d.gate == nil {
		return lan.State{}, fault.New("lan.fixed")
	}
	err := d.gate.SetOpen(open)
	if !open {
		d.live.Drop() // the gate sees a stream only when it begins
	}
	return d.gate.State(), err
}
