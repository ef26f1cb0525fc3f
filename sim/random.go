package sim

import (
	"hash/fnv"
	"math/rand/v2"
)

// Random is one stream of random draws.
type Random struct{ *rand.Rand }

// Random returns the stream for one purpose of one part, such as "e1-nlb/pods". Streams are independent, so a
// fault that draws more from one leaves the others alone, and two runs differ only by their cause.
func (k *Kernel) Random(name string) Random {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	// PCG streams from neighbouring seeds start alike, so the seed is mixed first.
	mixer := rand.NewPCG(k.seed*0x9e3779b97f4a7c15, hash.Sum64())
	return Random{rand.New(rand.NewPCG(mixer.Uint64(), mixer.Uint64()))}
}

// Chance is true with this probability. At 0 it draws nothing.
func (r Random) Chance(share float64) bool { return share > 0 && r.Float64() < share }

// Between returns a uniform time from least to most.
func (r Random) Between(least, most Time) Time { return least + Time(r.Int64N(int64(most-least)+1)) }

// Exponential returns the wait for the next arrival of a Poisson process.
func (r Random) Exponential(mean Time) Time { return mean.Times(r.ExpFloat64()) }
