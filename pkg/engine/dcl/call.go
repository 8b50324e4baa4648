package dcl

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"
	"golang.org/x/oauth2"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

const (
	requestTimeout = 2 * time.Minute
	// operationTimeout bounds an apply or a deletion for which the caller gives no limit.
	operationTimeout = 30 * time.Minute
	maxReplyBytes    = 32 << 20
	// maxFailedPolls is how many requests in a row may fail before the wait for an
	// operation is given up.
	maxFailedPolls = 8
)

// A call is one use of DCL, which is single-threaded. It stands as DCL's HTTP
// transport, retry policy and logger, and learns there what DCL does not return.
type call struct {
	ctx     context.Context
	base    http.RoundTripper
	config  *lib.Config
	secrets []string
	spared  []string

	// readOnly refuses writes, and answers a repeated read from replies.
	readOnly bool
	// replies are those to the reads made since the last write, by URL.
	replies map[string]reply

	// failure is what the latest request came to, if it failed.
	failure error
	// doubt is a passing failure. DCL goes on without some replies, such as a
	// project's number, and would then see differences that are not there.
	doubt        error
	failedInARow int
	// operationFailed is set once an operation has ended in an error.
	operationFailed bool
	// wrote is set once a write may have taken effect.
	wrote bool
	// createdID is the ID that the reply to a write, or its operation, named.
	createdID string
	// diffs are the differences that DCL found last.
	diffs []*lib.FieldDiff
}

func newCall(ctx context.Context, base http.RoundTripper, readOnly bool) *call {
	c := &call{ctx: ctx, base: base, readOnly: readOnly, replies: map[string]reply{}}
	c.config = lib.NewConfig(
		lib.WithHTTPClient(&http.Client{Transport: c}),
		lib.WithTimeout(cmp.Or(engine.Timeout(ctx), operationTimeout)),
		lib.WithUserAgent("pontoon"),
		lib.WithLogger(diffLogger{c}),
		lib.WithRetryProvider(c),
		lib.WithCodeRetryability(map[int]lib.Retryability{http.StatusBadRequest: {}, http.StatusForbidden: {}}),
	)
	return c
}

// run calls DCL and gives the error that a user should see: the cloud's own
// where there is one, since DCL's flatten their causes and may quote resources.
func (c *call) run(f func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = engine.Mark(fmt.Errorf("DCL panicked: %v", p), engine.ErrCrashed)
			if c.failure != nil {
				err = c.failure
			}
		}
		err = c.redact(err)
	}()
	c.failure, c.doubt = nil, nil
	err = f()
	switch {
	case c.operationFailed:
		return c.failure
	case c.readOnly && c.doubt != nil:
		return c.doubt
	case err == nil:
		return nil
	case c.ctx.Err() != nil:
		return c.ctx.Err()
	case c.readOnly && lib.IsNotFound(err):
		return engine.ErrAbsent
	case errors.As(err, new(lib.ApplyInfeasibleError)):
		return errBlocked
	case errors.As(err, new(lib.DiffAfterApplyError)):
		return nil // The next plan shows it, and the lifecycle deals with that.
	case c.failure != nil:
		return c.failure
	case errors.As(err, new(lib.OperationNotDone)):
		return errors.New("the cloud's operation did not finish in time")
	}
	return err
}

// errBlocked means that DCL would have had to create, take over or recreate a
// resource against its orders, and so made no request.
var errBlocked = errors.New("the resource has changed since it was read, so nothing was done")

func (c *call) redact(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	for _, secret := range c.secrets {
		text = strings.ReplaceAll(text, secret, "(sensitive value)")
	}
	if text == err.Error() {
		return err
	}
	return engine.Mark(errors.New(text), err)
}

// RoundTrip hands DCL no failure as a response but 400 and 404, which can mean
// that a resource is absent. It would retry the others, or take a 403 for absence.
// It may do that only with a 403 that says so, and only within a change, where the
// resource is expected not to exist yet or any more.
func (c *call) RoundTrip(req *http.Request) (*http.Response, error) {
	if c.operationFailed {
		return nil, c.failure
	}
	r, err := c.exchange(req)
	if err != nil {
		c.doubt = err
	} else if err = r.err(); r.passing() {
		c.doubt = err
	}
	c.failure = err
	if err == nil {
		c.failedInARow = 0
	} else {
		c.failedInARow++
	}
	mayBeAbsent := !c.readOnly && req.Method == http.MethodGet && r.status == http.StatusForbidden &&
		bytes.Contains(r.body, []byte("or it may not exist"))
	if err != nil && r.status != http.StatusBadRequest && r.status != http.StatusNotFound && !mayBeAbsent {
		return nil, err
	}
	if err == nil && c.wrote {
		if err := c.follow(req, r); err != nil {
			return nil, err
		}
	}
	return &http.Response{
		StatusCode: r.status, ProtoMajor: 1, ProtoMinor: 1, Request: req,
		Header:        http.Header{"Content-Type": {"application/json"}},
		Body:          io.NopCloser(bytes.NewReader(r.body)),
		ContentLength: int64(len(r.body)),
	}, nil
}

// follow watches what comes of a write. DCL overlooks the error of an operation
// that is done at once.
func (c *call) follow(req *http.Request, r reply) error {
	id, err := r.outcome(req.Method != http.MethodGet)
	if err == nil {
		c.createdID = cmp.Or(c.createdID, id)
		return nil
	}
	if id == c.createdID {
		// Compute names a resource before it knows whether it can make it.
		c.createdID = ""
	}
	c.operationFailed, c.failure = true, err
	return err
}

func (c *call) exchange(req *http.Request) (reply, error) {
	address := req.URL.String()
	if req.Method == http.MethodGet {
		if r, ok := c.replies[address]; ok && c.readOnly {
			return r, nil
		}
		r, err := c.send(req)
		if err == nil && r.status == http.StatusOK {
			c.replies[address] = r
		}
		return r, err
	}
	if c.readOnly {
		return reply{}, fmt.Errorf("DCL tried to %s %s during a read", req.Method, req.URL.Path)
	}
	req, err := withoutPlaceholders(req)
	if err == nil {
		req, err = c.withSpared(req)
	}
	clear(c.replies)
	if err != nil {
		return reply{}, err
	}
	r, err := c.send(req)
	if !r.refusal() && !neverSent(err) {
		c.wrote = true
	}
	return r, err
}

func (c *call) send(req *http.Request) (reply, error) {
	// Some of DCL's requests carry no context of the caller's.
	ctx, cancel := context.WithTimeout(c.ctx, requestTimeout)
	defer cancel()
	what := req.Method + " " + (&url.URL{Scheme: req.URL.Scheme, Host: req.URL.Host, Path: req.URL.Path}).String()
	resp, err := c.base.RoundTrip(req.WithContext(ctx))
	if err != nil {
		return reply{}, fmt.Errorf("%s: %w", what, err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxReplyBytes))
	if err != nil {
		return reply{}, fmt.Errorf("%s: reading the reply: %w", what, err)
	}
	return reply{request: what, status: resp.StatusCode, body: body}, nil
}

// neverSent reports a failure to get a token or a connection.
func neverSent(err error) bool {
	var op *net.OpError
	return errors.As(err, new(*oauth2.RetrieveError)) || errors.As(err, &op) && (op.Op == "dial" || op.Op == "proxyconnect")
}

// New starts one of DCL's loops. As no failed request is retried, each is a wait
// for an operation or for a resource's state.
func (c *call) New() lib.Retry { return &poll{call: c, wait: 50 * time.Millisecond} }

type poll struct {
	call *call
	wait time.Duration
}

func (p *poll) RetryAfter(*lib.RetryDetails) time.Duration {
	if c := p.call; c.readOnly || c.operationFailed || c.failedInARow >= maxFailedPolls || c.ctx.Err() != nil {
		return lib.Stop
	}
	p.wait = min(p.wait*3/2, 10*time.Second)
	return p.wait
}

// A diffLogger drops DCL's log, which holds tokens and whole resources. It keeps
// only the list of differences, which DCL logs but does not return.
type diffLogger struct{ call *call }

func (l diffLogger) Infof(_ string, args ...any) {
	for _, arg := range args {
		if diffs, ok := arg.([]*lib.FieldDiff); ok {
			l.call.diffs = diffs
		}
	}
}

func (diffLogger) Info(...any)             {}
func (diffLogger) Warning(...any)          {}
func (diffLogger) Warningf(string, ...any) {}
func (diffLogger) Fatal(...any)            { panic("it logged a fatal error") }
func (diffLogger) Fatalf(string, ...any)   { panic("it logged a fatal error") }
