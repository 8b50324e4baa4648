// Package aws answers as Amazon Web Services by handing each call, unchanged, to
// moto: an emulator that others wrote, and that runs on loopback.
package aws

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/backend"
)

// The account that moto gives to any key that it did not issue, and the sandbox's region.
const (
	Account = "123456789012"
	Region  = "us-east-1"
)

// Env gives AWS's SDKs fake keys, and blanks every other source of credentials and endpoints
// that a user's shell may have.
func Env(cloudURL, caFile string) map[string]string {
	env := map[string]string{
		"AWS_ACCESS_KEY_ID": "sandbox", "AWS_SECRET_ACCESS_KEY": "not-a-real-secret-key",
		"AWS_REGION": Region, "AWS_CA_BUNDLE": caFile,
		"AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_EC2_METADATA_SERVICE_ENDPOINT": cloudURL,
		"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "true",
	}
	for _, name := range []string{
		"AWS_SESSION_TOKEN", "AWS_PROFILE", "AWS_ROLE_ARN", "AWS_WEB_IDENTITY_TOKEN_FILE",
		"AWS_CONTAINER_CREDENTIALS_FULL_URI", "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI",
	} {
		env[name] = ""
	}
	return env
}

// A Cloud is the [backend.Backend] for AWS's hosts.
type Cloud struct {
	moto func() (string, error)
	// mu gives moto one call at a time: its state has no locks.
	mu        sync.Mutex
	transport http.Transport
}

// New returns a Cloud that asks moto for the emulator's host and port on each call.
func New(moto func() (string, error)) *Cloud {
	return &Cloud{moto: moto, transport: http.Transport{
		DisableCompression: true, DisableKeepAlives: true,
		TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, // moto makes up its certificate, and is on loopback.
	}}
}

// Serves implements [backend.Backend].
func (*Cloud) Serves(host string) bool {
	return strings.HasSuffix(host, ".amazonaws.com") || strings.HasSuffix(host, ".api.aws")
}

var (
	accessKey  = regexp.MustCompile(`Credential=([^/]+)/`)
	readAction = regexp.MustCompile(`^(Describe|Get|List|BatchGet|Search|Validate|AssumeRole)`)
	// A few REST APIs read by POST.
	readPath = regexp.MustCompile(`^(/v1)?/(get|list|describe)[a-z-]+$`)
)

// Describe names the access key as the principal.
func (*Cloud) Describe(call *backend.Call) backend.Description {
	d := backend.Description{Action: action(call), Write: call.Method != http.MethodGet && call.Method != http.MethodHead}
	d.Write = d.Write && !readAction.MatchString(d.Action) && !readPath.MatchString(call.Path)
	if m := accessKey.FindStringSubmatch(call.Header.Get("Authorization")); m != nil {
		d.Principal = m[1]
	}
	return d
}

// action names the operation of a call in one of AWS's RPC protocols. A REST call has none.
func action(call *backend.Call) string {
	if target := call.Header.Get("X-Amz-Target"); target != "" {
		return target[strings.LastIndexByte(target, '.')+1:]
	}
	if _, operation, ok := strings.Cut(call.Path, "/operation/"); ok && call.Header.Get("Smithy-Protocol") != "" {
		return operation
	}
	if !isForm(call) {
		return ""
	}
	form, _ := url.ParseQuery(string(call.Body)) // What cannot be read is moto's to refuse.
	return cmp.Or(form.Get("Action"), call.Query.Get("Action"))
}

func isForm(call *backend.Call) bool {
	return strings.HasPrefix(call.Header.Get("Content-Type"), "application/x-www-form-urlencoded")
}

// Serve implements [backend.Backend].
func (c *Cloud) Serve(call *backend.Call) backend.Reply {
	reply, err := c.forward(call)
	if err != nil {
		// A status that SDKs do not retry, so that the cause is seen at once.
		return c.FailureOf(call, http.StatusNotImplemented, fmt.Sprintf("the sandbox's AWS emulator did not answer: %v", err))
	}
	return reply
}

func (c *Cloud) forward(call *backend.Call) (backend.Reply, error) {
	address, err := c.moto()
	if err != nil {
		return backend.Reply{}, err
	}
	req, err := http.NewRequest(call.Method, "https://"+address+cmp.Or(call.Path, "/"), bytes.NewReader(call.Body))
	if err != nil {
		return backend.Reply{}, err
	}
	req.Host, req.URL.RawQuery = call.Host, call.Query.Encode()
	maps.Copy(req.Header, call.Header)
	req.Header.Del("Expect") // The body is here already.
	c.mu.Lock()
	defer c.mu.Unlock()
	resp, err := c.transport.RoundTrip(req)
	if err != nil {
		return backend.Reply{}, err
	}
	defer resp.Body.Close()
	resp.Header.Del("Connection")
	body, err := io.ReadAll(resp.Body)
	return backend.Reply{Status: resp.StatusCode, Header: resp.Header, Body: body}, err
}

// Resources lists nothing: moto has no inventory. Ask each service for its own.
func (*Cloud) Resources() []backend.Resource { return nil }
