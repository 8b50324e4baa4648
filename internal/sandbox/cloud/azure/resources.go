package azure

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/backend"
)

// operationTime is longer than the first wait that clients are told, so that they
// see an operation under way.
const operationTime = 1500 * time.Millisecond

const operationsPath = "/providers/Microsoft.Resources/operations/"

type resource struct {
	address
	rule *rule
	body object
	// state is the provisioning state until busyUntil.
	state     string
	busyUntil time.Time
}

func (r *resource) view() object {
	if time.Now().Before(r.busyUntil) {
		return merged(r.body, object{"properties": object{"provisioningState": r.state}})
	}
	return r.body
}

func (c *Cloud) route(call *backend.Call) backend.Reply {
	if number, ok := strings.CutPrefix(call.Path, operationsPath); ok {
		return c.poll(number)
	}
	a, ok := parseAddress(call.Path)
	if ok && a.tail != "" {
		return c.serveTail(call, a)
	}
	rule := c.rules[strings.ToLower(a.typ)]
	if rule == nil {
		return fail(http.StatusNotImplemented, "NotImplemented", "The local cloud does not serve %s.", call.Path)
	}
	if a.parent != "" && c.resources[key(a.parent)] == nil {
		return notFound("ParentResourceNotFound", a.parent)
	}
	old := c.resources[key(a.id)]
	switch {
	case call.Method == http.MethodPut:
		return c.write(call, &resource{address: a, rule: rule}, old)
	case old == nil && call.Method == http.MethodDelete:
		return backend.Reply{Status: http.StatusNoContent}
	case old == nil:
		return notFound("ResourceNotFound", a.id)
	case call.Method == http.MethodGet:
		return reply(http.StatusOK, old.view())
	case call.Method == http.MethodHead && rule.Link:
		return backend.Reply{Status: http.StatusNoContent}
	case call.Method == http.MethodHead:
		return backend.Reply{Status: http.StatusOK}
	case call.Method == http.MethodPatch:
		return c.write(call, &resource{address: old.address, rule: rule, body: old.body}, old)
	case call.Method == http.MethodDelete:
		return c.delete(call, old)
	}
	return fail(http.StatusMethodNotAllowed, "MethodNotAllowed", "%s is not a method of %s.", call.Method, a.typ)
}

func notFound(code, id string) backend.Reply {
	return fail(http.StatusNotFound, code, "The resource %s was not found.", id)
}

func invalid(format string, args ...any) backend.Reply {
	return fail(http.StatusBadRequest, "ValidationError", format, args...)
}

// serveTail serves lists and actions.
func (c *Cloud) serveTail(call *backend.Call, a address) backend.Reply {
	holder := c.resources[key(a.id)]
	everything := a.tail == "resources"
	switch {
	case a.id != "" && holder == nil:
		return notFound("ResourceNotFound", a.id)
	case call.Method == http.MethodGet && a.id == "" && a.tail == "providers":
		return reply(http.StatusOK, object{"value": c.providers})
	case call.Method == http.MethodPost && a.tail == "listSecrets" && holder != nil && holder.rule.Secrets:
		return reply(http.StatusOK, holder.body["properties"])
	case call.Method != http.MethodGet || (!everything && c.rules[strings.ToLower(a.tailType)] == nil):
		return fail(http.StatusNotImplemented, "NotImplemented", "The local cloud does not serve %s %s.", call.Method, call.Path)
	}
	list := []object{}
	for _, k := range slices.Sorted(maps.Keys(c.resources)) {
		if r := c.resources[k]; strings.HasPrefix(k, key(call.Path)) || (everything && holder != nil && key(r.parent) == key(a.id)) {
			if everything || strings.EqualFold(r.typ, a.tailType) {
				list = append(list, r.view())
			}
		}
	}
	return reply(http.StatusOK, object{"value": list})
}

// write stores next, whose body is what the request is laid over.
func (c *Cloud) write(call *backend.Call, next, old *resource) backend.Reply {
	var given object
	if len(call.Body) > 0 || !next.rule.Link {
		if err := json.Unmarshal(call.Body, &given); err != nil {
			return fail(http.StatusBadRequest, "InvalidRequestContent", "The request is not a JSON object: %v.", err)
		}
	}
	next.body = merged(next.body, given)
	operations, err := next.importDocument()
	if err != nil {
		return invalid("Parsing error: %v.", err)
	}
	next.complete()
	if refusal, ok := c.check(next, old); !ok {
		return refusal
	}
	c.resources[key(next.id)] = next
	if operations != nil {
		c.removeUnder(next.id + "/operations")
		c.addChildren(next, operations)
	}
	status := http.StatusOK
	if old == nil {
		status = http.StatusCreated
		c.addChildren(next, next.rule.Children)
	} else if next.rule.Long[strings.ToLower(call.Method)] != "" && !call.Outsider {
		status = http.StatusAccepted
	}
	header := c.startOperation(call, next)
	answer := reply(status, next.view())
	answer.Header = header
	return answer
}

// complete adds what the server sets, and drops what it does not keep.
func (r *resource) complete() {
	own := object{"id": r.id, "name": r.name, "type": r.typ}
	if r.rule.Revisions {
		_, revision, _ := strings.Cut(r.name, ";rev=")
		own["properties"] = object{"apiRevision": cmp.Or(revision, "1")}
	}
	r.body = merged(merged(merged(named(r.rule.Defaults, r.name), r.body), r.rule.Fixed), own)
	for _, path := range r.rule.InputOnly {
		unset(r.body, path)
	}
}

func (c *Cloud) check(next, old *resource) (refusal backend.Reply, ok bool) {
	for _, path := range next.rule.Required {
		if value := field(next.body, path); value == nil || value == "" {
			return invalid("The field %s is required.", path), false
		}
	}
	for _, path := range next.rule.Holds {
		if id := text(next.body, path); id != "" && c.resources[key(id)] == nil {
			return invalid("The field %s names %s, which does not exist.", path, id), false
		}
	}
	switch {
	case next.rule.Link && c.resources[key(next.linked())] == nil:
		return invalid("%s does not exist.", next.linked()), false
	case old != nil && location(old) != location(next):
		return fail(http.StatusConflict, "InvalidResourceLocation", "The resource already exists in %s.", location(old)), false
	case old == nil && next.rule.Graveyard != "" && c.resources[key(next.grave())] != nil:
		return fail(http.StatusConflict, "ServiceAlreadyExistsInSoftDeletedState", "Purge %s to use its name again.", next.grave()), false
	}
	return refusal, true
}

func location(r *resource) string {
	return strings.ToLower(strings.ReplaceAll(text(r.body, "location"), " ", ""))
}

func (r *resource) grave() string {
	subscription, types := strings.Split(r.id, "/")[2], strings.Split(r.rule.Graveyard, "/")
	return fmt.Sprintf("/subscriptions/%s/providers/%s/locations/%s/%s/%s", subscription, types[0], location(r), types[len(types)-1], r.name)
}

func (c *Cloud) addChildren(parent *resource, children map[string]object) {
	for path, body := range children {
		c.add(parent.id+"/"+path, body)
	}
}

func (c *Cloud) add(id string, body object) {
	a, _ := parseAddress(id)
	r := &resource{address: a, rule: c.rules[strings.ToLower(a.typ)], body: body}
	r.complete()
	c.resources[key(id)] = r
}

func (c *Cloud) delete(call *backend.Call, r *resource) backend.Reply {
	for k, other := range c.resources {
		for _, path := range other.rule.Holds {
			if key(text(other.body, path)) == key(r.id) && !strings.HasPrefix(k, key(r.id)) {
				return invalid("%s is in use by %s.", r.id, other.id)
			}
		}
	}
	c.removeUnder(r.id)
	if header := c.startOperation(call, r); header != nil {
		return backend.Reply{Status: http.StatusAccepted, Header: header}
	}
	return backend.Reply{Status: http.StatusOK}
}

func (c *Cloud) removeUnder(id string) {
	for k, r := range c.resources {
		if strings.HasPrefix(k, key(id)) || (r.rule.Link && key(r.linked()) == key(id)) {
			delete(c.resources, k)
			if r.rule.Graveyard != "" {
				c.add(r.grave(), object{"location": r.body["location"], "properties": object{"serviceId": r.id}})
			}
		}
	}
}

// startOperation returns the headers that tell a client to poll, or nil if the
// call is over already.
func (c *Cloud) startOperation(call *backend.Call, r *resource) http.Header {
	state := r.rule.Long[strings.ToLower(call.Method)]
	if state == "" || call.Outsider {
		return nil
	}
	r.state, r.busyUntil = state, time.Now().Add(operationTime)
	c.operations = append(c.operations, r.busyUntil)
	link := fmt.Sprintf("https://%s%s%d?api-version=%s", managementHost, operationsPath, len(c.operations)-1, call.Query.Get("api-version"))
	header := http.Header{"Retry-After": {"1"}}
	header.Set("Azure-AsyncOperation", link)
	return header
}

func (c *Cloud) poll(number string) backend.Reply {
	n, err := strconv.Atoi(number)
	if err != nil || n < 0 || n >= len(c.operations) {
		return notFound("OperationNotFound", operationsPath+number)
	}
	if time.Now().Before(c.operations[n]) {
		answer := reply(http.StatusOK, object{"name": number, "status": "InProgress"})
		answer.Header = http.Header{"Retry-After": {"1"}}
		return answer
	}
	return reply(http.StatusOK, object{"name": number, "status": "Succeeded"})
}
