package web

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/webtest"
)

var (
	deskLink   = regexp.MustCompile(`<a [^>]*href="(/(?:desk|account)[^"#]*)`)
	postedForm = regexp.MustCompile(`(?s)<form method="post" action="([^"]*)"(.*?)</form>`)
	control    = regexp.MustCompile(`(?s)<(?:input|textarea) [^>]*>|<select .*?</select>`)
	varying    = regexp.MustCompile(`/\d+|\?.*`)
)

func attribute(element, name string) string {
	_, rest, _ := strings.Cut(element, " "+name+`="`)
	value, _, _ := strings.Cut(rest, `"`)
	return html.UnescapeString(value)
}

// mistype fills each text field of a form with a text of its own, which is too long for any.
func mistype(form string) (values url.Values, typed map[string]string) {
	values, typed = url.Values{}, map[string]string{}
	for _, element := range control.FindAllString(form, -1) {
		name := attribute(element, "name")
		switch kind := attribute(element, "type"); {
		case name == "", kind == "file":
		case strings.HasPrefix(element, "<select"):
			values.Add(name, attribute(element[strings.LastIndex(element, "<option"):], "value"))
		case kind == "checkbox", kind == "radio":
			if strings.Contains(element, " checked") {
				values.Add(name, attribute(element, "value"))
			}
		case kind == "hidden", kind == "password":
			values.Add(name, attribute(element, "value"))
		default:
			typed[name] = fmt.Sprint("typed", len(typed), strings.Repeat("x", tournament.MaxText))
			values.Add(name, typed[name])
		}
	}
	return values, typed
}

// TestEveryRefusedFormKeepsWhatWasTyped follows the desk's links, and spoils each kind of form on the way.
func TestEveryRefusedFormKeepsWhatWasTyped(t *testing.T) {
	s := newPublicSite(t, demo.Awkward(sampleDay))
	_, link, err := s.Accounts.StartDemo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	session := webtest.Ask(s, "/join/"+string(link), "go=on").Header().Get("Set-Cookie")
	s.change(tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}}})
	queue := []string{"/desk", site.DeskEventPath(s.id, 2, "calendar", "wishes", "new")}
	seen, tried := map[string]bool{}, map[string]bool{}
	for n := 0; n < len(queue); n++ {
		shown := webtest.Ask(s, queue[n], "", "Cookie", session)
		if shown.Code >= http.StatusInternalServerError {
			t.Errorf("%s answers %d", queue[n], shown.Code)
		}
		page := shown.Body.String()
		for _, link := range deskLink.FindAllStringSubmatch(page, -1) {
			path, _, _ := strings.Cut(link[1], "?")
			event, below, _ := strings.Cut(path, "/entries")
			kind := event + varying.ReplaceAllString("/entries"+below, "/N")
			if !seen[kind] && !strings.Contains(path, "/paper/") && !strings.Contains(path, ".") {
				seen[kind] = true
				queue = append(queue, path)
			}
		}
		for _, form := range postedForm.FindAllStringSubmatch(page, -1) {
			action := html.UnescapeString(form[1])
			values, typed := mistype(form[2])
			kind := varying.ReplaceAllString(action, "/N")
			if len(typed) == 0 || tried[kind] {
				continue
			}
			tried[kind] = true
			answer := webtest.Ask(s, action, values.Encode(), "Cookie", session)
			again := answer.Body.String()
			for name, text := range typed {
				isKept := strings.Contains(again, `value="`+text+`"`) || strings.Contains(again, text+"</textarea>")
				if !isKept || answer.Code >= http.StatusInternalServerError {
					t.Errorf("%s answers %d, and has lost %s", action, answer.Code, name)
				}
			}
		}
	}
	if len(tried) < 15 {
		t.Errorf("only these forms were found: %v", tried)
	}
}
