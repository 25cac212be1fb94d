package ui

import (
	"strings"
	"testing"
)

func TestANameKeepsItsThaiWordsWhole(t *testing.T) {
	phrase := strings.Repeat("ตัวอย่าง", 4)
	for name, want := range map[string]string{
		"Anan <b>":        "Anan &lt;b&gt;",
		"ปิ่น <สมมุติ> 2": `<span class="word">ปิ่น</span> <span class="word">&lt;สมมุติ&gt;</span> 2`,
		phrase:            phrase,
	} {
		var got strings.Builder
		if err := Name(name).Render(t.Context(), &got); err != nil || got.String() != want {
			t.Errorf("%s is written as %s, %v", name, &got, err)
		}
	}
}
