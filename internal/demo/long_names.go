package demo

import (
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/tournament"
)

// LongNames is a badminton day for trying paper and boards on, and no part of the demo.
// Its names are as long as real ones get. The first class has played a round of its
// knockout, and the second has not begun.
func LongNames(now time.Time) *Sample {
	s := newSample("การแข่งขันแบดมินตันตัวอย่างชิงถ้วยเกียรติยศ ครั้งที่ 12 (The 12th Sample Invitational Badminton Championships)", event.Details{
		Start: day(now, 0), End: day(now, 0),
	})
	hall := courts.Hall{
		Courts:   []string{"1", "2", "3", "4", "5", "6"},
		Sessions: []courts.Session{{Open: courts.At(day(now, 0), clock(8)), Close: courts.At(day(now, 0), clock(23))}},
		Minutes:  func(*event.Event, *event.Match) int { return matchMinutes },
	}
	pairs := longPairs(44)
	groups := system.Plan{System: roundrobin.GroupsName, Options: system.Options{"group-size": 4}}
	first := s.addEvent("Men's doubles, combined age 80 and over (grade P)", "rules = bwf-21", pairs[:32])
	s.do(tournament.Draw{Event: first, Plan: groups, Seed: 1})
	hall.Sessions[0].Open = s.playSession(hall, 100)
	s.drawKnockout(first)
	hall.Sessions[0].Open = s.playSession(hall, 60)
	second := s.addEvent("คู่ผสมอาวุโส อายุรวมกันตั้งแต่ 100 ปีขึ้นไป ระดับมือสมัครเล่นขั้นกลาง (มือ S)", "rules = bwf-21", pairs[32:])
	s.do(tournament.Draw{Event: second, Plan: groups, Seed: 2})
	s.playSession(hall, 0)
	s.fillCourts(hall, now)
	return s
}

// longPairs makes pairs whose names have 28 to 36 characters. Every third is in English.
func longPairs(count int) []event.Entry {
	thai := [2][]string{
		strings.Fields("ปิ่นตัวอย่างพรรณ น้ำผึ้งตัวอย่าง ตัวอย่างฐิติวุฒิ กิ๊ฟตัวอย่างกุล ตัวอย่างณัฏฐ์ชญา เอื้อมตัวอย่างพร ตัวอย่างเกียรติ"),
		strings.Fields("สมมุติวงศ์ไพศาลกุล สมมุติเจริญรุ่งเรือง ศรีสมมุติประเสริฐ สมมุติพัฒนโสภณชัย สมมุติธนาเลิศวงศ์ จิรสมมุติอนันต์ สมมุติมหาโชคอุดม แสงสมมุติวัฒนากร สมมุติบริบูรณ์ทรัพย์"),
	}
	english := [2][]string{
		strings.Fields("Sample-Alexander Sample-Wilhelmina Sample-Maximilian Sample-Christopher Sample-Marguerite"),
		strings.Fields("Exampleworthington Examplemontgomery Examplewattanakul Examplehammersmith Examplesombatchai Examplewoodhouse"),
	}
	thais, others := everyName(thai), everyName(english)
	entries := make([]event.Entry, count)
	for i := range entries {
		from := &thais
		if i%3 == 0 {
			from = &others
		}
		entries[i].People, *from = (*from)[:2], (*from)[2:]
		entries[i].Club = "ชมรมแบดมินตันตัวอย่างแห่งมหาวิทยาลัยสมมุติ วิทยาเขตภาคตะวันออกเฉียงเหนือ"
		if i < 4 {
			entries[i].Seed = i + 1
		}
	}
	return entries
}

// everyName joins each given name to each surname. The two counts have no common factor.
func everyName(parts [2][]string) []event.Person {
	given, family := parts[0], parts[1]
	people := make([]event.Person, len(given)*len(family))
	for i := range people {
		people[i].Name = given[i%len(given)] + " " + family[i%len(family)]
	}
	return people
}
