// Package draw measures text and writes SVG that takes its colours from classes, so that a drawing follows
// the theme of its page. Units are CSS pixels, and y grows downward.
//
// Measuring is safe for concurrent use. One SVG belongs to one goroutine.
//
// It is not for use outside pipebook.
package draw
