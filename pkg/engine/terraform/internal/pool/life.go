package pool

import (
	"context"
	"time"
)

// launch starts a member in the background: the start serves every caller, so
// none of them may cancel it.
func (p *Pool) launch(k key, t *Tenant) *member {
	ctx, stop := context.WithCancel(p.ctx)
	m := &member{key: k, tenant: t, ready: make(chan struct{}), stop: stop}
	p.wg.Go(func() {
		instance, err := t.Start(ctx)
		p.mu.Lock()
		if m.err = err; err == nil {
			m.instance = instance
		}
		now := time.Now()
		m.admitted, m.weighed, m.released = now, now, now
		close(m.ready)
		p.wake()
		p.mu.Unlock()

		if err == nil {
			p.watch(ctx, m)
			instance.Stop()
			return
		}
		select {
		case <-time.After(failureMemory):
		case <-ctx.Done():
		}
		p.remove(m)
	})
	return m
}

// watch returns when m has died or is no longer wanted.
func (p *Pool) watch(ctx context.Context, m *member) {
	limit := p.opts.Idle
	if m.key.lane != shared {
		limit = min(limit, quarantineIdle)
	}
	idle := time.NewTimer(limit)
	defer idle.Stop()
	for {
		select {
		case <-m.instance.Exited():
		case <-ctx.Done():
		case <-idle.C:
			idle.Reset(p.retireIfIdle(m, limit))
			continue
		}
		// The callers of a dead instance may have retired it first.
		if dead(m) {
			p.opts.Replaced(m.key.name, Crashed, m.instance.Trace())
		}
		p.remove(m)
		return
	}
}

func dead(m *member) bool {
	select {
	case <-m.instance.Exited():
		return true
	default:
		return false
	}
}

// retireIfIdle returns how long to wait before asking again.
func (p *Pool) retireIfIdle(m *member, limit time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if m.calls > 0 {
		return limit
	}
	if left := limit - time.Since(m.released); left > 0 {
		return left
	}
	p.retire(m)
	return limit
}

func (p *Pool) remove(m *member) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.retire(m)
}

// retire sends m no more calls, and stops it once it has finished those it has.
func (p *Pool) retire(m *member) {
	if p.serving[m.key] == m {
		delete(p.serving, m.key)
		p.wake()
	}
	if m.calls > 0 {
		p.draining[m] = true
		return
	}
	delete(p.draining, m)
	m.stop()
}

// weigh replaces m if it has outgrown the limit. It goes on serving until its
// successor is ready, and for good if that cannot start.
func (p *Pool) weigh(m *member) {
	var successor *member
	grown := m.instance.Resident() > p.opts.MemoryLimit
	p.mu.Lock()
	if grown && p.serving[m.key] == m && len(p.draining) < maxDraining {
		successor = p.launch(m.key, m.tenant)
		p.mu.Unlock()
		<-successor.ready
		p.mu.Lock()
	}
	defer p.mu.Unlock()
	m.recycling, m.weighed = false, time.Now()
	switch {
	case successor == nil:
	case successor.err != nil || p.serving[m.key] != m || dead(successor):
		p.retire(successor)
	default:
		p.serving[m.key] = successor
		p.retire(m)
		p.wg.Go(func() { p.opts.Replaced(m.key.name, Grown, "") })
	}
}
