package cloud_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/jwt"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
)

const topics = "pubsub.googleapis.com/v1/projects/demo/topics"

// A world is a cloud and a client that reaches it through the proxy.
type world struct {
	*cloud.Cloud
	t     testing.TB
	token string
}

func newWorld(t testing.TB) *world {
	t.Helper()
	c, err := cloud.Start(cloud.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return &world{c, t, c.Env()["GOOGLE_OAUTH_ACCESS_TOKEN"]}
}

func send(client *http.Client, token, method, address, body string) (int, string, error) {
	req, err := http.NewRequest(method, address, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	resp, err := client.Do(req)
	if err != nil {
		return 0, "", err
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	return resp.StatusCode, string(text), err
}

func (w *world) try(method, path, body string) (int, string, error) {
	return send(w.Client(), w.token, method, "https://"+path, body)
}

// call checks the status, and that the reply has each of want, or lacks those that start with "!".
func (w *world) call(status int, method, path, body string, want ...string) string {
	w.t.Helper()
	client, address := w.Client(), "https://"+path
	if strings.HasPrefix(path, "/") {
		client, address = http.DefaultClient, w.URL()+path
	}
	got, reply, err := send(client, w.token, method, address, body)
	if err != nil || got != status {
		w.t.Fatalf("%s %s = %d %s, %v; want %d", method, path, got, reply, err, status)
	}
	for _, part := range want {
		if text, absent := strings.CutPrefix(part, "!"); strings.Contains(reply, text) == absent {
			w.t.Errorf("%s %s = %s; want %s", method, path, reply, part)
		}
	}
	return reply
}

func (w *world) field(reply, name string) string {
	w.t.Helper()
	var fields map[string]any
	if err := json.Unmarshal([]byte(reply), &fields); err != nil || fields[name] == nil {
		w.t.Fatalf("no %s in %s: %v", name, reply, err)
	}
	return fmt.Sprint(fields[name])
}

func (w *world) await(filter func(cloud.Request) bool) {
	w.t.Helper()
	for deadline := time.Now().Add(time.Minute); w.Count(filter) == 0; time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("the call never came: %v", w.Requests())
		}
	}
}

func (w *world) wantResources(want ...string) {
	w.t.Helper()
	if diff := cmp.Diff(append([]string{}, want...), w.Resources()); diff != "" {
		w.t.Errorf("resources (-want +got):\n%s", diff)
	}
}

func TestNothingIsForwarded(t *testing.T) {
	w, other := newWorld(t), newWorld(t)
	for _, address := range []string{other.URL(), strings.Replace(other.URL(), "http:", "https:", 1)} {
		status, _, err := send(w.Client(), "", "PUT", address+"/"+topics+"/abc", "{}")
		if status != http.StatusForbidden && (err == nil || !strings.Contains(err.Error(), "Forbidden")) {
			t.Errorf("proxying to %s = %d, %v; want a refusal", address, status, err)
		}
	}
	other.wantResources()
}

func TestOutsidersAreNotLoggedOrFaulted(t *testing.T) {
	w := newWorld(t)
	w.AddFault(cloud.Fault{Status: 500})
	w.token = ""
	w.call(200, "PUT", "/"+topics+"/abc", `{"labels":{"a":"1","b":"2"}}`)
	w.call(200, "PATCH", "/"+topics+"/abc", `{"labels":{"b":null,"c":"3"}}`)
	w.call(400, "PATCH", "/"+topics+"/abc", `{"lables":{}}`)
	var list struct {
		Topics []struct{ Labels map[string]string }
	}
	if status, err := w.Do("GET", topics, nil, &list); status != 200 || err != nil || len(list.Topics) != 1 {
		t.Fatalf("list = %d, %v, %v", status, err, list)
	}
	if diff := cmp.Diff(map[string]string{"a": "1", "c": "3"}, list.Topics[0].Labels); diff != "" {
		t.Error(diff)
	}
	if n := w.Count(nil); n != 0 {
		t.Errorf("logged %d calls, want none", n)
	}
}

func TestLogTellsReadsFromWrites(t *testing.T) {
	w := newWorld(t)
	const project = "cloudresourcemanager.googleapis.com/v1/projects/demo"
	w.call(200, "PUT", topics+"/abc?alt=json", `{}`)
	w.call(404, "GET", topics+"/xyz", "")
	w.call(200, "POST", project+":getIamPolicy", "{}")
	w.call(200, "POST", project+":setIamPolicy", `{"policy":{}}`)
	var got []string
	for _, r := range w.Requests() {
		got = append(got, fmt.Sprint(r.Method, " ", r.Status, " ", r.Write, " ", r.Query, r.Body))
	}
	want := []string{"PUT 200 true alt=json{}", "GET 404 false ", "POST 200 false {}", `POST 200 true {"policy":{}}`}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	w.call(200, "GET", "/_requests", "", `"path":"/v1/projects/demo/topics/xyz"`)
	w.call(200, "DELETE", "/_requests", "")
	w.call(200, "GET", "/_requests", "", "[]")
}

func TestTokensLeadToTheirAccounts(t *testing.T) {
	w := newWorld(t)
	const keyed, target = "keyed@demo.iam.gserviceaccount.com", "target@demo.iam.gserviceaccount.com"
	file, err := w.ServiceAccountKey(keyed)
	if err != nil {
		t.Fatal(err)
	}
	key := func(name string) string { return w.field(string(file), name) }
	config := jwt.Config{Email: key("client_email"), PrivateKey: []byte(key("private_key")), TokenURL: key("token_uri")}
	token, err := config.TokenSource(context.WithValue(t.Context(), oauth2.HTTPClient, w.Client())).Token()
	if err != nil {
		t.Fatal(err)
	}
	w.token = token.AccessToken
	w.token = w.field(w.call(200, "POST", "iamcredentials.googleapis.com/v1/projects/-/serviceAccounts/"+url.PathEscape(target)+":generateAccessToken", `{"lifetime":"60s"}`), "accessToken")
	w.call(200, "GET", "openidconnect.googleapis.com/v1/userinfo", "", target)
	var got []string
	for _, r := range w.Requests() {
		got = append(got, fmt.Sprint(r.Write, " ", r.Principal))
	}
	if diff := cmp.Diff([]string{"false ", "false " + keyed, "false " + target}, got); diff != "" {
		t.Error(diff)
	}
	w.call(200, "GET", "/computeMetadata/v1/instance/service-accounts/default/token", "", "access_token")
	w.token = ""
	w.call(401, "GET", topics, "")
}

func TestStatusFaultFailsWithoutActing(t *testing.T) {
	w := newWorld(t)
	w.call(200, "POST", "/_faults", `{"method":"PUT","pattern":"/topics/","bodyPattern":"doomed","status":503,"delay":"1ms","times":1}`)
	w.call(200, "PUT", topics+"/spared", `{}`)
	w.call(503, "PUT", topics+"/abc", `{"labels":{"doomed":"x"}}`, "UNAVAILABLE")
	w.wantResources(topics + "/spared")
	w.call(200, "PUT", topics+"/abc", `{"labels":{"doomed":"x"}}`)
	w.call(200, "GET", "/_faults", "", `"fired":1`, `"delay":"1ms"`)
	w.call(200, "DELETE", "/_faults/1", "")
	w.call(404, "DELETE", "/_faults/1", "")
	w.call(400, "POST", "/_faults", `{"pattern":"("}`, "pattern")
	w.call(400, "POST", "/_faults", `{"staus":500}`, "staus")
}

func TestLostReplyStillActs(t *testing.T) {
	w := newWorld(t)
	w.AddFault(cloud.Fault{LoseReply: true})
	if status, _, err := w.try("PUT", topics+"/abc", "{}"); err == nil {
		t.Errorf("got the reply %d", status)
	}
	w.wantResources(topics + "/abc")
}

func TestRemovingAFaultReleasesItsCalls(t *testing.T) {
	for _, tc := range []struct {
		fault  cloud.Fault
		status int
		stored []string
	}{
		{cloud.Fault{Delay: time.Hour}, 0, nil},
		{cloud.Fault{DelayAfter: time.Hour}, 200, []string{topics + "/abc"}},
	} {
		w := newWorld(t)
		remove := w.AddFault(tc.fault)
		done := make(chan int)
		go func() {
			status, _, _ := w.try("PUT", topics+"/abc", "{}")
			done <- status
		}()
		w.await(func(r cloud.Request) bool { return r.Status == tc.status })
		select {
		case <-done:
			t.Fatalf("%+v did not hold the call", tc.fault)
		case <-time.After(20 * time.Millisecond):
		}
		w.wantResources(tc.stored...)
		remove()
		if status := <-done; status != 200 {
			t.Errorf("%+v: released call = %d", tc.fault, status)
		}
	}
}

func TestSeededFaultsRepeat(t *testing.T) {
	run := func() (statuses string) {
		w := newWorld(t)
		w.AddFault(cloud.Fault{Status: 500, Probability: 0.5, Seed: 7})
		for range 30 {
			status, _, _ := w.try("GET", topics, "")
			statuses += fmt.Sprint(status, " ")
		}
		return statuses
	}
	if a, b := run(), run(); a != b || !strings.Contains(a, "200") || !strings.Contains(a, "500") {
		t.Errorf("want the same mix twice:\n%s\n%s", a, b)
	}
}

// BenchmarkRead reads among few and among many topics, through the proxy.
func BenchmarkRead(b *testing.B) {
	for _, n := range []int{50, 50_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			w := newWorld(b)
			for i := range n {
				if status, err := w.Do("PUT", fmt.Sprint(topics, "/topic-", i), `{"labels":{"a":"b"}}`, nil); status != 200 {
					b.Fatal(status, err)
				}
			}
			for i := 0; b.Loop(); i++ {
				w.call(200, "GET", fmt.Sprint(topics, "/topic-", i%n), "")
			}
		})
	}
}
