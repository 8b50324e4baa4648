package world

import (
	"bytes"
	"encoding/json"
	"encoding/pem"
	"flag"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
)

var lag = flag.Duration("lag", 0, "delay a quarter of the controller's replies and watch events by up to this, to bring out races")

// A proxy stands between the controller and the API server. It passes the
// caller's own token on, so authorisation is unchanged.
type proxy struct {
	server  *httptest.Server
	forward *httputil.ReverseProxy

	mu     sync.Mutex
	log    []APICall
	faults []*activeFault
	held   map[string]chan struct{} // By resource; closed on release.
}

type activeFault struct {
	APIFault
	matched, fired atomic.Int64
}

func startProxy(config *rest.Config) (*proxy, error) {
	target, err := url.Parse(config.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(rest.AnonymousClientConfig(config))
	if err != nil {
		return nil, err
	}
	quiet := log.New(io.Discard, "", 0)
	p := &proxy{held: map[string]chan struct{}{}, forward: &httputil.ReverseProxy{
		Rewrite:       func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport:     transport,
		FlushInterval: -1,
		ErrorLog:      quiet,
	}}
	p.server = httptest.NewUnstartedServer(p)
	p.server.EnableHTTP2 = true
	p.server.Config.ErrorLog = quiet
	p.server.StartTLS()
	return p, nil
}

func (p *proxy) config(token string) *rest.Config {
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.server.Certificate().Raw})
	return &rest.Config{Host: p.server.URL, BearerToken: token, TLSClientConfig: rest.TLSClientConfig{CAData: ca}}
}

func (p *proxy) close() {
	p.server.CloseClientConnections()
	p.server.Close()
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	call := parseCall(r, body)

	p.mu.Lock()
	p.log = append(p.log, call)
	faults := slices.Clone(p.faults)
	p.mu.Unlock()

	for _, f := range faults {
		if !f.Match(call) || f.Times > 0 && f.matched.Add(1) > int64(f.Times) {
			continue
		}
		if f.AfterActing {
			p.forward.ServeHTTP(httptest.NewRecorder(), r)
		}
		f.fired.Add(1)
		refuse(w, call, f.Status)
		return
	}
	p.forward.ServeHTTP(&slowWriter{w, p, call, r.Context().Done()}, r)
}

func refuse(w http.ResponseWriter, call APICall, code int) {
	status := apierrors.NewGenericServerResponse(code, call.Verb, schema.GroupResource{Resource: call.Resource}, call.Name, "injected by a test", 0, false).Status()
	status.APIVersion, status.Kind = "v1", "Status"
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(status)
}

func parseCall(r *http.Request, body []byte) APICall {
	call := APICall{Time: time.Now(), Verb: strings.ToLower(r.Method), Body: string(body)}
	parts := strings.Split(strings.Trim(r.URL.Path, "/"), "/")
	prefix := len([]string{"apis", "group", "version"})
	if parts[0] == "api" {
		prefix--
	} else if parts[0] != "apis" {
		return call
	}
	parts = parts[min(prefix, len(parts)):]
	if len(parts) > 2 && parts[0] == "namespaces" {
		call.Namespace, parts = parts[1], parts[2:]
	}
	parts = append(parts, "", "", "")
	call.Resource, call.Name, call.Subresource = parts[0], parts[1], parts[2]
	switch {
	case r.Method == http.MethodPost:
		call.Verb = "create"
	case r.Method == http.MethodPut:
		call.Verb = "update"
	case r.URL.Query().Get("watch") == "true":
		call.Verb = "watch"
	case r.Method == http.MethodGet && call.Resource != "" && call.Name == "":
		call.Verb = "list"
	}
	return call
}

func (p *proxy) calls(keep func(APICall) bool) []APICall {
	p.mu.Lock()
	defer p.mu.Unlock()
	var calls []APICall
	for _, c := range p.log {
		if keep(c) {
			calls = append(calls, c)
		}
	}
	return calls
}

func (p *proxy) addFault(f APIFault) (active *activeFault, remove func()) {
	active = &activeFault{APIFault: f}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = append(p.faults, active)
	return active, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.faults = slices.DeleteFunc(p.faults, func(a *activeFault) bool { return a == active })
	}
}

func (p *proxy) hold(resource string) (release func()) {
	gate := make(chan struct{})
	p.mu.Lock()
	defer p.mu.Unlock()
	p.held[resource] = gate
	return sync.OnceFunc(func() { close(gate) })
}

// A slowWriter sends replies and watch events on, after any lag or hold.
type slowWriter struct {
	http.ResponseWriter
	proxy *proxy
	call  APICall
	gone  <-chan struct{}
}

func (w *slowWriter) Write(data []byte) (int, error) {
	if *lag > 0 && rand.N(4) == 0 {
		time.Sleep(rand.N(*lag))
	}
	w.proxy.mu.Lock()
	gate := w.proxy.held[w.call.Resource]
	w.proxy.mu.Unlock()
	if gate != nil && w.call.Verb == "watch" {
		select {
		case <-gate:
		case <-w.gone:
		}
	}
	return w.ResponseWriter.Write(data)
}

// Unwrap lets the reverse proxy flush.
func (w *slowWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
