package lifecycle

import (
	"strconv"
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
)

// Lease labels tell clusters that cannot see each other who manages a resource. Their
// names and terms are Config Connector's, so that each respects the other.
const (
	LeaseHolderLabel = "cnrm-lease-holder-id"
	LeaseExpiryLabel = "cnrm-lease-expiration"
	leaseTerm        = 40 * time.Minute
)

func leased(f *Facts) bool { return f.Settings.Lease && f.Kind.Leasable }

// A Lease is what a resource's labels say of its holder. The zero value is that of an
// object which does not use leases.
type Lease struct {
	// self is the object's namespace, which holds the leases of its objects.
	self, holder string
	now, expiry  time.Time
	used         bool
}

// Lease reads the resource's lease labels.
func (f *Facts) Lease() Lease {
	l := Lease{used: leased(f), self: string(f.Namespace.UID), now: f.Now}
	if d := f.Resource.Description; l.used && d != nil {
		seconds, _ := strconv.ParseInt(d.Labels[LeaseExpiryLabel], 10, 64)
		l.holder, l.expiry = d.Labels[LeaseHolderLabel], time.Unix(seconds, 0)
	}
	return l
}

// Due reports whether the labels need writing.
func (l Lease) Due() bool { return l.used && (l.holder != l.self || l.expiry.Sub(l.now) < leaseTerm/2) }

// Labels go with a change.
func (l Lease) Labels() map[string]string {
	if !l.used {
		return nil
	}
	if l.Due() {
		l.expiry = l.now.Add(leaseTerm)
	}
	return map[string]string{LeaseHolderLabel: l.self, LeaseExpiryLabel: strconv.FormatInt(l.expiry.Unix(), 10)}
}

func respectLease(f *Facts) *Step {
	l := f.Lease()
	if l.holder == "" || l.holder == l.self || !l.now.Before(l.expiry) {
		return nil
	}
	return stop(api.ReasonManagementConflict, UntilRecheck,
		"%s is leased to %s until %s", f.Spec.Identity.Ref, l.holder, l.expiry.UTC().Format(time.RFC3339))
}
