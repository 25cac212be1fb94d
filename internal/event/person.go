package event

import (
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Tagged is how a sheet writes somebody who has a namesake.
func (p Person) Tagged() string {
	if p.Tag == "" {
		return p.Name
	}
	return p.Name + " #" + p.Tag
}

// Key is the same for people whose name and tag nobody could tell apart by eye,
// or that differ only in full-width letters.
func (p Person) Key() string {
	name := p.Tagged()
	if strings.IndexByte(name, "Ａ"[0]) >= 0 {
		name = norm.NFC.String(width.Fold.String(name))
	}
	if strings.IndexByte(name, "ก"[0]) < 0 {
		return name
	}
	return thaiTyping().Replace(name)
}

// NameKey is like Key, without the tag: namesakes share it.
func (p Person) NameKey() string { return Person{Name: p.Name}.Key() }

// thaiTyping maps ways of typing that look alike on screen to the standard one.
// Unicode's normal forms leave them apart.
var thaiTyping = sync.OnceValue(func() *strings.Replacer {
	pairs := []string{"ํา", "ำ", "เเ", "แ"}
	for _, tone := range "่้๊๋" {
		t := string(tone)
		pairs = append(pairs, "ํ"+t+"า", t+"ำ", "ำ"+t, t+"ำ", t+t, t)
		for _, vowel := range "ัิีึืุู" {
			pairs = append(pairs, t+string(vowel), string(vowel)+t)
		}
	}
	return strings.NewReplacer(pairs...)
})
