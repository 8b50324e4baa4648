package controller

import (
	"fmt"
	"strconv"
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
)

// Lease labels tell clusters that cannot see each other who manages a resource.
// Their names and terms are Config Connector's, so that each respects the other.
const (
	leaseHolderLabel = "cnrm-lease-holder-id"
	leaseExpiryLabel = "cnrm-lease-expiration"
	leaseTerm        = 40 * time.Minute
)

// A lease is the labels that go with a change, and whether they need one.
type lease struct {
	labels map[string]string
	renew  bool
}

func (p *pass) leased() bool { return p.wishes.Lease && p.kind.Info().Leasable }

// lease holds the object if another's lease is running. The holder is the
// namespace, by its UID.
func (p *pass) lease() (lease, error) {
	if !p.leased() {
		return lease{}, nil
	}
	var live map[string]string
	if p.live.Exists() {
		live = p.kind.Labels(p.subject.Identity, p.live.Values)
	}
	us, holder := string(p.namespace.uid), live[leaseHolderLabel]
	seconds, _ := strconv.ParseInt(live[leaseExpiryLabel], 10, 64)
	expiry := time.Unix(seconds, 0)
	if holder != "" && holder != us && time.Now().Before(expiry) {
		return lease{}, &hold{
			reason: api.ReasonManagementConflict, until: untilRecheck,
			message: fmt.Sprintf("%s is leased to %s until %s", p.subject.Identity.Ref, holder, expiry.UTC().Format(time.RFC3339)),
		}
	}
	renew := holder != us || time.Until(expiry) < leaseTerm/2
	if renew {
		expiry = time.Now().Add(leaseTerm)
	}
	return lease{map[string]string{leaseHolderLabel: us, leaseExpiryLabel: strconv.FormatInt(expiry.Unix(), 10)}, renew}, nil
}
