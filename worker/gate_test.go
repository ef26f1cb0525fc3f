package worker_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/pipebook/pipebook/worker"
	"github.com/pipebook/pipebook/worker/internal/testbed"
)

// badClaims returns tokens that are wrong in a way that shows without the keys.
func badClaims(access *testbed.Access, email string) map[string]string {
	with := func(name string, value any) string {
		claims := access.Claims(email)
		claims[name] = value
		if value == nil {
			delete(claims, name)
		}
		return access.Key().Sign(claims)
	}
	signed := func(method jwt.SigningMethod, key any) string {
		token := jwt.NewWithClaims(method, access.Claims(email))
		token.Header["kid"] = access.Key().ID
		return must(token.SignedString(key))
	}
	return map[string]string{
		"missing":        "",
		"not a token":    "a.b.c",
		"null parts":     "bnVsbA.bnVsbA.bnVsbA",
		"unsigned":       signed(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType),
		"HS256":          signed(jwt.SigningMethodHS256, access.Key().Private.N.Bytes()),
		"expired":        with("exp", time.Now().Unix()-10),
		"no expiry":      with("exp", nil),
		"not yet valid":  with("nbf", time.Now().Unix()+600),
		"wrong issuer":   with("iss", access.URL+"/other"),
		"no issuer":      with("iss", nil),
		"wrong audience": with("aud", []string{"other"}),
		"longer tag":     with("aud", testbed.Audience+"2"),
		"no audience":    with("aud", nil),
		"no e-mail":      with("email", nil),
		"empty e-mail":   with("email", ""),
	}
}

// The front Worker refuses these first, so only here is the handler's own check reached.
func TestAccessGate(t *testing.T) {
	access := testbed.NewAccess()
	defer access.Close()
	gate := worker.Access{Issuer: access.URL, Audience: testbed.Audience, Owner: "kim@example.com"}
	request := func(token string) *http.Request {
		r := httptest.NewRequest(http.MethodGet, "/api/annotations", nil)
		r.Header.Set(testbed.TokenHeader, token)
		return r
	}
	// There is no database: a request that got past the gate would panic.
	refused := func(name string, gate worker.Access, token string) {
		response := httptest.NewRecorder()
		worker.Handler{Gate: gate}.ServeHTTP(response, request(token))
		equal(t, name, response.Code, http.StatusUnauthorized)
	}

	for name, token := range badClaims(access, gate.Owner) {
		refused(name, gate, token)
	}
	refused("another reader", gate, access.Token("lee@example.com"))
	refused("Kelvin sign", gate, access.Token("\u212aim@example.com"))
	refused("no issuer set", worker.Access{Audience: gate.Audience, Owner: gate.Owner}, access.Token(gate.Owner))
	refused("no audience set", worker.Access{Issuer: gate.Issuer, Owner: gate.Owner}, access.Token(gate.Owner))
	equal(t, "reader", must(gate.Reader(request(access.Token("Kim@Example.com")))), gate.Owner)
}
