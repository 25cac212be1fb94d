// Package roundrobin schedules tournaments in which everybody meets everybody.
//
// A [Table] says who meets whom in each round, by start number. It follows the
// Berger tables of the FIDE Handbook (C.05 Annex 1), for a field of any size.
// A table stores no pairings: each comes from a formula, in constant time and
// without allocation.
//
// [Varma] draws the start numbers so that players of one federation do not
// meet in the last three rounds (C.05 Annex 2).
//
// Entries, rounds, boards and cycles all count from 1.
package roundrobin
