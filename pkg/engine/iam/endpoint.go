package iam

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

const (
	callTimeout = time.Minute
	// maxReply is far above the largest policy that the cloud accepts.
	maxReply = 16 << 20
)

// An endpoint makes the two calls on one policy.
type endpoint struct {
	client  *http.Client
	ref     string
	address string
	target  *servicemapping.IAM
}

func (e endpoint) get(ctx context.Context) (*policy, error) {
	version := "=" + strconv.Itoa(policyVersion)
	method, suffix := http.MethodGet, ":getIamPolicy?options.requestedPolicyVersion"+version
	var body []byte
	switch e.target.Style {
	case servicemapping.IAMStylePost:
		method, suffix = http.MethodPost, ":getIamPolicy"
		body = fmt.Appendf(nil, `{"options":{"requestedPolicyVersion":%d}}`, policyVersion)
	case servicemapping.IAMStylePostQuery:
		method = http.MethodPost
	case servicemapping.IAMStyleCompute:
		suffix = "/getIamPolicy?optionsRequestedPolicyVersion" + version
	case servicemapping.IAMStyleStorage:
		suffix = "/iam?optionsRequestedPolicyVersion" + version
	}
	p, err := e.policyCall(ctx, method, suffix, body)
	if err == nil {
		return p, nil
	}
	// A 404 that is not the API's own, such as a wrong URL's, proves nothing.
	if reply, ok := errors.AsType[*replyError](err); ok && reply.code == http.StatusNotFound && reply.message != "" {
		err = engine.Mark(err, engine.ErrAbsent)
	}
	return nil, fmt.Errorf("reading the IAM policy of %s: %w", e.ref, err)
}

func (e endpoint) set(ctx context.Context, base *policy, d delta) (*policy, error) {
	edited := base.edited(d)
	request := fields{"policy": encode(edited)}
	if len(d.audits) > 0 {
		request["updateMask"] = encode("bindings,etag,auditConfigs")
	}
	method, suffix := http.MethodPost, ":setIamPolicy"
	switch e.target.Style {
	case servicemapping.IAMStyleCompute:
		suffix = "/setIamPolicy"
	case servicemapping.IAMStyleStorage:
		method, suffix, request = http.MethodPut, "/iam", edited
	}
	p, err := e.policyCall(ctx, method, suffix, encode(request))
	if err != nil {
		return nil, fmt.Errorf("writing the IAM policy of %s: %w", e.ref, err)
	}
	return p, nil
}

func (e endpoint) policyCall(ctx context.Context, method, suffix string, body []byte) (*policy, error) {
	text, err := e.call(ctx, method, suffix, body)
	if err != nil {
		if status := statusOf(err); (status == http.StatusBadRequest || status == http.StatusForbidden) && e.deleted(ctx) {
			return nil, engine.Mark(errors.New("the resource has been deleted"), engine.ErrAbsent, engine.ErrRefused)
		}
		return nil, err
	}
	p, err := parsePolicy(text)
	if err != nil {
		return nil, fmt.Errorf("the reply is not a policy: %w", err)
	}
	return p, nil
}

// deleted reports whether the resource itself says that it has been deleted.
func (e endpoint) deleted(ctx context.Context) bool {
	field, value, ok := strings.Cut(e.target.DeletedWhen, "=")
	if !ok {
		return false
	}
	var resource map[string]any
	text, err := e.call(ctx, http.MethodGet, "", nil)
	return err == nil && json.Unmarshal(text, &resource) == nil && resource[field] == value
}

func (e endpoint) call(ctx context.Context, method, suffix string, body []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, method, e.address+suffix, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("User-Agent", "pontoon")
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	resp, err := e.client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(io.LimitReader(resp.Body, maxReply))
	if err != nil {
		return nil, err
	}
	if resp.StatusCode != http.StatusOK {
		return nil, failure(resp.StatusCode, text)
	}
	return text, nil
}

// A replyError is the cloud's answer to a call that failed.
type replyError struct {
	code    int
	message string
}

func (e *replyError) Error() string {
	if e.message == "" {
		return fmt.Sprintf("%d %s", e.code, http.StatusText(e.code))
	}
	return fmt.Sprintf("%d %s: %s", e.code, http.StatusText(e.code), e.message)
}

// failure never marks ErrInvalid: the commonest 400 is for an account that does
// not exist yet, and a retry mends it.
func failure(code int, text []byte) error {
	var reply struct {
		Error struct {
			Message string
			Errors  []struct{ Reason string }
		}
	}
	_ = json.Unmarshal(text, &reply) // Without a body the status stands alone.
	var marks []error
	if code/100 == 4 {
		marks = append(marks, engine.ErrRefused)
	}
	throttled := code == http.StatusTooManyRequests
	for _, e := range reply.Error.Errors {
		// The older APIs report an exhausted quota as a 403.
		throttled = throttled || e.Reason == "rateLimitExceeded" || e.Reason == "userRateLimitExceeded"
	}
	if throttled {
		marks = append(marks, engine.ErrThrottled)
	}
	return engine.Mark(&replyError{code, reply.Error.Message}, marks...)
}

// statusOf is 0 if the cloud did not answer.
func statusOf(err error) int {
	if reply, ok := errors.AsType[*replyError](err); ok {
		return reply.code
	}
	return 0
}
