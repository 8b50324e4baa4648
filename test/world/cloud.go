package world

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
)

// Cloud is the local cloud as one test sees it. An address is a host and a path,
// such as "pubsub.googleapis.com/v1/projects/${PROJECT}/topics/orders".
type Cloud struct {
	// All is the whole cloud, with every test's resources and calls.
	All *cloud.Cloud
	// ProjectNumber is the number of the test's project.
	ProjectNumber string

	w     *World
	marks []string
}

func newCloud(w *World) *Cloud {
	w.t.Helper()
	c := &Cloud{All: w.site.Cloud, w: w}
	w.check(c.All.AddProject(w.Project))
	c.ProjectNumber = c.Get("cloudresourcemanager.googleapis.com/v1/projects/${PROJECT}").Text("projectNumber")
	c.marks = []string{w.Project, "projects/" + c.ProjectNumber + "/"}
	return c
}

// Claim counts calls and resources with text in their address as the test's. By
// default only those that mention its project are, so name a bucket after it.
func (c *Cloud) Claim(text string) { c.marks = append(c.marks, text) }

func (c *Cloud) owns(text string) bool {
	return slices.ContainsFunc(c.marks, func(mark string) bool { return strings.Contains(text, mark) })
}

// TryDo makes a call as an outsider, which is not logged. The body is YAML or JSON.
func (c *Cloud) TryDo(method, address, body string) (reply Document, status int, err error) {
	var data []byte
	if body != "" {
		if data, err = yaml.YAMLToJSON([]byte(c.w.Expand(body))); err != nil {
			return nil, 0, err
		}
	}
	status, err = c.All.Do(method, c.w.Expand(address), data, &reply)
	return reply, status, err
}

// Do is TryDo that must succeed.
func (c *Cloud) Do(method, address, body string) Document {
	c.w.t.Helper()
	reply, status, err := c.TryDo(method, address, body)
	c.w.check(err)
	if status/100 != 2 {
		c.w.t.Fatalf("%s %s %s: status %d", method, c.w.Expand(address), body, status)
	}
	return reply
}

// Get reads a resource that must exist.
func (c *Cloud) Get(address string) Document {
	c.w.t.Helper()
	return c.Do(http.MethodGet, address, "")
}

// Exists reports whether there is a resource at the address.
func (c *Cloud) Exists(address string) bool {
	c.w.t.Helper()
	_, status, err := c.TryDo(http.MethodGet, address, "")
	c.w.check(err)
	if status != http.StatusOK && status != http.StatusNotFound {
		c.w.t.Fatalf("GET %s: status %d", c.w.Expand(address), status)
	}
	return status == http.StatusOK
}

// Has returns an error unless the resource holds the fields of want, which is
// YAML, as [Document.Has] compares them.
func (c *Cloud) Has(address, want string) error {
	var fields Document
	if err := yaml.Unmarshal([]byte(c.w.Expand(want)), &fields); err != nil {
		return err
	}
	got, status, err := c.TryDo(http.MethodGet, address, "")
	if err == nil && status != http.StatusOK {
		err = fmt.Errorf("status %d", status)
	}
	if err = cmp.Or(err, got.Has(fields)); err != nil {
		return fmt.Errorf("%s: %w", c.w.Expand(address), err)
	}
	return nil
}

// Await waits until Has is satisfied.
func (c *Cloud) Await(address, want string) {
	c.w.t.Helper()
	c.w.Eventually(func() error { return c.Has(address, want) })
}

// Resources lists the addresses of the test's resources.
func (c *Cloud) Resources() []string {
	return slices.DeleteFunc(c.All.Resources(), func(address string) bool { return !c.owns(address) })
}

// Calls returns the controller's calls about the test's project, in order.
func (c *Cloud) Calls() []cloud.Request {
	var calls []cloud.Request
	c.All.Count(func(r cloud.Request) bool {
		if c.owns(r.Path) || c.owns(r.Query) {
			calls = append(calls, r)
		}
		return false
	})
	return calls
}

// Writes returns the Calls that asked for a change, whether or not they got it.
func (c *Cloud) Writes() []cloud.Request {
	return slices.DeleteFunc(c.Calls(), func(r cloud.Request) bool { return !r.Write })
}

// Reads returns the other Calls whose path ends with suffix.
func (c *Cloud) Reads(suffix string) []cloud.Request {
	return slices.DeleteFunc(c.Calls(), func(r cloud.Request) bool { return r.Write || !strings.HasSuffix(r.Path, suffix) })
}

// AddFault disturbs calls until remove is called or the test ends. Its Pattern
// may say ${PROJECT}, and one that is empty matches the test's project.
func (c *Cloud) AddFault(f cloud.Fault) (remove func()) {
	c.w.t.Helper()
	f.Pattern = c.w.Expand(cmp.Or(f.Pattern, regexp.QuoteMeta(c.w.Project)))
	f.BodyPattern = c.w.Expand(f.BodyPattern)
	if !c.owns(f.Pattern) && !c.owns(f.BodyPattern) {
		c.w.mustBeAlone()
	}
	remove = c.All.AddFault(f)
	c.w.t.Cleanup(remove)
	return remove
}

func describe(r cloud.Request) string {
	return fmt.Sprintf("%s %d %s %s%s?%s %.400s", r.Time.Format("15:04:05.000"), r.Status, r.Method, r.Host, r.Path, r.Query, strings.TrimSpace(r.Body))
}
