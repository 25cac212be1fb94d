package backup

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/charset"
	"github.com/drawhall/drawhall/internal/tournament"
)

// maxItem bounds what is read of an archive at once: a record's facts, and room
// for the rest of it. Their number has no bound, since a journal has none.
const maxItem = desk.MaxRecord + 1<<20

var errNotAnArchive = fault.New("upload.not_an_archive")

func damaged(what string, number int, cause error) error {
	return fault.New("upload.damaged_archive", "cause", fmt.Sprintf("%s %d: %s", what, number, cause))
}

// An archiveReader checks and cleans an [archive] as it arrives, and keeps it aside.
// So a slow upload holds up no write, and a long one takes little memory.
type archiveReader struct {
	source  io.LimitedReader
	json    *json.Decoder
	format  int
	journal *tournament.Inspection

	records spool[archivedRecord]
	sheets  spool[scoring.ArchivedSheet]
	private spool[tournament.Private]

	// The keys may come in any order, so references are checked at the end.
	sheetHeads []scoring.ArchivedSheet
	lastPerson int
	unknownKey string
	sums       checksums
	statedSums *checksums // the first release wrote none
}

func (r *archiveReader) close() {
	r.records.close()
	r.sheets.close()
	r.private.close()
}

// read returns the tournament that the file adds up to.
func (r *archiveReader) read(file io.Reader) (*tournament.Tournament, error) {
	buffered := bufio.NewReader(file)
	if start, _ := buffered.Peek(len(charset.BackupMark)); string(start) == charset.BackupMark {
		return nil, charset.ErrBackup
	}
	file = transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)) // as Notepad saves it
	r.source = io.LimitedReader{R: file, N: maxItem}
	r.json = json.NewDecoder(fullReads{&r.source})
	r.journal = tournament.Inspect()
	if err := r.expect('{'); err != nil {
		return nil, err
	}
	for r.json.More() {
		if err := r.readKey(); err != nil {
			return nil, err
		}
	}
	if err := r.expect('}'); err != nil {
		return nil, err
	}
	if _, err := r.json.Token(); !errors.Is(err, io.EOF) || r.source.N <= 0 || r.format < 1 {
		return nil, r.unreadable()
	}
	return r.finish()
}

// fullReads fills each buffer. A [json.Decoder] scans a run of white space anew after
// every read, which with a socket's small ones would take quadratic time.
type fullReads struct{ io.Reader }

func (r fullReads) Read(data []byte) (int, error) {
	n, err := io.ReadFull(r.Reader, data)
	if n > 0 {
		return n, nil // the next read meets the error again
	}
	return 0, err
}

func (r *archiveReader) readKey() error {
	key, err := r.json.Token()
	if err != nil {
		return r.unreadable()
	}
	switch key {
	case "drawhall_tournament":
		if r.json.Decode(&r.format) != nil {
			return r.unreadable()
		}
		if r.format > archiveFormat {
			return fault.New("upload.newer_archive")
		}
		return nil
	case "records":
		return readList(r, "record", &r.records, &r.sums.Records, r.checkRecord)
	case "scoresheets":
		return readList(r, "scoresheet", &r.sheets, &r.sums.Sheets, r.checkSheet)
	case "private":
		return readList(r, "private detail", &r.private, &r.sums.Private, r.checkPrivate)
	case "checksums":
		if r.json.Decode(&r.statedSums) != nil {
			return r.unreadable()
		}
		return nil
	}
	r.unknownKey = fmt.Sprintf("%.40q", key)
	if r.json.Decode(new(json.RawMessage)) != nil {
		return r.unreadable()
	}
	return nil
}

// readList cleans, checks and keeps each item of a list.
func readList[T any](r *archiveReader, what string, into *spool[T], sum *checksum, check func(*T) error) error {
	switch first, err := r.json.Token(); {
	case err == nil && first == nil:
		return nil
	case first != json.Delim('['):
		return r.unreadable()
	}
	for number := 1; r.json.More(); number++ {
		var text json.RawMessage
		if r.json.Decode(&text) != nil || !utf8.Valid(text) {
			return r.unreadable()
		}
		r.source.N = maxItem
		var item T
		strict := json.NewDecoder(bytes.NewReader(text))
		strict.DisallowUnknownFields()
		err := strict.Decode(&item)
		if err == nil {
			err = tournament.Clean(&item)
		}
		if err == nil {
			err = check(&item)
		}
		if err == nil {
			err = sum.add(text)
		}
		if err != nil {
			return damaged(what, number, err)
		}
		if err := into.add(item); err != nil {
			return err
		}
	}
	return r.expect(']')
}

func (r *archiveReader) expect(mark json.Delim) error {
	if token, _ := r.json.Token(); token != mark {
		return r.unreadable()
	}
	return nil
}

func (r *archiveReader) unreadable() error {
	if r.source.N <= 0 {
		return desk.ErrRecordTooLarge
	}
	return errNotAnArchive
}

func (r *archiveReader) checkRecord(record *archivedRecord) error {
	facts, err := tournament.Decode(record.Facts)
	if err != nil {
		return err
	}
	if facts, err = r.journal.Add(facts); err != nil {
		return err
	}
	if record.Court != "" && !r.journal.HadCourt(record.Court) {
		return fmt.Errorf("the hall has no court %q", record.Court)
	}
	record.Facts, err = desk.EncodeRecord(facts)
	return err
}

func (r *archiveReader) checkSheet(sheet *scoring.ArchivedSheet) error {
	head := *sheet
	head.Taps = nil
	r.sheetHeads = append(r.sheetHeads, head)
	return sheet.Check()
}

func (r *archiveReader) checkPrivate(p *tournament.Private) error {
	if p.Person < 1 {
		return errors.New("it is nobody's")
	}
	r.lastPerson = max(r.lastPerson, int(p.Person))
	return nil
}

func (r *archiveReader) finish() (*tournament.Tournament, error) {
	if r.unknownKey != "" {
		return nil, fault.New("upload.damaged_archive", "cause", "unknown field "+r.unknownKey)
	}
	t, err := r.journal.Finish()
	if err == nil && r.lastPerson > len(t.People) {
		err = fmt.Errorf("there are private details of person %d, who does not exist", r.lastPerson)
	}
	if err != nil {
		return nil, fault.New("upload.damaged_archive", "cause", err.Error())
	}
	ids := map[string]bool{}
	for i, sheet := range r.sheetHeads {
		if ids[sheet.ID] {
			return nil, damaged("scoresheet", i+1, errors.New("it stands twice"))
		}
		if err := sheet.CheckAgainst(r.journal); err != nil {
			return nil, damaged("scoresheet", i+1, err)
		}
		ids[sheet.ID] = true
	}
	if r.statedSums != nil && *r.statedSums != r.sums {
		return nil, fault.New("upload.changed_archive")
	}
	return t, nil
}
