module github.com/drawhall/drawhall

go 1.26.0
