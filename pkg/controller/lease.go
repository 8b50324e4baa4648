package controller

import (
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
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
	labels, renew, err := p.subject.Lease(p.live, p.namespace.uid, time.Now())
	if err != nil {
		return lease{}, &hold{reason: api.ReasonManagementConflict, until: untilRecheck, message: err.Error()}
	}
	return lease{labels, renew}, nil
}
