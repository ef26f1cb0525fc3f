package draw

import _ "embed"

// CSS gives the classes of a drawing their look, from the colours of the site's theme.
//
//go:embed draw.css
var CSS string

// ThemeCSS holds the colours of the site's theme, light and dark, for a page or a file that stands alone.
//
//go:embed theme.css
var ThemeCSS string

// Tone returns the class that colours an element and all inside it, or "" for no tone.
func Tone(name string) string {
	if name == "" {
		return ""
	}
	return "tone-" + name
}
