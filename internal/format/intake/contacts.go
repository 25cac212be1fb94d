package intake

import (
	"cmp"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// contactTaken is the warning of a file whose names held contacts. Only the first is given.
const contactTaken = "intake.contact_taken"

// cutContacts takes phone numbers and e-mail addresses out of a cell that will be
// public. It returns them for each half of a pair: "Anan 089… / Boon 081…".
func (r *report) cutContacts(cell string, place fault.Place) (rest string, halves []string) {
	rest, all := event.CutContacts(cell)
	if len(all) == 0 {
		return cell, nil
	}
	if strings.Contains(strings.Join(all, ""), "/") { // "081/555-0121" has no halves
		r.noteContact(all[0], place)
		return strings.Trim(rest, "/ "), all
	}
	var names []string
	var contacts [][]string
	for part := range strings.SplitSeq(cell, "/") {
		name, own := event.CutContacts(strings.TrimSpace(part))
		if last := len(names) - 1; last >= 0 && (name == "" || names[last] == "") { // "Anan 089… / 081…"
			names[last] += name
			contacts[last] = append(contacts[last], own...)
		} else {
			names, contacts = append(names, name), append(contacts, own)
		}
	}
	switch {
	case len(names) == 1:
		rest = names[0]
	case len(names) == 2 && (strings.Contains(cell, " /") || strings.Contains(cell, "/ ")) && len(event.SplitName(rest, false)) == 2:
		rest = names[0] + " / " + names[1]
	default:
		rest = strings.Join(names, "/")
	}
	if len(names) == 2 && len(contacts[0]) == 0 && len(contacts[1]) == 2 { // "Anan / Boon 089…, 081…"
		contacts = [][]string{contacts[1][:1], contacts[1][1:]}
	}
	for _, own := range contacts {
		halves = append(halves, joinContacts(own...))
	}
	r.noteContact(cmp.Or(halves...), place)
	return rest, halves
}

func (r *report) noteContact(contact string, place fault.Place) {
	if !r.tookContact {
		r.tookContact = true
		r.warnings.Add(place, contactTaken, "contact", contact)
	}
}

// cutFromName is cutContacts for a name, which stays as it is, and is a fault, if
// nothing else would be left of it.
func (r *report) cutFromName(name string, place fault.Place) (rest string, halves []string) {
	rest, halves = r.cutContacts(name, place)
	if rest == "" && name != "" {
		r.faults.Add(place, "intake.only_contact", "text", excerpt(name))
		return name, nil
	}
	return rest, halves
}

// cutFromDetails gives the contacts in an entry's other public cells to p.
func (r *report) cutFromDetails(entry *event.Entry, p *event.Person, place fault.Place) {
	for _, cell := range []*string{&entry.Club, &entry.Federation, &entry.Category, &entry.Group, &p.Title} {
		rest, halves := r.cutContacts(*cell, place)
		*cell = rest
		p.Phone = joinContacts(p.Phone, joinContacts(halves...))
	}
	if p.Tag == "" {
		return
	}
	if _, contacts := event.CutContacts("#" + p.Tag); len(contacts) > 0 {
		r.noteContact(contacts[0], place)
		p.Tag, p.Phone = "", joinContacts(p.Phone, joinContacts(contacts...))
	}
}

// giveContacts gives each of a name's people those of their half.
func giveContacts(people []event.Person, halves []string) {
	for i, contacts := range halves {
		p := &people[min(i, len(people)-1)]
		p.Phone = joinContacts(p.Phone, contacts)
	}
}

// joinContacts lists each contact once, as the private field holds them.
func joinContacts(contacts ...string) (list string) {
	for _, contact := range contacts {
		if !strings.Contains(list, contact) {
			list = strings.TrimPrefix(list+", "+contact, ", ")
		}
	}
	return list
}

// isContact reports whether a cell holds contacts and nothing else.
func isContact(cell string) bool {
	rest, contacts := event.CutContacts(cell)
	return len(contacts) > 0 && strings.Trim(rest, "/ ") == ""
}
