package azure

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/backend"
)

const (
	group   = "/subscriptions/s/resourceGroups/g"
	service = group + "/providers/Microsoft.ApiManagement/service/gate"
	grave   = "/subscriptions/s/providers/Microsoft.ApiManagement/locations/westeurope/deletedservices/gate"

	serviceBody = `{location: West Europe, sku: {name: Developer}, properties: {publisherEmail: a@b.c, publisherName: A}}`
)

type client struct {
	*testing.T
	cloud *Cloud
	token string
}

func signedIn(t *testing.T) *client {
	cloud, err := New()
	if err != nil {
		t.Fatal(err)
	}
	var answer object
	_ = json.Unmarshal(cloud.Serve(&backend.Call{
		Method: "POST", Host: loginHost, Path: "/t/oauth2/v2.0/token",
		Body: []byte("grant_type=client_credentials&client_id=app&client_secret=x"),
	}).Body, &answer)
	return &client{t, cloud, text(answer, "access_token")}
}

func (c *client) expect(status int, method, path, body, phrase string) backend.Reply {
	c.Helper()
	call := &backend.Call{Method: method, Host: managementHost, Path: path, Token: c.token, Query: url.Values{"api-version": {"1"}}}
	if body != "" {
		call.Body, _ = yaml.YAMLToJSON([]byte(body))
	}
	answer := c.cloud.Serve(call)
	if answer.Status != status || !strings.Contains(string(answer.Body), phrase) {
		c.Errorf("%s %s = %d %s, want %d with %q", method, path, answer.Status, answer.Body, status, phrase)
	}
	return answer
}

func TestCallsAreCheckedAndFailuresChangeNothing(t *testing.T) {
	c := signedIn(t)
	c.expect(404, "PUT", service, serviceBody, "ParentResourceNotFound")
	c.expect(400, "PUT", group, `{}`, "location is required")
	c.expect(201, "PUT", group, `{location: westeurope}`, "")
	c.expect(409, "PUT", group, `{location: eastus}`, "InvalidResourceLocation")
	c.expect(201, "PUT", service, serviceBody, "https://gate.azure-api.net")
	c.expect(200, "GET", strings.ToUpper(group)+"/resources", "", `"name":"gate"`)
	c.expect(501, "GET", service+"/caches/x", "", "does not serve")

	api := `{properties: {format: openapi, value: "{info: {title: T}, paths: {'/a/{id}': {get: {}}}}", apiVersionSetId: ` + service + `/apiVersionSets/v}}`
	c.expect(400, "PUT", service+"/apis/a;rev=1", api, "does not exist")
	c.expect(404, "GET", service+"/apis/a", "", "")
	c.expect(201, "PUT", service+"/apiVersionSets/v", `{properties: {displayName: V, versioningScheme: Segment}}`, "")
	c.expect(201, "PUT", service+"/apis/a;rev=1", api, `"displayName":"T"`)
	c.expect(200, "GET", service+"/apis/a/operations/get-a-id", "", `"method":"GET"`)
	c.expect(400, "DELETE", service+"/apiVersionSets/v", "", "in use")

	c.expect(201, "PUT", service+"/products/p", `{properties: {displayName: P}}`, "")
	c.expect(400, "PUT", service+"/products/p/apis/b", "", "does not exist")
	c.expect(201, "PUT", service+"/products/p/apis/a", "", "")
	c.expect(200, "DELETE", service+"/apis/a", "", "")
	c.expect(404, "HEAD", service+"/products/p/apis/a", "", "")

	c.token = "made-up"
	c.expect(401, "GET", group, "", "InvalidAuthenticationToken")
}

func TestAServiceTakesTimeAndKeepsItsNameUntilPurged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := signedIn(t)
		c.expect(201, "PUT", group, `{location: westeurope}`, "")
		operation, err := url.Parse(c.expect(201, "PUT", service, serviceBody, "Activating").Header.Get("Azure-AsyncOperation"))
		if err != nil {
			t.Fatal(err)
		}
		c.expect(200, "GET", operation.Path, "", "InProgress")
		time.Sleep(operationTime)
		c.expect(200, "GET", operation.Path, "", "Succeeded")
		c.expect(200, "GET", service, "", `"provisioningState":"Succeeded"`)

		c.expect(202, "DELETE", service, "", "")
		c.expect(409, "PUT", service, serviceBody, "SoftDeleted")
		c.expect(200, "DELETE", grave, "", "")
		c.expect(201, "PUT", service, serviceBody, "")
	})
}

func FuzzAnyPathGetsAnAnswer(f *testing.F) {
	for _, path := range []string{group, service + "/apis/a;rev=2/policies/policy", grave, "/subscriptions/s/resources", "//%", operationsPath + "0"} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		cloud := signedIn(t).cloud
		for _, method := range []string{"PUT", "GET", "POST", "DELETE"} {
			call := &backend.Call{Method: method, Host: managementHost, Path: path, Outsider: true, Body: []byte(`{"location":"x"}`)}
			if answer := cloud.Serve(call); answer.Status < 200 {
				t.Errorf("%s %q has no status", method, path)
			}
		}
	})
}
