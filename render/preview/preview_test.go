package preview

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
)

var sample = Card{
	Site:        "pipebook",
	Title:       "us-east-1 fails and takes the writer with it",
	Description: "The rows that had not reached the other region are lost, though their events were acked.",
}

func decode(t *testing.T, card Card) ([]byte, *image.Paletted) {
	t.Helper()
	data, err := PNG(card)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return data, decoded.(*image.Paletted)
}

func TestTextOfAnyLengthStaysInItsPlace(t *testing.T) {
	_, blank := decode(t, Card{})
	long := strings.Repeat("Wide words, 日本語 and more\n", 100)
	for _, card := range []Card{sample, {long, long, long}, {Title: strings.Repeat("W", 500)}, {Title: sample.Title, Description: long}} {
		_, page := decode(t, card)
		var inked image.Rectangle
		for i, pixel := range page.Pix {
			if pixel != blank.Pix[i] {
				inked = inked.Union(image.Rect(i%Width, i/Width, i%Width+1, i/Width+1))
			}
		}
		if page.Rect != image.Rect(0, 0, 1200, 630) || inked.Empty() || !inked.In(image.Rect(margin-4, 60, Width-margin+4, textBottom+12)) {
			t.Errorf("%.40q covers %v of %v", card.Title, inked, page.Rect)
		}
	}
}

func TestOneCardLeavesNoTraceInTheNext(t *testing.T) {
	first, _ := decode(t, sample)
	other, _ := decode(t, Card{Title: "Another"})
	again, _ := decode(t, sample)
	if !bytes.Equal(first, again) || bytes.Equal(first, other) {
		t.Error("the bytes do not depend on the card alone")
	}
}

func BenchmarkPNG(b *testing.B) {
	for b.Loop() {
		if _, err := PNG(sample); err != nil {
			b.Fatal(err)
		}
	}
}
