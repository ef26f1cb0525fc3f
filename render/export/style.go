package export

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pipebook/pipebook/render/draw"
)

//go:embed film.css
var filmCSS string

// keyframes lists each style of an animation with the moments that have it.
type keyframes []keyframe

type keyframe struct {
	style string
	at    []tick
}

func (k *keyframes) add(style string, at tick) {
	if i := slices.IndexFunc(*k, func(frame keyframe) bool { return frame.style == style }); i >= 0 {
		(*k)[i].at = append((*k)[i].at, at)
		return
	}
	*k = append(*k, keyframe{style, []tick{at}})
}

func (k keyframes) String() string {
	var css strings.Builder
	for _, frame := range k {
		for i, at := range frame.at {
			if i > 0 {
				css.WriteByte(',')
			}
			css.WriteString(at.String())
		}
		css.WriteString("{" + frame.style + "}")
	}
	return css.String()
}

// animation returns the class that plays some keyframes. Elements that change together share one.
func (f *film) animation(frames keyframes) string {
	css := frames.String()
	if f.classes[css] == "" {
		f.classes[css] = "k" + strconv.FormatInt(int64(len(f.classes)), 36)
		fmt.Fprintf(&f.animations, ".%s{animation-name:%[1]s}@keyframes %[1]s{%s}\n", f.classes[css], css)
	}
	return f.classes[css]
}

// Themes lists the values of SVGOptions.Theme. The first follows the reader's system.
var Themes = []string{"auto", "light", "dark"}

var (
	comment     = regexp.MustCompile(`(?s)/\*.*?\*/`)
	idleSpace   = regexp.MustCompile(`\s*([{};,>])\s*|(:)\s+`)
	declaration = regexp.MustCompile(`(--[\w-]+):[^;]*;`)
)

func minified(css string) string {
	return strings.TrimSpace(idleSpace.ReplaceAllString(comment.ReplaceAllString(css, ""), "$1$2"))
}

// themed puts before some rules the colours that they use.
func themed(theme, rules string) string {
	colours := declaration.ReplaceAllStringFunc(minified(draw.ThemeCSS), func(found string) string {
		if name, _, _ := strings.Cut(found, ":"); !strings.Contains(rules, "var("+name+")") {
			return ""
		}
		return found
	})
	// With a dark scheme in a light page, a browser puts an opaque ground behind the round corners.
	colours = strings.Replace(colours, "color-scheme:light dark;", "", 1)
	light, dark, _ := strings.Cut(colours, "@media screen and (prefers-color-scheme:dark)")
	switch theme {
	case "light":
		colours = light
	case "dark":
		colours = light + "@media all" + dark
	}
	return colours + rules
}
