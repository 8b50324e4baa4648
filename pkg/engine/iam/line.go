package iam

import (
	"context"
	"sync"
	"time"
)

// A line carries all the calls on one policy under one credential set, one at a
// time, so that readers share reads and writers share writes.
type line struct {
	endpoint
	// turn is held for a read, or for a whole read, edit and write. A reader
	// therefore never sees a grant that a write has already chosen to revoke.
	turn chan struct{}
	// rested is when the next batch may be written. Only the flush touches it.
	rested time.Time

	mu sync.Mutex
	// begun counts the calls that have started.
	begun uint64
	seen  *sighting
	// pending edits wait for the one flush that is running, if flushing is set.
	pending  []*edit
	flushing bool

	// These are guarded by the Backend's lock.
	users int
	keep  time.Duration
	idle  *time.Timer
}

// A sighting is the outcome of the latest call.
type sighting struct {
	number uint64
	began  time.Time
	policy *policy
	err    error
}

// read returns the policy as a call saw it that began after read did, or less
// than maxAge ago.
func (l *line) read(ctx context.Context, maxAge time.Duration) (*policy, error) {
	l.mu.Lock()
	asked := l.begun
	l.mu.Unlock()
	shared := func() *sighting {
		l.mu.Lock()
		defer l.mu.Unlock()
		if s := l.seen; s != nil && (s.number > asked || s.err == nil && time.Since(s.began) < maxAge) {
			return s
		}
		return nil
	}
	if s := shared(); s != nil {
		return s.policy, s.err
	}
	if err := l.takeTurn(ctx); err != nil {
		return nil, err
	}
	defer l.endTurn()
	if s := shared(); s != nil {
		return s.policy, s.err
	}
	return l.fetch(ctx)
}

func (l *line) takeTurn(ctx context.Context) error {
	select {
	case l.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (l *line) endTurn() { <-l.turn }

// fetch and store need the turn.
func (l *line) fetch(ctx context.Context) (*policy, error) {
	s := l.begin()
	s.policy, s.err = l.get(ctx)
	if s.err == nil || ctx.Err() == nil { // One caller's cancellation is no news for others.
		l.publish(s)
	}
	return s.policy, s.err
}

func (l *line) store(ctx context.Context, base *policy, d delta) (*policy, error) {
	s := l.begin()
	p, err := l.set(ctx, base, d)
	if s.policy = p; err != nil {
		s = nil // What the policy now holds is not known.
	}
	l.publish(s)
	return p, err
}

func (l *line) begin() *sighting {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.begun++
	return &sighting{number: l.begun, began: time.Now()}
}

func (l *line) publish(s *sighting) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.seen = s
}
