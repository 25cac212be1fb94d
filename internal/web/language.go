package web

import (
	"github.com/drawhall/drawhall/internal/locale"
)

const (
	languageCookie = "drawhall_language"
	languageLife   = 365 * 24 * 60 * 60
)

// language is the one that the address asks for, which is then remembered;
// failing that, the one remembered, the browser's, or English.
func (v *visit) language() *locale.Language {
	if asked, ok := locale.Find(v.query("lang")); ok {
		v.setCookie(languageCookie, asked.Tag, languageLife)
		return asked
	}
	if cookie, err := v.r.Cookie(languageCookie); err == nil {
		if remembered, ok := locale.Find(cookie.Value); ok {
			return remembered
		}
	}
	return locale.Accepted(v.r.Header.Get("Accept-Language"))
}
