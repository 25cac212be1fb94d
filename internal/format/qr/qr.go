// Package qr draws QR codes for pages and terminals.
package qr

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// quietZone is the light margin that ISO/IEC 18004 asks for, in modules.
const quietZone = 4

// A Code is a square of dark and light modules, with its margin.
type Code struct{ modules image.Image }

// New encodes text, which fails only if it runs to thousands of bytes.
func New(text string) (Code, error) {
	modules, err := qr.Encode(text, qr.M, qr.Auto)
	return Code{modules}, err
}

// Size is the number of modules on a side.
func (c Code) Size() int { return c.modules.Bounds().Dx() + 2*quietZone }

func (c Code) dark(x, y int) bool {
	at := image.Pt(x-quietZone, y-quietZone)
	return at.In(c.modules.Bounds()) && c.modules.At(at.X, at.Y) == color.Black
}

// Path outlines the dark modules for SVG, one unit to a module.
func (c Code) Path() string {
	var path strings.Builder
	for y := range c.Size() {
		for x := 0; x < c.Size(); x++ {
			start := x
			for c.dark(x, y) {
				x++
			}
			if x > start {
				fmt.Fprintf(&path, "M%d %dh%dv1H%[1]dz", start, y, x-start)
			}
		}
	}
	return path.String()
}

// Lines draws the code in light characters on dark, two rows to a line.
func (c Code) Lines() []string {
	blocks := map[[2]bool]rune{{false, false}: '█', {false, true}: '▀', {true, false}: '▄', {true, true}: ' '}
	var lines []string
	for y := 0; y < c.Size(); y += 2 {
		line := make([]rune, c.Size())
		for x := range line {
			line[x] = blocks[[2]bool{c.dark(x, y), c.dark(x, y+1)}]
		}
		lines = append(lines, string(line))
	}
	return lines
}
