package lifecycle_test

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
)

// sweeps is the model of the listings. It holds, by object, the item that stands for "in order".
// It makes no full reads, so what Checked wrongly leaves to a listing is never mended.
// It is nil in a world with sweeps off.
type sweeps map[types.UID]string

func item(r *resource) string {
	if r == nil {
		return ""
	}
	return fmt.Sprint(r.ref, r.spec, r.labels, r.pending, r.failed, r.finished)
}

// listingStandsIn reports whether an object's resource needs no read.
func (w *world) listingStandsIn(o *object) bool {
	trusted := w.sweeps[o.uid]
	return trusted != "" && trusted == item(w.resourceOf(o.name))
}

// noteCheck tells the listings how a pass has ended.
func (w *world) noteCheck(p *pass, writeErr error) {
	check := lifecycle.Unsettled
	if writeErr == nil {
		check = p.facts.Checked(p.step)
	}
	switch {
	case w.sweeps == nil, check == lifecycle.Unread:
	case check == lifecycle.Unchanged:
		w.sweeps[p.seen.uid] = item(p.live)
	default:
		delete(w.sweeps, p.seen.uid)
	}
}

func TestAListingStandsInForReadsUntilTheResourceDrifts(t *testing.T) {
	w := newWorld(t, traits{})
	w.sweeps = sweeps{}
	w.apply("a", spec{name: "x"}, api.Settings{})
	for range 2 {
		w.settle()
		w.armed = []fault{readFails}
		if w.run("a"); len(w.armed) == 0 {
			t.Fatal("an unchanged resource was read")
		}
		w.armed = nil
		w.resourceOf("a").size = 1
		if w.run("a"); w.resourceOf("a").size != 0 {
			t.Fatal("the drift was not repaired")
		}
	}
}
