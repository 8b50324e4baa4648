package bench

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/pontoon-dev/pontoon/test/world"
)

// BenchmarkAgainstRelease measures the release that is built in the checkout RELEASE and this one by turns,
// ROUNDS times each, and gives the ratio of their medians.
func BenchmarkAgainstRelease(b *testing.B) {
	release := os.Getenv("RELEASE")
	if release == "" {
		b.Skip("set RELEASE to a checkout of another release, after make build")
	}
	size := numbers(b, "SIZES", "1000")[0]
	var old, current [][]figure
	measure := func(name, checkout string, rounds *[][]figure) {
		ok := b.Run(name, func(b *testing.B) {
			r := startRun(b, size, world.Options{Services: []string{"pubsub"}, Release: checkout})
			r.create()
			r.operate()
			*rounds = append(*rounds, r.figures)
		})
		if !ok {
			b.FailNow()
		}
	}
	for range numbers(b, "ROUNDS", "3")[0] {
		measure("release", release, &old)
		measure("current", "", &current)
	}
	for i, f := range old[0] {
		then, now := median(old, i), median(current, i)
		fmt.Printf("| %s | %.2f | %.2f | %.2f x |\n", f.what, then, now, now/then)
	}
}

func median(rounds [][]figure, i int) float64 {
	var values []float64
	for _, figures := range rounds {
		values = append(values, figures[i].value)
	}
	slices.Sort(values)
	return values[len(values)/2]
}
