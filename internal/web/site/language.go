package site

import "github.com/drawhall/drawhall/internal/locale"

const (
	languageCookie = "drawhall_language"
	languageLife   = 365 * 24 * 60 * 60
)

// language is the one that the address asks for, which is then remembered;
// failing that, the one remembered, the browser's, or English.
func (req *Request) language() *locale.Language {
	if asked, ok := locale.Find(req.Query("lang")); ok {
		req.SetCookie(languageCookie, asked.Tag, languageLife)
		return asked
	}
	if cookie, err := req.HTTP.Cookie(languageCookie); err == nil {
		if remembered, ok := locale.Find(cookie.Value); ok {
			return remembered
		}
	}
	return locale.Accepted(req.HTTP.Header.Get("Accept-Language"))
}
