package dates

import (
	"strings"
	"unicode/utf8"
)

// months has each month in English, German, Russian and Thai. Any three or more
// letters from the start of a name stand for it.
var months = [...]string{
	"january januar jänner январь января มกราคม มค",
	"february februar февраль февраля กุมภาพันธ์ กพ",
	"march märz mrz март марта มีนาคม มีค",
	"april апрель апреля เมษายน เมย",
	"may mai май мая พฤษภาคม พค",
	"june juni июнь июня มิถุนายน มิย",
	"july juli июль июля กรกฎาคม กค",
	"august август августа สิงหาคม สค",
	"september сентябрь сентября กันยายน กย",
	"october oktober октябрь октября ตุลาคม ตค",
	"november ноябрь ноября พฤศจิกายน พย",
	"december dezember декабрь декабря ธันวาคม ธค",
}

// fillers are the words of a date that add nothing: weekdays, ordinals, eras.
const fillers = "monday tuesday wednesday thursday friday saturday sunday st nd rd th of at " +
	"montag dienstag mittwoch donnerstag freitag samstag sonntag mo di mi do fr sa so um " +
	"понедельник вторник среда четверг пятница суббота воскресенье пн вт ср чт пт сб вс г года " +
	"วันจันทร์ที่ วันอังคารที่ วันพุธที่ วันพฤหัสบดีที่ วันศุกร์ที่ วันเสาร์ที่ วันอาทิตย์ที่ วันที่ ที่ " +
	"จันทร์ อังคาร พุธ พฤหัสบดี ศุกร์ เสาร์ อาทิตย์ จ อ พ พฤ ศ ส อา พศ คศ เวลา"

func monthOf(word string) int {
	for i, names := range months {
		if isAmong(word, names) {
			return i + 1
		}
	}
	return 0
}

func isFiller(word string) bool { return isAmong(word, fillers) }

func isAmong(word, names string) bool {
	for name := range strings.FieldsSeq(names) {
		if name == word || strings.HasPrefix(name, word) && utf8.RuneCountInString(word) >= 3 {
			return true
		}
	}
	return false
}
