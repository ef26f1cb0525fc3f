package draw

import (
	_ "embed"
	"regexp"
)

// CSS gives the classes of a drawing their look, from the colours of the site's theme.
//
//go:embed draw.css
var CSS string

// ThemeCSS holds the colours of the site's theme, light and dark, for a page or a file that stands alone.
//
//go:embed theme.css
var ThemeCSS string

// Tones lists the colours that a shape can take. CSS is their one declaration.
func Tones() []string {
	var tones []string
	for _, match := range regexp.MustCompile(`(?m)^\.tone-([\w-]+)`).FindAllStringSubmatch(CSS, -1) {
		tones = append(tones, match[1])
	}
	return tones
}

// Tone returns the class that colours an element and all inside it, or "" for no tone.
func Tone(name string) string {
	if name == "" {
		return ""
	}
	return "tone-" + name
}
