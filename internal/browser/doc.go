// Package browser has only tests. They start the whole program as a process on
// a real data file, and use it in Chromium as a person would.
//
// The browser reaches the server as hall.test, since it would trust "localhost"
// more than it trusts a hall's laptop. Every page that a test comes to is
// inspected on the way: see tab.inspect. The tests run side by side, each with
// a server of its own.
//
// The tests need Chromium, on the PATH or named by DRAWHALL_CHROMIUM, and "npm
// ci" to have run in frontend. Without them they are skipped, unless CI is set.
// If DRAWHALL_SHOTS names a folder, each page is saved there as on a phone and
// a laptop, in light and dark.
package browser
