// Package paper lays out what is printed on A4. The browser does the printing,
// since it shapes Thai correctly; on a screen the sheets are their own preview.
package paper
