package web

import (
	"errors"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"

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

// An upload is a file that came with a form.
type upload struct {
	name string
	data []byte
}

// file returns the file that was chosen in a field, if any.
func (v *visit) file(field string) (upload, bool) {
	if len(v.files[field]) == 0 {
		return upload{}, false
	}
	return v.files[field][0], true
}

// refuse answers a posted form that err has turned down. It shows the page that
// has the form, by that page's own handler, with what was typed and the faults.
// An error that no typing would mend is returned as it is.
// A change that waits to be confirmed becomes a question above the page.
func (v *visit) refuse(err error, page handler) error {
	if q, ok := errors.AsType[*tournament.Question](err); ok {
		v.status = http.StatusConflict
		v.frame.Question = &ui.Question{
			Address: v.r.URL.RequestURI(), Title: q.Title, Destroy: q.Destroy, Changes: q.Changes,
			Fingerprint: string(q.Fingerprint()), Changed: q.Changed,
		}
		return page(v)
	}
	switch fault.KindOf(err) {
	case fault.Invalid, fault.Conflict, fault.TooMany:
		v.status, v.form.Faults = httpstatus.Of(err), fault.Of(err)
		return page(v)
	}
	return err
}

// readForm reads a posted body of at most limit bytes.
func (v *visit) readForm(limit int64) error {
	tooLarge := fault.TooLarge.New("web.too_large", "megabytes", limit>>20)
	if v.r.ContentLength > limit {
		return tooLarge
	}
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, limit)
	err := v.r.ParseForm()
	if parts, notMultipart := v.r.MultipartReader(); err == nil && notMultipart == nil {
		err = v.readParts(parts)
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge
	} else if err != nil {
		return fault.Malformed.New("web.unreadable")
	}
	v.takeForm(v.r.PostForm)
	return nil
}

func (v *visit) takeForm(values url.Values) {
	v.form = &ui.Form{Action: v.r.URL.EscapedPath(), Values: values}
	v.frame.Posted = v.form
	v.actor.IdempotencyKey = v.once()
	v.actor.Confirmed = tournament.Confirmation(v.form.Text(ui.ConfirmedField))
	if from, err := url.Parse(v.form.Text(ui.AskedOnField)); err == nil && from.Path != "" {
		v.frame.Here = onThisServer(from)
	}
}

// streamFile reads a form's fields as far as its file, which may be of any length,
// and returns that unread. A form with no file gives an empty one.
func (v *visit) streamFile() io.Reader {
	values := url.Values{}
	defer func() { v.takeForm(values) }()
	v.r.Body = io.NopCloser(lan.LongBody(v.w, v.r.Body))
	parts, err := v.r.MultipartReader()
	if err != nil {
		return http.NoBody
	}
	const mostFields = 16
	for range mostFields {
		part, err := parts.NextPart()
		if err != nil {
			break
		}
		if part.FileName() != "" {
			return part
		}
		text, _ := io.ReadAll(io.LimitReader(part, maxForm/mostFields)) // the next part meets the same error
		values.Add(part.FormName(), string(text))
	}
	return http.NoBody
}

// readParts keeps files in memory, where the limit on the body bounds them.
func (v *visit) readParts(parts *multipart.Reader) error {
	v.r.PostForm, v.files = url.Values{}, map[string][]upload{}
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
			v.files[field] = append(v.files[field], upload{part.FileName(), data})
		} else {
			v.r.PostForm.Add(field, string(data))
		}
	}
}

// once makes all of a form its key. A double click then happens once, while a
// form that is changed after the back button is a new one.
func (v *visit) once() desk.IdempotencyKey {
	if v.form.Text(ui.OnceField) == "" {
		return desk.IdempotencyKey{}
	}
	var files [][]byte
	for _, field := range slices.Sorted(maps.Keys(v.files)) {
		for _, file := range v.files[field] {
			files = append(files, file.data)
		}
	}
	return desk.NewIdempotencyKey(v.r.URL.RequestURI()+" "+v.form.Values.Encode(), files...)
}
