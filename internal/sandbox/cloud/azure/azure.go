// Package azure answers as Microsoft's sign-in service and as Azure Resource
// Manager. Resource Manager gives every resource one shape and the same verbs, so
// the code here is generic, and types.yaml says what is special about each type.
package azure

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/backend"
)

const (
	loginHost      = "login.microsoftonline.com"
	managementHost = "management.azure.com"
	typesFormat    = 1
)

//go:embed types.yaml
var typesFile []byte

// A rule describes one resource type. Field paths have dots.
type rule struct {
	Required, InputOnly []string
	// Defaults fill unset fields on every write, and Fixed overwrite them. ${name} is
	// the resource's name.
	Defaults, Fixed object
	// Holds are fields that name a resource, which must exist and cannot be deleted.
	Holds []string
	// Long gives, for each method that takes time, the provisioning state meanwhile.
	Long map[string]string
	// Children come into being with the resource, by relative path.
	Children map[string]object
	// Graveyard is the type that keeps a deleted resource's name taken until it is purged.
	Graveyard string
	// Implicit resources are made by the cloud, so they are not listed as callers'.
	Implicit bool
	// Secrets adds the action listSecrets.
	Secrets bool
	// Link resources have no body. Each ties its parent to the parent's sibling of
	// the same collection and name, and goes with either.
	Link bool
	// Revisions lets a name end in ;rev=N. OpenAPI lets a write import a document.
	Revisions, OpenAPI bool
}

// A Cloud is an empty Azure in which every tenant and subscription exists.
type Cloud struct {
	// rules are keyed by type, in lower case.
	rules map[string]*rule
	// providers lists the namespaces of the types, which every subscription has registered.
	providers []object

	mu sync.Mutex
	// resources are keyed by ID, in lower case.
	resources map[string]*resource
	// operations holds the time at which each ends.
	operations []time.Time
}

// New returns an empty cloud.
func New() (*Cloud, error) {
	var file struct {
		Format int
		Types  map[string]*rule
	}
	if err := yaml.UnmarshalStrict(typesFile, &file); err != nil {
		return nil, fmt.Errorf("azure/types.yaml: %w", err)
	}
	if file.Format != typesFormat {
		return nil, fmt.Errorf("azure/types.yaml: format %d is not %d", file.Format, typesFormat)
	}
	c := &Cloud{rules: map[string]*rule{}, resources: map[string]*resource{}}
	for name, r := range file.Types {
		c.rules[strings.ToLower(name)] = r
		if namespace, rest, _ := strings.Cut(name, "/"); rest != "" && !strings.Contains(rest, "/") {
			c.providers = append(c.providers, object{"namespace": namespace, "registrationState": "Registered"})
		}
	}
	return c, nil
}

// Serves implements backend.Backend.
func (*Cloud) Serves(host string) bool { return host == loginHost || host == managementHost }

// Describe implements backend.Backend. The only POSTs served are sign-ins and reads of secrets.
func (*Cloud) Describe(call *backend.Call) backend.Description {
	write := call.Method == http.MethodPut || call.Method == http.MethodPatch || call.Method == http.MethodDelete
	return backend.Description{Write: write, Principal: principal(call.Token)}
}

// Failure implements backend.Backend.
func (*Cloud) Failure(status int, message string) backend.Reply {
	return fail(status, strings.ReplaceAll(http.StatusText(status), " ", ""), "%s", message)
}

// Resources implements backend.Backend.
func (c *Cloud) Resources() []backend.Resource {
	c.mu.Lock()
	defer c.mu.Unlock()
	var all []backend.Resource
	for _, r := range c.resources {
		if !r.rule.Implicit {
			all = append(all, backend.Resource{Address: managementHost + r.id})
		}
	}
	return all
}

// Serve implements backend.Backend.
func (c *Cloud) Serve(call *backend.Call) backend.Reply {
	switch {
	case call.Host == loginHost:
		return signIn(call)
	case call.Outsider:
	case principal(call.Token) == "":
		return fail(http.StatusUnauthorized, "InvalidAuthenticationToken", "The access token is missing or was not issued here.")
	case call.Query.Get("api-version") == "":
		return fail(http.StatusBadRequest, "MissingApiVersionParameter", "The api-version query parameter is required.")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.route(call)
}

func reply(status int, body any) backend.Reply {
	text, _ := json.Marshal(body) // It is decoded JSON.
	return backend.Reply{Status: status, Body: text}
}

func fail(status int, code, format string, args ...any) backend.Reply {
	return reply(status, object{"error": object{"code": code, "message": fmt.Sprintf(format, args...)}})
}
