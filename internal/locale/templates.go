package locale

// A Template is a message that is not yet filled in.
type Template struct {
	One   string `json:"one,omitempty"` // for a count of 1, if that differs
	Other string `json:"other"`
}

// Templates returns, by code, the messages whose codes have one of the
// prefixes. It is for a page that must find words without the server.
func (l *Language) Templates(prefixes ...string) map[string]Template {
	all := map[string]Template{}
	for _, prefix := range prefixes {
		for _, m := range l.catalogue.under(prefix) {
			all[m.ID] = Template{m.One, m.Other}
		}
	}
	return all
}
