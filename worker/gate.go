package worker

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// LocalReader is the name of the one reader of "pipebook serve" and of the preview.
const LocalReader = "local"

// Loopback admits LocalReader, with no sign-in, to requests that name this machine.
type Loopback struct{}

// Reader refuses other host names, which a page could point at 127.0.0.1 to read the notes.
func (Loopback) Reader(r *http.Request) (string, error) {
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, host) {
		return "", refuse(http.StatusForbidden, "local notes are served only at localhost")
	}
	return LocalReader, nil
}

// Access admits the owner of a notebook, by the token that Cloudflare Access adds to a request.
//
// It does not check the signature. Its caller must: the front Worker does so with WebCrypto before
// it picks a Durable Object, and nothing else can reach one.
type Access struct {
	Issuer, Audience string
	// Owner is the e-mail address that the notebook belongs to, with A to Z in lower case.
	Owner string
}

// clockSkew is the same in shell/access.ts.
const clockSkew = 5 * time.Second

type accessClaims struct {
	jwt.RegisteredClaims
	Email string `json:"email"`
}

// Reader returns the owner, if the token is theirs and holds now for this application.
func (a Access) Reader(r *http.Request) (string, error) {
	// An empty setting would match a token that lacks the claim.
	if a.Issuer == "" || a.Audience == "" || a.Owner == "" {
		return "", refuse(http.StatusUnauthorized, "Cloudflare Access is not configured for this site")
	}
	claims := claimsOf(r.Header.Get("Cf-Access-Jwt-Assertion"))
	if claims == nil {
		return "", refuse(http.StatusUnauthorized, "the request has no RS256 token from Cloudflare Access")
	}
	// These are the checks of jwt.Validator, which is slower in WebAssembly.
	switch now := time.Now(); {
	case claims.Issuer != a.Issuer || !slices.Contains(claims.Audience, a.Audience):
		return "", refuse(http.StatusUnauthorized, "the Access token is for another application")
	case claims.ExpiresAt == nil || !now.Before(claims.ExpiresAt.Add(clockSkew)):
		return "", refuse(http.StatusUnauthorized, "the Access token has expired")
	case claims.NotBefore != nil && now.Before(claims.NotBefore.Add(-clockSkew)):
		return "", refuse(http.StatusUnauthorized, "the Access token is not valid yet")
	case lowerASCII(claims.Email) != a.Owner:
		return "", refuse(http.StatusUnauthorized, "the Access token is not that of this notebook's owner")
	}
	return a.Owner, nil
}

type decodedToken struct {
	text   string
	claims *accessClaims
}

// lastToken spares WebAssembly the decoding of a token that a reader sends with each request. It holds no verdict.
var lastToken atomic.Pointer[decodedToken]

// claimsOf returns nil unless the text is an RS256 token.
func claimsOf(text string) *accessClaims {
	if last := lastToken.Load(); last != nil && last.text == text {
		return last.claims
	}
	claims := new(accessClaims)
	token, _, err := jwt.NewParser().ParseUnverified(text, claims)
	if err != nil || token.Method != jwt.SigningMethodRS256 {
		return nil
	}
	lastToken.Store(&decodedToken{text, claims})
	return claims
}

// lowerASCII leaves other letters alone: Unicode folds the Kelvin sign to k, which would give two
// addresses one notebook.
func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, text)
}
