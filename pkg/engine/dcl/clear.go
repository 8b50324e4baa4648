package dcl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// DCL cannot clear a string or a list: it takes an empty one for an unset one. So it is
// given a placeholder, for which it makes the request and its update mask as for any
// other value, and the transport sends null in the placeholder's stead.
const (
	noText = "pontoon-clears-this-text"
	// noList, anywhere in an element, stands for the whole of the nearest list. So does noNumber.
	noList   = "pontoon-clears-this-list"
	noNumber = int64(2_087_654_321)
)

// withPlaceholders returns a copy of desired that has one for each value that is to be cleared.
func (e edits) withPlaceholders(p *lib.Property, path string, live, desired any) any {
	switch want := desired.(type) {
	case string:
		if want == "" && !empty(live) && (!p.ServerDefault || e.touch(path)) {
			return noText
		}
	case map[string]any:
		have, _ := live.(map[string]any)
		if typeOf(p) == engine.TypeMap && typeOf(element(p)) == engine.TypeString && len(want) == 0 && len(have) > 0 {
			return map[string]any{noText: noList} // Some APIs hold a map as a list of pairs.
		}
		out := maps.Clone(want)
		for name := range p.Properties {
			if want[name] != nil {
				out[name] = e.withPlaceholders(p.Properties[name], strings.TrimPrefix(path+"."+name, "."), have[name], want[name])
			}
		}
		return out
	case []any:
		have, _ := live.([]any)
		if len(want) == 0 && len(have) > 0 && e.touch(path) {
			if elem := standIn(p.Items, have[0]); elem != nil {
				return []any{elem}
			}
		}
		out := slices.Clone(want)
		for i := 0; len(have) == len(want) && typeOf(p.Items) == engine.TypeObject && i < len(want); i++ {
			out[i] = e.withPlaceholders(p.Items, path, have[i], want[i])
		}
		return out
	}
	return desired
}

// standIn gives a valid element that stands for no list at all, or nil if the type has no room for that.
func standIn(p *lib.Property, live any) any {
	switch object, _ := live.(map[string]any); typeOf(p) {
	case engine.TypeString:
		return noList
	case engine.TypeInteger:
		return noNumber
	case engine.TypeMap:
		if typeOf(element(p)) == engine.TypeString {
			return map[string]any{noList: noList}
		}
	case engine.TypeObject:
		// A member that the element has cannot conflict with its others.
		for _, name := range slices.Concat(slices.Sorted(maps.Keys(object)), slices.Sorted(maps.Keys(p.Properties))) {
			if m := p.Properties[name]; m != nil && !m.ReadOnly && !contested(m, object, nil) {
				if member := standIn(m, object[name]); member != nil {
					return overlay(p, object, map[string]any{name: member})
				}
			}
		}
	}
	return nil
}

// withoutPlaceholders returns the request as it is to be sent.
func withoutPlaceholders(req *http.Request) (*http.Request, error) {
	holds := func(text string) bool {
		return strings.Contains(text, noText) || strings.Contains(text, noList) || strings.Contains(text, fmt.Sprint(noNumber))
	}
	if holds(req.URL.String()) {
		return nil, errors.New("DCL cannot clear this field; give it a value, or clear it outside Pontoon")
	} else if req.Body == nil {
		return req, nil
	}
	body, err := io.ReadAll(req.Body)
	if err == nil && holds(string(body)) {
		var value any
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.UseNumber()
		if err = decoder.Decode(&value); err == nil {
			value, _ = cleared(value)
			body, err = json.Marshal(value)
		}
	}
	return withBody(req, body), err
}

// cleared puts nil for the placeholders in v, and reports whether v stands for its list.
func cleared(v any) (_ any, forList bool) {
	switch v := v.(type) {
	case string:
		if strings.Contains(v, noText) {
			return nil, false
		}
		return v, strings.Contains(v, noList) || v == fmt.Sprint(noNumber)
	case json.Number:
		return v, v.String() == fmt.Sprint(noNumber)
	case map[string]any:
		if v[noText] != nil {
			return nil, false
		}
		for name, member := range v {
			var found bool
			v[name], found = cleared(member)
			forList = forList || found
		}
	case []any:
		for i, elem := range v {
			if v[i], forList = cleared(elem); forList {
				return []any{}, false
			}
		}
	}
	return v, forList
}
