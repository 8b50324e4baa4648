package google

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// An object is decoded JSON, with json.Number for numbers. Its shape is known
// only at run time, from a discovery document.
type object = map[string]any

// encode cannot fail, since all that it is given is made of JSON's own types.
func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

func decode(data []byte, v any) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	if err := d.Decode(v); err != nil {
		return err
	}
	if rest := bytes.TrimSpace(data[d.InputOffset():]); len(rest) > 0 {
		return fmt.Errorf("%d bytes follow the value", len(rest))
	}
	return nil
}

func clone(v any) any {
	switch v := v.(type) {
	case object:
		if v == nil {
			return nil
		}
		out := make(object, len(v))
		for key, item := range v {
			out[key] = clone(item)
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = clone(item)
		}
		return out
	}
	return v
}

func cloneObject(o object) object {
	if o == nil {
		return object{}
	}
	return clone(o).(object)
}

func equal(a, b any) bool { return text(a) == text(b) }

// text is a scalar as written, "" for nothing, and JSON for the rest.
func text(v any) string {
	switch v := v.(type) {
	case nil:
		return ""
	case string:
		return v
	case json.Number:
		return string(v)
	}
	return string(encode(v))
}

// truthy is false for nothing, false, "", and empty lists and objects.
func truthy(v any) bool {
	switch v := v.(type) {
	case bool:
		return v
	case string:
		return v != ""
	case []any:
		return len(v) > 0
	case object:
		return len(v) > 0
	}
	return v != nil
}

// asList makes a lone value a list of one.
func asList(v any) []any {
	if list, ok := v.([]any); ok || v == nil {
		return list
	}
	return []any{v}
}

func dig(v any, path ...string) any {
	for _, name := range path {
		o, _ := v.(object)
		v = o[name]
	}
	return v
}

// plant sets a nested field, or removes it if v is nil.
func plant(o object, path []string, v any) {
	last := len(path) - 1
	for _, name := range path[:last] {
		next, ok := o[name].(object)
		if !ok {
			if v == nil {
				return
			}
			next = object{}
			o[name] = next
		}
		o = next
	}
	if v == nil {
		delete(o, path[last])
	} else {
		o[path[last]] = v
	}
}

// merge applies a JSON merge patch.
func merge(into, patch object) {
	for name, v := range patch {
		inner, isObject := v.(object)
		switch {
		case v == nil:
			delete(into, name)
		case isObject:
			existing, ok := into[name].(object)
			if !ok {
				existing = object{}
				into[name] = existing
			}
			merge(existing, inner)
		default:
			into[name] = v
		}
	}
}

func camel(snake string) string {
	if !strings.Contains(snake, "_") {
		return snake
	}
	var out strings.Builder
	up := false
	for _, r := range snake {
		if up {
			r = unicode.ToUpper(r)
		}
		if up = r == '_'; !up {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func randomHex(n int) string {
	raw := make([]byte, n/2+1)
	_, _ = rand.Read(raw) // documented never to fail
	return hex.EncodeToString(raw)[:n]
}

func cutLast(path string) (dir, base string) {
	i := strings.LastIndex(path, "/")
	return path[:max(i, 0)], path[i+1:]
}

// segmentAfter returns the ID that follows a collection's name in a path.
func segmentAfter(path, collection string) string {
	_, rest, _ := strings.Cut("/"+path, "/"+collection+"/")
	id, _, _ := strings.Cut(rest, "/")
	return id
}
