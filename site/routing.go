package site

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
)

// The routing of the deployed site. Cloudflare reads it from _headers and _redirects; serve applies the
// same tables itself.
const (
	assetsPath    = "/assets/"
	notFoundPath  = "/404"
	headersFile   = "_headers"
	redirectsFile = "_redirects"
)

// headerRule gives headers to every path that starts with its prefix.
type headerRule struct {
	prefix  string
	headers [][2]string
}

var headerRules = []headerRule{
	{"/", [][2]string{
		{"Content-Security-Policy", contentSecurityPolicy()},
		{"X-Content-Type-Options", "nosniff"},
		{"Referrer-Policy", "strict-origin-when-cross-origin"},
		{"Cross-Origin-Opener-Policy", "same-origin"},
		{"Permissions-Policy", "camera=(), microphone=(), geolocation=()"},
	}},
	{assetsPath, [][2]string{{"Cache-Control", "public, max-age=31536000, immutable"}}},
}

// movedForGood lists the addresses that answer 301. Any other NAME.html answers 307.
var movedForGood = [][2]string{{"/2d.html", "/2d"}}

func contentSecurityPolicy() string {
	hash := sha256.Sum256([]byte(headScript))
	return strings.Join([]string{
		"default-src 'self'",
		"script-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "' 'wasm-unsafe-eval'",
		"object-src 'none'",
		"base-uri 'none'",
		"form-action 'self'",
		"frame-ancestors 'none'",
	}, "; ")
}

func (b *builder) addRouting() error {
	var headers, redirects []byte
	for _, rule := range headerRules {
		headers = fmt.Appendf(headers, "%s*\n", rule.prefix)
		for _, header := range rule.headers {
			headers = fmt.Appendf(headers, "  %s: %s\n", header[0], header[1])
		}
	}
	for _, move := range movedForGood {
		redirects = fmt.Appendf(redirects, "%s %s 301\n", move[0], move[1])
	}
	b.files[headersFile], b.files[redirectsFile] = headers, redirects
	return b.addPage(page{Path: notFoundPath, Title: "Page not found", Template: "404.html", Bundles: []string{"report"}})
}
