package site

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"strings"
)

// addAsset adds a file under a name that has its hash in it, and returns its URL.
func (b *builder) addAsset(name string, data []byte) string {
	url := assetURL(name, data)
	b.files[url[1:]] = data
	return url
}

func assetURL(name string, data []byte) string {
	extension := path.Ext(name)
	stem := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(strings.TrimSuffix(name, extension)))
	return assetsPath + stem + "-" + digest(data)[:12] + extension
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
