// Package badminton scores badminton matches by the BWF Laws and their common variants.
package badminton
