package controller

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// settleTime is how long searches must find nothing before a creation with an
// unknown outcome is taken to have failed. Lists lag behind writes.
const settleTime = 15 * time.Second

// careful reports whether a creation needs its intent stored first: because
// repeating it would double the resource, or because the result must later be
// told from a resource that someone else made.
func (p *pass) careful() bool {
	serverNamed := p.subject.Desired != nil && p.subject.Desired.ServerNamed()
	return serverNamed || p.kind.Info().StoredState || p.wishes.NeverAdopt
}

// createMissing handles a resource that the read did not find.
func (p *pass) createMissing(ctx context.Context, plan engine.Plan, lease lease) error {
	lost := p.claimed() && p.record.Exists
	if p.subject.Desired.ServerNamed() && p.subject.Identity.Ref != "" {
		if err := p.startOver(ctx, plan); err != nil {
			return err
		}
		return p.create(ctx, lease)
	}
	if why := p.subject.WhyNotCreate(p.obj, p.record, p.wishes); why != "" {
		return &hold{reason: api.ReasonCreateUnconfirmed, until: untilRecheck, message: why}
	}
	if err := p.awaitApproval(plan); err != nil {
		return err
	}
	drifted := lost && p.record.Inputs == p.inputs
	if err := p.create(ctx, lease); err != nil {
		return err
	}
	if drifted {
		p.repaired("Created the resource again, as it had been deleted in the cloud")
	}
	return nil
}

// startOver gives up a server-chosen ID, if it has leave to.
func (p *pass) startOver(ctx context.Context, plan engine.Plan) error {
	successor, err := p.subject.StartOver(p.obj, p.record, p.wishes, p.unpinned(ctx), func() string {
		p.propose(plan)
		return p.plan.ID
	})
	if err != nil {
		return &hold{reason: api.ReasonUpdateFailed, until: untilBackoff, message: err.Error()}
	}
	if err := p.awaitApproval(plan); err != nil {
		return err
	}
	p.become(successor)
	return nil
}

func (p *pass) create(ctx context.Context, lease lease) error {
	var intent *api.Intent
	var token string
	if p.careful() {
		token = strings.ToLower(rand.Text()[:16])
		intent = &api.Intent{Token: token, Time: metav1.NewTime(time.Now().Truncate(time.Second))}
		_, intent.Search = p.search(token)
	}
	p.subject.Pass.Memory = nil
	plan, err := p.subject.Stamped(ctx, p.live, lease.labels, token)
	if err != nil {
		return err
	}
	if p.record == nil {
		p.record = &api.Record{Pin: api.Pin{Version: api.FormatVersion}}
	}
	earlier := p.record.Creating
	p.record.Creating, p.record.Memory = intent, nil
	if err := p.prepareCreation(ctx); err != nil {
		p.withdraw(earlier)
		if ctx.Err() != nil && p.committed {
			return &hold{reason: api.ReasonUpdating, normal: true, until: untilBackoff, message: "The creation has not been sent yet"}
		}
		return err
	}
	ctx = p.commit()
	// Searches for an earlier creation say nothing of this one.
	p.entry.trouble.missingSince = time.Time{}
	if err := p.apply(ctx, plan); err != nil {
		if errors.Is(err, engine.ErrRefused) && p.record.Creating != nil {
			p.record.Creating = earlier
		}
		return fmt.Errorf("creating the resource: %w", err)
	}
	if !p.live.Exists() {
		return errors.New("the provider reported success but returned no resource")
	}
	return p.converged(ctx)
}

func (p *pass) prepareCreation(ctx context.Context) error {
	if err := p.claim(ctx); err != nil {
		return err
	}
	if err := p.reserveState(ctx); err != nil {
		return err
	}
	p.anticipate()
	return p.announce(ctx, true)
}

// withdraw takes back an intent whose creation was never sent. The intent may
// already be stored, so this is recorded as firmly as a result would be.
func (p *pass) withdraw(earlier *api.Intent) {
	if p.record.Creating != nil {
		p.entry.troubled().unsent = p.record.Creating.Token
		p.committed = p.committed || p.trusted
	}
	p.record.Creating = earlier
}

// inDoubt is false while a state that the creation returned is still in memory.
func (p *pass) inDoubt() bool { return p.subject.InDoubt(p.record) && p.entry.state.IsZero() }

// recoverCreation settles a creation whose outcome is unknown: it finds the
// resource, or makes sure that there is none, or stops until a person says.
func (p *pass) recoverCreation(ctx context.Context) error {
	if !p.inDoubt() {
		return nil
	}
	intent := p.record.Creating
	if intent.Token != "" && (intent.Token == p.wishes.RetryCreate || intent.Token == p.entry.troubled().unsent) {
		p.record.Creating = nil
		return nil
	}
	doubt := fmt.Sprintf("A creation sent at %s has an unknown outcome, so nothing more is created or deleted.", intent.Time.UTC().Format(time.RFC3339))
	finder, canFind := p.subject.Engine.(engine.Finder)
	query, search := p.search(intent.Token)
	if !canFind || search == "" {
		return p.unconfirmed(untilRecheck, intent.Token, doubt)
	}
	if err := p.pay(ctx); err != nil {
		return err
	}
	found, err := finder.Find(ctx, query)
	p.called("find", err)
	if errors.Is(err, engine.ErrAbsent) {
		if search != intent.Search {
			return p.unconfirmed(untilRecheck, intent.Token, doubt+" The fields that it is found by have been edited since.")
		}
		return p.awaitSettling()
	}
	if err == nil {
		p.subject.Identity, err = p.kind.Identify(p.subject.Identity, found)
	}
	if err != nil {
		return p.unconfirmed(untilBackoff, intent.Token, fmt.Sprintf("%s Searching for it failed: %v.", doubt, err))
	}
	p.record.Identity, p.record.Exists, p.record.Creating = p.subject.Identity, true, nil
	return nil
}

// search gives the query for what was created with a token, and the query's digest,
// which is empty if there is no way to search.
func (p *pass) search(token string) (engine.Query, string) {
	if p.subject.Desired == nil {
		return engine.Query{}, ""
	}
	query, ok := p.subject.Desired.Find(token)
	if !ok {
		return query, ""
	}
	return query, p.digests.Sum(fmt.Append(nil, query.Arguments))
}

func (p *pass) awaitSettling() error {
	t := p.entry.troubled()
	if t.missingSince.IsZero() {
		t.missingSince = time.Now()
	}
	if time.Since(t.missingSince) >= settleTime {
		p.record.Creating, t.missingSince = nil, time.Time{}
		return nil
	}
	return &hold{
		reason: api.ReasonUpdating, normal: true, until: untilAfter, after: settleTime,
		message: "An earlier creation has an unknown outcome and has not been found; looking once more before going on",
	}
}

func (p *pass) unconfirmed(until until, token, doubt string) error {
	return &hold{reason: api.ReasonCreateUnconfirmed, until: until, message: doubt + " " + p.subject.HowToConfirm(token, p.found.deleting)}
}
