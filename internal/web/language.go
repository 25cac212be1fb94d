package web

import (
	"golang.org/x/text/language"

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
	accepted := v.r.Header.Get("Accept-Language")
	tags, _, _ := language.ParseAcceptLanguage(accepted[:min(len(accepted), 512)])
	for _, tag := range tags {
		if preferred, ok := locale.Find(tag.String()); ok {
			return preferred
		}
	}
	return locale.English
}
