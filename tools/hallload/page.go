package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"html"
	"io"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"
)

// A page is what a live page tells its script, and what else a browser acts on.
type page struct {
	stream, version string
	every, spread   time.Duration
	assets          []string
	parts           []string // the names of those that it shows
}

var (
	liveTerms = regexp.MustCompile(`data-stream="(.*?)" data-version="(.*?)" data-every="(\d+)" data-spread="(\d+)"`)
	assetLink = regexp.MustCompile(`(?:href|src)="(/assets/.*?)"`)
	partName  = regexp.MustCompile(`data-part="(.*?)"`)
)

// pages holds those that have been read, by their compressed bodies. Thousands of
// browsers get the same few, and each would have a processor of its own.
var pages sync.Map

func readPage(compressed []byte) (*page, error) {
	if known, ok := pages.Load(string(compressed)); ok {
		return known.(*page), nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(reader)
	if err != nil {
		return nil, err
	}
	terms := liveTerms.FindSubmatch(body)
	if terms == nil {
		return nil, errors.New("the page is not live")
	}
	every, _ := strconv.Atoi(string(terms[3])) // digits do not fail
	spread, _ := strconv.Atoi(string(terms[4]))
	p := &page{
		stream:  html.UnescapeString(string(terms[1])),
		version: html.UnescapeString(string(terms[2])),
		every:   time.Duration(every) * time.Second,
		spread:  time.Duration(spread) * time.Millisecond,
		assets:  captures(assetLink, body),
		parts:   captures(partName, body),
	}
	pages.Store(string(compressed), p)
	return p, nil
}

// captures returns what a pattern's group has matched, each text once.
func captures(pattern *regexp.Regexp, body []byte) (found []string) {
	for _, match := range pattern.FindAllSubmatch(body, -1) {
		found = append(found, string(match[1]))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// pointsIn adds up the elements of a part whose text is a number: the points of all its games.
func pointsIn(part []byte) (sum int) {
	for text := range bytes.SplitSeq(part, []byte(">")) {
		digits := len(text) - len(bytes.TrimLeft(text, "0123456789"))
		if digits > 0 && bytes.HasPrefix(text[digits:], []byte("</")) {
			sum += leadingNumber(text)
		}
	}
	return sum
}
