package event

import (
	"strings"
	"testing"
)

// contactCases give what is left of a text, and then each of its contacts.
var contactCases = map[string]string{
	"1. สมชาย 089 555 0101":               "1. สมชาย|089 555 0101",
	"Dao Sample 0895550102":               "Dao Sample|0895550102",
	"สมชายโทร.๐๘๙-๕๕๕-๐๑๐๑":               "สมชาย|089-555-0101",
	"สมชาย เบอร์ 08–9555–0101":            "สมชาย|08-9555-0101",
	"เวเบอร์ 0895550101":                  "เวเบอร์|0895550101",
	"Dao (tel: +66 (0)89 555 0101)":       "Dao|+66 (0)89 555 0101",
	"Dao (เบอร์ 0895550101) North":        "Dao North|0895550101",
	"Dao +66895550101 1850":               "Dao 1850|+66895550101",
	"Dao 66895550101":                     "Dao|66895550101",
	"Dao (089) 555-0101":                  "Dao|(089) 555-0101",
	"Dao (North, 089.555.0101)":           "Dao (North)|089.555.0101",
	"089 555 0101 - Dao":                  "Dao|089 555 0101",
	"2. 0895550101 Dao":                   "2. Dao|0895550101",
	"Dao - 02 555 0101 - North":           "Dao - North|02 555 0101",
	"Dao 0-2555-0101":                     "Dao|0-2555-0101",
	"Dao 053-555010":                      "Dao|053-555010",
	"Dao #0895550101":                     "Dao|0895550101",
	"Dao 089 555 0101, 081 555 0102":      "Dao|089 555 0101|081 555 0102",
	"Schalke 04 089 555 0101":             "Schalke 04|089 555 0101",
	"Dao <dao.s+cup@example.org>":         "Dao|dao.s+cup@example.org",
	"Dao email: d@example.org 📞 555 0101": "Dao|d@example.org|555 0101",
	"Ash +44 7700 900123":                 "Ash|+44 7700 900123",
	"Ash 07700 900123":                    "Ash|07700 900123",
	"Ash (202) 555-0101":                  "Ash|(202) 555-0101",
	"Nan 815550128":                       "Nan|815550128",
	"Pp 9123 4567":                        "Pp|9123 4567",
	"Pp 91234567":                         "Pp|91234567",
	"Ash 2025550101":                      "Ash|2025550101",
	"Ee 081_555_0123":                     "Ee|081_555_0123",
	"Aa 081/555-0121":                     "Aa|081/555-0121",
	"Tan 800-1200 555-0111":               "Tan 800-1200|555-0111",
	"Jay LINE: jay_sample":                "Jay|LINE: jay_sample",
	"Jay (line id jay.s)":                 "Jay|line id jay.s",
	"Ice line: @icejay":                   "Ice|line: @icejay",
	"Line Sample line @ls99":              "Line Sample|line @ls99",
	"สมชาย ไลน์ som99":                    "สมชาย|ไลน์ som99",
	"สมชายไอดีไลน์:som99":                 "สมชาย|ไอดีไลน์:som99",
	"สมชาย ไลน์ 0895550101":               "สมชาย|0895550101",
	"Hotel 0895550101":                    "Hotel|0895550101",
}

func TestCutContacts(t *testing.T) {
	for text, want := range contactCases {
		rest, contacts := CutContacts(text)
		if got := rest + "|" + strings.Join(contacts, "|"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{
		"Schalke 04", "1860 Munich", "Schalke 04 1904 2100", "Mainz 05 6201234", "Dao 2150 1990 6201234", "Dao 343412345",
		"Dao 01.02.1990 1850", "Dao 2026-03-01", "Season 2025-2026", "Dao [1] (2150)", "Dao #0123456789", "007 1990 2100", "Smash @ Home",
		"1860 München", "Team 2024-2025", "รุ่น 2567-2568", "Line Kjærsfeldt", "Line Idland", "Caroline: Sample", "แคโรไลน์ Sample",
		"800-1200", "Dao 850 1990", "Schalke 04/1860 München", "Dao 01/02/1990", "Dao #815550128", "Dao 25012345",
	} {
		if rest, contacts := CutContacts(text); rest != text || contacts != nil {
			t.Errorf("%q loses %q", text, contacts)
		}
	}
}

func FuzzCutContacts(f *testing.F) {
	for text := range contactCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rest, _ := CutContacts(text)
		if _, contacts := CutContacts(rest); contacts != nil {
			t.Errorf("%q keeps %q", text, contacts)
		}
	})
}
