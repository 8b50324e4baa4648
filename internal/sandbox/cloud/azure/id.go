package azure

import (
	"net/url"
	"slices"
	"strings"
)

// An address is a path within a subscription, taken apart.
type address struct {
	// id is the resource's. For a collection or an action, it is that of what holds it.
	id, name string
	// typ is such as Microsoft.ApiManagement/service/apis.
	typ string
	// parent is the ID of the resource that holds it; empty in a subscription.
	parent string
	// tail is a last, unpaired segment, and tailType the type that it would list.
	tail, tailType string
}

func parseAddress(path string) (a address, ok bool) {
	path, err := url.PathUnescape(path)
	segments := strings.Split(strings.Trim(path, "/"), "/")
	if err != nil || len(segments) < 2 || !strings.EqualFold(segments[0], "subscriptions") || slices.Contains(segments, "") {
		return a, false
	}
	at := "/subscriptions/" + segments[1]
	var types []string
	for rest := segments[2:]; len(rest) > 0; rest = rest[2:] {
		if len(rest) == 1 {
			a.tail, a.tailType = rest[0], strings.Join(append(types, rest[0]), "/")
			break
		}
		at += "/" + rest[0] + "/" + rest[1]
		if strings.EqualFold(rest[0], "providers") {
			types = []string{rest[1]}
			continue
		}
		types = append(types, rest[0])
		a = address{id: at, name: rest[1], typ: strings.Join(types, "/"), parent: a.id}
		if strings.EqualFold(rest[0], "locations") {
			a.id = "" // Every location exists.
		}
	}
	return a, true
}

// key gives the spelling of an ID under which its resource is stored. The first
// revision of anything is the current one.
func key(id string) string {
	return strings.ReplaceAll(strings.ToLower(id)+"/", ";rev=1/", "/")
}

// linked gives the ID of what a link leads to: SERVICE/apis/A for SERVICE/products/P/apis/A.
func (a address) linked() string {
	parent, _ := parseAddress(a.parent)
	return parent.parent + strings.TrimPrefix(a.id, a.parent)
}
