package site

import (
	"errors"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/httpstatus"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// The limits on a posted body, in bytes.
const (
	maxForm   = 1 << 20
	maxUpload = 32 << 20
)

// An Upload is a file that came with a form.
type Upload struct {
	Name string
	Data []byte
}

// File returns the file that was chosen in a field, if any.
func (req *Request) File(field string) (Upload, bool) {
	if len(req.files[field]) == 0 {
		return Upload{}, false
	}
	return req.files[field][0], true
}

// Refuse answers a posted form that err has turned down. It shows the page that
// has the form, by that page's own handler, with what was typed and the faults.
// An error that no typing would mend is returned as it is.
// A change that waits to be confirmed becomes a question above the page.
func (req *Request) Refuse(err error, page Handler) error {
	if q, ok := errors.AsType[*tournament.Question](err); ok {
		req.Status = http.StatusConflict
		req.Frame.Question = &ui.Question{
			Address: req.HTTP.URL.RequestURI(), Title: q.Title, Destroy: q.Destroy, Keep: q.Keep, Changes: q.Changes,
			Fingerprint: string(q.Fingerprint()), Changed: q.Changed,
		}
		return page(req)
	}
	switch fault.KindOf(err) {
	case fault.Invalid, fault.Conflict, fault.TooMany:
		req.Status, req.Form.Faults = httpstatus.Of(err), fault.Of(err)
		return page(req)
	}
	return err
}

// readForm reads a posted body of at most limit bytes.
func (req *Request) readForm(limit int64) error {
	tooLarge := fault.TooLarge.New("web.too_large", "megabytes", limit>>20)
	if req.HTTP.ContentLength > limit {
		return tooLarge
	}
	req.HTTP.Body = http.MaxBytesReader(req.Writer, req.HTTP.Body, limit)
	err := req.HTTP.ParseForm()
	if parts, notMultipart := req.HTTP.MultipartReader(); err == nil && notMultipart == nil {
		err = req.readParts(parts)
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge
	} else if err != nil {
		return fault.Malformed.New("web.unreadable")
	}
	req.takeForm(req.HTTP.PostForm)
	return nil
}

func (req *Request) takeForm(values url.Values) {
	req.Form = &ui.Form{Action: req.HTTP.URL.EscapedPath(), Values: values}
	req.Frame.Posted = req.Form
	req.Actor.IdempotencyKey = req.once()
	confirmed, keeps := strings.CutPrefix(req.Form.Text(ui.ConfirmedField), ui.KeepPrefix)
	req.Actor.Confirmed, req.Actor.Keeps = tournament.Confirmation(confirmed), keeps
	if from, err := url.Parse(req.Form.Text(ui.AskedOnField)); err == nil && from.Path != "" {
		req.Frame.Here = onThisServer(from)
	}
}

// StreamFile reads a form's fields as far as its file, which may be of any length,
// and returns that unread. A form with no file gives an empty one.
func (req *Request) StreamFile() io.Reader {
	values := url.Values{}
	defer func() { req.takeForm(values) }()
	req.HTTP.Body = io.NopCloser(lan.LongBody(req.Writer, req.HTTP.Body))
	parts, err := req.HTTP.MultipartReader()
	if err != nil {
		return http.NoBody
	}
	const maxFields = 16
	for range maxFields {
		part, err := parts.NextPart()
		if err != nil {
			break
		}
		if part.FileName() != "" {
			return part
		}
		text, _ := io.ReadAll(io.LimitReader(part, maxForm/maxFields)) // the next part meets the same error
		values.Add(part.FormName(), string(text))
	}
	return http.NoBody
}

// readParts keeps files in memory, where the limit on the body bounds them.
func (req *Request) readParts(parts *multipart.Reader) error {
	req.HTTP.PostForm, req.files = url.Values{}, map[string][]Upload{}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short gives a wrapped EOF
			return nil
		} else if err != nil {
			return err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return err
		}
		if field := part.FormName(); part.FileName() != "" {
			req.files[field] = append(req.files[field], Upload{part.FileName(), data})
		} else {
			req.HTTP.PostForm.Add(field, string(data))
		}
	}
}

// once makes all of a form its key. A double click then happens once, while a
// form that is changed after the back button is a new one.
func (req *Request) once() desk.IdempotencyKey {
	if req.Form.Text(ui.IdempotencyField) == "" {
		return desk.IdempotencyKey{}
	}
	var files [][]byte
	for _, field := range slices.Sorted(maps.Keys(req.files)) {
		for _, file := range req.files[field] {
			files = append(files, file.Data)
		}
	}
	return desk.NewIdempotencyKey(req.HTTP.URL.RequestURI()+" "+req.Form.Values.Encode(), files...)
}

// LongestSearch is how many bytes of a search are read.
const LongestSearch = 200
