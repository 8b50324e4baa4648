package providers

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

// The value "extra" adds any object, such as one that fails an upgrade once it is
// under way.
const webTemplate = `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  shown: {{ printf "%s %v %v %v" .Chart.Version .Values.greeting .Values.colour .Values.auth.key | quote }}
{{- with .Values.extra }}
---
{{ toYaml . }}
{{- end }}
`

// serveCharts serves two versions of the chart "web", to one user.
func serveCharts(t *testing.T) (repository string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		version, isChart := strings.CutPrefix(strings.TrimSuffix(r.URL.Path, ".tgz"), "/stable/web-")
		switch user, password, _ := r.BasicAuth(); {
		case user != "reader" || password != "open-sesame":
			w.WriteHeader(http.StatusUnauthorized)
		case isChart:
			writeChart(t, w, version)
		default:
			fmt.Fprint(w, `{apiVersion: v1, entries: {web: [
				{apiVersion: v2, name: web, version: 1.0.0, urls: [web-1.0.0.tgz]}, {apiVersion: v2, name: web, version: 1.1.0, urls: [web-1.1.0.tgz]}]}}`)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/stable"
}

func writeChart(t *testing.T, w io.Writer, version string) {
	zipped := gzip.NewWriter(w)
	defer zipped.Close()
	archive := tar.NewWriter(zipped)
	defer archive.Close()
	err := archive.AddFS(fstest.MapFS{
		"web/Chart.yaml":            {Data: []byte("{apiVersion: v2, name: web, appVersion: seven, version: " + version + "}")},
		"web/values.yaml":           {Data: []byte("{greeting: none, colour: none, auth: {key: none}}")},
		"web/templates/config.yaml": {Data: []byte(webTemplate)},
	})
	if err != nil {
		t.Error(err)
	}
}

// A cable leads to the API server, as if to another cluster, and can be cut.
type cable struct {
	url string

	mu    sync.Mutex
	cut   bool
	conns []net.Conn
}

func layCable(t *testing.T, server string) *cable {
	target, err := url.Parse(server)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	c := &cable{url: "https://" + listener.Addr().String()}
	t.Cleanup(func() { listener.Close(); c.setCut(true) })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			c.join(near, target.Host)
		}
	}()
	return c
}

func (c *cable) join(near net.Conn, address string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	far, err := net.Dial("tcp", address)
	if err != nil {
		near.Close()
		return
	}
	c.conns = append(c.conns, near, far)
	for from, to := range map[net.Conn]net.Conn{near: far, far: near} {
		go func(cut bool) {
			defer to.Close()
			if !cut {
				_, _ = io.Copy(to, from) // Either end may hang up.
			}
		}(c.cut)
	}
}

func (c *cable) setCut(cut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	c.cut, c.conns = cut, nil
}
