package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// released returns a tournament's file that the first release wrote.
func released(name string) []byte {
	return must(os.ReadFile("../compat/testdata/v1/" + name + ".drawhall"))
}

// openByAPI returns the new tournament, or else the answer that refuses it.
func (s *site) openByAPI(file io.Reader, key string) (desk.TournamentID, *httptest.ResponseRecorder) {
	r := s.admin.request("POST /api/v1/archives", "")
	r.Body, r.ContentLength = io.NopCloser(file), -1
	r.Header.Set("Idempotency-Key", key)
	w := s.answer(r)
	var done desk.Done
	_ = json.Unmarshal(w.Body.Bytes(), &done) // a refusal has no tournament
	return done.Tournament, w
}

func (s *site) openOnPage(v visitor, file []byte) *httptest.ResponseRecorder {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(io.WriteString(must(form.CreateFormField(ui.IdempotencyField)), "once"))
	must(must(form.CreateFormFile("file", "cup.drawhall")).Write(file))
	must(0, form.Close())
	r := v.request("POST /desk/restore", body.String())
	r.Header.Set("Content-Type", form.FormDataContentType())
	return s.answer(r)
}

// download leaves out the checksums, as the first release did.
func (s *site) download(id desk.TournamentID) []byte {
	lists, _, _ := bytes.Cut(s.downloadWhole(id), []byte(`,"checksums":`))
	return append(lists, '}')
}

func (s *site) downloadWhole(id desk.TournamentID) []byte {
	return s.answer(s.admin.request("GET /api/v1/tournaments/"+string(id)+"/archive", "")).Body.Bytes()
}

// sameJSON compares all but the layout and the order of an object's fields.
func sameJSON(a, b []byte) bool {
	var values [2]any
	for i, text := range [][]byte{a, b} {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		must(0, decoder.Decode(&values[i]))
	}
	return reflect.DeepEqual(values[0], values[1])
}

func TestAReleasedFileIsOpenedAndDownloadedAsItWas(t *testing.T) {
	s := newSite(t)
	for _, name := range []string{"badminton", "every-fact", "rarities"} {
		id, w := s.openByAPI(bytes.NewReader(released(name)), "")
		if !sameJSON(s.download(id), released(name)) {
			t.Errorf("%s comes back changed: %s", name, w.Body)
		}
	}
}

func TestATournamentOfAnySizeIsOpenedAgain(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends 35 MB twice")
	}
	long := strings.Repeat("ก", 200)
	record := `{"time":"2026-03-01T09:00:00Z","author":"A","facts":[{"described":{"name":"%d","details":{"deputies":["` + strings.Repeat(long+`","`, 9) + long + `"]}}}]}`
	var records []string
	for i := range 5700 {
		records = append(records, fmt.Sprintf(record, i))
	}
	file := []byte(`{"drawhall_tournament":1,"records":[` + strings.Join(records, ",") + `]}`)
	s := newSite(t)
	id, w := s.openByAPI(bytes.NewReader(file), "")
	if len(file) <= 33<<20 || !bytes.Equal(s.download(id), file) {
		t.Fatalf("%d bytes: %s", len(file), w.Body)
	}
	w = s.openOnPage(s.admin, file)
	id = desk.TournamentID(strings.TrimPrefix(w.Header().Get("Location"), "/desk/"))
	if v, err := s.desk.Tournament(t.Context(), s.admin.Actor, id); err != nil || v.Name != "5699" {
		t.Errorf("the page answers %d, and then %v", w.Code, err)
	}
}

func TestAFileMayBeLaidOutInAnyWay(t *testing.T) {
	s := newSite(t)
	first, _ := s.openByAPI(bytes.NewReader(released("rarities")), "")
	root, _, _ := spotsIn(s.downloadWhole(first))
	sorted := must(json.MarshalIndent(root, "", "\t")) // the private details come before their people
	padded := slices.Concat([]byte("\ufeff"), sorted, bytes.Repeat([]byte("\r\n"), 1<<20))
	id, w := s.openByAPI(iotest.OneByteReader(bytes.NewReader(padded)), "")
	if !sameJSON(s.download(id), released("rarities")) {
		t.Errorf("it comes back changed: %s", w.Body)
	}
}

func TestAChangedValueIsNoticed(t *testing.T) {
	s := newSite(t)
	for _, test := range []struct{ name, pattern, with string }{
		{"badminton", `\[\[21,\d+\]`, `[[21,90]`},
		{"rarities", `"phone":"`, `"phone":"9`},
		{"rarities", `"private":\[[^\]]*\],`, ``},
	} {
		id, _ := s.openByAPI(bytes.NewReader(released(test.name)), "")
		changed := regexp.MustCompile(test.pattern).ReplaceAll(s.downloadWhole(id), []byte(test.with))
		if _, w := s.openByAPI(bytes.NewReader(changed), ""); !strings.Contains(w.Body.String(), "upload.changed_archive") {
			t.Errorf("%s gives %d %s", test.pattern, w.Code, w.Body)
		}
	}
}

func TestAFileThatIsSentTwiceIsOpenedOnce(t *testing.T) {
	s := newSite(t)
	first, _ := s.openByAPI(bytes.NewReader(released("rarities")), "key")
	again, _ := s.openByAPI(bytes.NewReader(released("rarities")), "key")
	_, other := s.openByAPI(bytes.NewReader(released("every-fact")), "key")
	if first == "" || again != first || other.Code != http.StatusConflict {
		t.Errorf("got %q, %q and %s", first, again, other.Body)
	}
	var places []string
	for _, name := range []string{"rarities", "rarities", "every-fact"} {
		places = append(places, s.openOnPage(s.admin, released(name)).Header().Get("Location"))
	}
	if places[0] == "" || places[1] != places[0] || places[2] == places[0] {
		t.Errorf("the page leads to %q", places)
	}
}

func TestOnlyAnOrganisersFileIsRead(t *testing.T) {
	c := newCup(t)
	for _, v := range []visitor{{}, c.helper} {
		for _, route := range []string{"POST /desk/restore", "POST /api/v1/archives"} {
			r, body := v.request(route, ""), strings.NewReader("--b\r\n")
			r.Header.Set("Content-Type", "multipart/form-data; boundary=b")
			r.Body = io.NopCloser(body)
			if w := c.answer(r); w.Code != http.StatusUnauthorized && w.Code != http.StatusForbidden || body.Len() < int(body.Size()) {
				t.Errorf("%s as %q: %d, with %d bytes unread", route, v.Account.Name, w.Code, body.Len())
			}
		}
	}
}

func TestAFileIsRefusedWithThePlaceOfItsFault(t *testing.T) {
	s, file := newSite(t), string(released("badminton"))
	withRecord := func(fact string) string {
		return strings.Replace(file, `}],"scoresheets"`, `},{"time":"2026-03-01T09:00:00Z","author":"A","facts":[`+fact+`]}],"scoresheets"`, 1)
	}
	const at = `"at":"2026-03-01T09:00:00Z"`
	emptyDraw := fmt.Sprintf(`{"event-set":{"event":%[1]d,"new":true,"name":"New","rules":{"book":{"notation":"chess"}}}},
		{"stage-drawn":{"event":%[1]d,"number":1,"stage":{"system":"knockout"}}}`, strings.Count(file, `"new":true`)+1)
	for want, edited := range map[string]string{
		"match-called: event 1 has no match 999": withRecord(`{"match-called":{"event":1,"match":999,"court":"1",` + at + `}}`),
		"match-ended: event 99 has no match 1":   withRecord(`{"match-ended":{"event":99,"match":1,` + at + `}}`),
		"it is drawn, and has no match":          withRecord(emptyDraw),
		"court-closed: the hall has no court":    withRecord(`{"court-closed":{"court":"roof","closed":true}}`),
		"described: name: it has over 200":       withRecord(`{"described":{"name":"` + strings.Repeat("x", 201) + `"}}`),
		"described: it has no name":              withRecord(`{"described":{"name":"\u202e\t"}}`),
		"record 1: author: it has over 200":      strings.Replace(file, `"author":"`, `"author":"`+strings.Repeat("x", 201), 1),
		"private details of person 9999":         strings.Replace(file, `"records"`, `"private":[{"person":9999}],"records"`, 1),
		"private detail 1: json: unknown field":  strings.Replace(file, `"records"`, `"private":[{"person":1,"phXne":"0"}],"records"`, 1),
		"(unknown field":                         strings.Replace(file, `"scoresheets"`, `"scoresheXts"`, 1),
		"cut short":                              file[:len(file)-1],
		"not a tournament file":                  file + file,
	} {
		if _, w := s.openByAPI(strings.NewReader(edited), ""); w.Code != http.StatusUnprocessableEntity || !strings.Contains(w.Body.String(), want) {
			t.Errorf("got %d %s, want %s", w.Code, w.Body, want)
		}
		if w := s.openOnPage(s.admin, []byte(edited)); w.Code != http.StatusUnprocessableEntity || !strings.Contains(w.Body.String(), want) {
			t.Errorf("the page has status %d, or does not say %s", w.Code, want)
		}
	}
	broken := io.MultiReader(strings.NewReader(file[:len(file)/2]), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, w := s.openByAPI(broken, ""); w.Code != http.StatusUnprocessableEntity {
		t.Errorf("an upload that breaks off gets %s", w.Body)
	}
	if own := must(s.desk.Own(t.Context(), s.admin.Actor, "", 0)); len(own.Items) > 0 {
		t.Errorf("refused files have left %v", own.Items)
	}
}

// A spot is a value within a tournament's file.
type spot struct {
	path  string // its keys, such as .records.facts.match-called.court
	value any
	set   func(any)
}

// spotsIn parses a file, and groups its values by their paths.
func spotsIn(file []byte) (root any, paths []string, spots map[string][]spot) {
	decoder := json.NewDecoder(bytes.NewReader(file))
	decoder.UseNumber()
	must(0, decoder.Decode(&root))
	spots = map[string][]spot{}
	var walk func(spot)
	walk = func(s spot) {
		spots[s.path] = append(spots[s.path], s)
		switch value := s.value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				walk(spot{s.path + "." + key, value[key], func(to any) { value[key] = to }})
			}
		case []any:
			for i := range value {
				walk(spot{s.path + "[]", value[i], func(to any) { value[i] = to }})
			}
		}
	}
	walk(spot{value: root})
	delete(spots, "")
	return root, slices.Sorted(maps.Keys(spots)), spots
}

const dirt = "\t\x1b\u202e"

var dirtInJSON = regexp.MustCompile(`\\t|\\u001b|\x{202e}`)

func TestNoStringOfAFileKeepsItsControlCharacters(t *testing.T) {
	s, opened := newSite(t), 0
	for _, name := range []string{"every-fact", "rarities"} {
		_, paths, _ := spotsIn(released(name))
		for _, path := range paths {
			root, _, spots := spotsIn(released(name))
			last := spots[path][len(spots[path])-1]
			text, isText := last.value.(string)
			if !isText {
				continue
			}
			last.set(dirt + text)
			if id, _ := s.openByAPI(bytes.NewReader(must(json.Marshal(root))), ""); id != "" {
				opened++
				if dirtInJSON.Match(s.download(id)) {
					t.Errorf("%s is not cleaned", path)
				}
			}
		}
	}
	if opened < 50 {
		t.Errorf("only %d files were opened", opened)
	}
}

// edits lists what may take a value's place.
func edits(value any) []any {
	switch value := value.(type) {
	case json.Number:
		n, _ := value.Int64()
		return []any{0, n + 1, n - 1, 77, -1, 1 << 40}
	case string:
		return []any{"", "x", dirt + "=1+1", "0001-01-01T00:00:00Z", "9999-12-31", "knockout", "swiss", "played", "win"}
	case bool:
		return []any{!value}
	case []any:
		reversed := slices.Clone(value)
		slices.Reverse(reversed)
		return []any{nil, value[:len(value)/2], value[len(value)/2:], slices.Concat(value, value), reversed}
	}
	return []any{map[string]any{}}
}

// An edited file is refused in words, or every page of it is shown. The site
// fails the test for any error that it logs.
func FuzzAnEditedFile(f *testing.F) {
	names, urn := []string{"every-fact", "rarities"}, lot.New(1)
	for range 40 {
		f.Add(uint(urn.Draw(2)), uint(urn.Draw(1000)), uint(urn.Draw(1000)), uint(urn.Draw(1000)))
	}
	f.Fuzz(func(t *testing.T, file, path, occurrence, edit uint) {
		if testing.Short() {
			t.Skip("it visits every page")
		}
		root, paths, spots := spotsIn(released(pick(names, file)))
		at := pick(spots[pick(paths, path)], occurrence)
		value := pick(edits(at.value), edit)
		at.set(value)
		t.Logf("%s: %s becomes %.100s", pick(names, file), at.path, must(json.Marshal(value)))
		newSite(t).openAndShow(must(json.Marshal(root)))
	})
}

func pick[T any](list []T, n uint) T { return list[n%uint(len(list))] }

func (s *site) openAndShow(file []byte) {
	id, w := s.openByAPI(bytes.NewReader(file), "")
	if id == "" {
		if w.Code != http.StatusUnprocessableEntity || !strings.Contains(w.Body.String(), `"upload.`) {
			s.t.Errorf("refused with %d %s", w.Code, w.Body)
		}
		return
	}
	seen, wildcard := map[string]bool{}, regexp.MustCompile(`\{\w+\}`)
	for _, e := range must(s.desk.Tournament(s.t.Context(), s.admin.Actor, id)).Events {
		fill := strings.NewReplacer("{tournament}", string(id), "{event}", fmt.Sprint(e.ID), "{format}", "csv", "{$}", "")
		for _, route := range pagesOfATournament() {
			route = wildcard.ReplaceAllString(fill.Replace(route), "1")
			if seen[route] {
				continue
			}
			seen[route] = true
			if w := s.answer(s.admin.request(route, "")); w.Code == http.StatusInternalServerError {
				s.t.Errorf("%s fails", route)
			}
		}
	}
}

var pagesOfATournament = sync.OnceValue(func() []string {
	return slices.DeleteFunc(routes(), func(route string) bool {
		return !strings.HasPrefix(route, "GET ") || !strings.Contains(route, "{tournament}") || strings.HasSuffix(route, "/live")
	})
})

// A file has the graph of its brackets, so an edit can give it a circle or a loose end.
func TestAnEditedBracketIsRefusedOrShown(t *testing.T) {
	if testing.Short() {
		t.Skip("it visits every page")
	}
	s := newSite(t)
	enter := tournament.Enter{Event: 1}
	for name := range strings.FieldsSeq("Ash Birch Cedar Elm Fig Hazel") {
		enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{{Name: name}}})
	}
	plan := system.Plan{System: "knockout", Options: system.Options{"third-place": true, "consolation": "first-round"}}
	add := tournament.AddEvent{Name: "Cup", Rules: must(desk.ReadRules("rules = chess"))}
	done := must(s.desk.Create(t.Context(), s.admin.Actor, tournament.Describe{Name: "Cup"}, add, enter, tournament.Draw{Event: 1, Plan: plan}))
	file := s.download(done.Tournament)

	_, paths, _ := spotsIn(file)
	paths = slices.DeleteFunc(paths, func(path string) bool { return !strings.Contains(path, ".node") })
	if len(paths) < 6 {
		t.Fatalf("the nodes have only %v", paths)
	}
	for _, path := range paths {
		for _, value := range []any{nil, 0, -1, 3, 1 << 40, "", "F", "SF1", "consolation", "loser-of"} {
			for _, occurrence := range []uint{0, 5} {
				root, _, spots := spotsIn(file)
				delete(root.(map[string]any), "checksums")
				pick(spots[path], occurrence).set(value)
				s.openAndShow(must(json.Marshal(root)))
			}
		}
	}
	if opened := len(must(s.desk.Own(t.Context(), s.admin.Actor, "", 100)).Items); opened < 10 {
		t.Errorf("only %d files were opened", opened)
	}
}
