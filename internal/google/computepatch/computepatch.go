// Package computepatch finishes the updates of Compute Engine's resources. Their PATCH is a
// JSON merge patch, and providers leave empty values out of it, so a field that an edit
// empties keeps its value. One more patch, which names those fields, clears them.
package computepatch

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/google/rest"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A Leftover is a value that an update was to empty, and that the resource still has.
type Leftover struct {
	// Path is in the engine's names.
	Path []string
	Live any
	// Zero is the false or 0 that is declared, or nil if the field is to go.
	Zero any
}

var link = regexp.MustCompile(`^https://(?:www|compute)\.googleapis\.com(/compute/\w+(?:/\w[\w.:-]*)+)$`)

// Address gives the URL of the resource with these values, or "" if it is not Compute Engine's.
func Address(values engine.Object) string {
	for _, name := range []string{"self_link", "selfLink"} {
		text, _ := values[name].(string)
		if m := link.FindStringSubmatch(text); m != nil {
			return "https://compute.googleapis.com" + m[1]
		}
	}
	return ""
}

// Leftovers holds an update's changes against the values that it ended with.
func Leftovers(changes []engine.Change, declared, after engine.Object) (found []Leftover) {
	for _, c := range changes {
		live := at(after, c.Path)
		if !isEmpty(c.To) || isEmpty(c.From) || isEmpty(live) {
			continue
		}
		switch want := at(declared, c.Path); want.(type) {
		case bool, int64, float64:
			found = append(found, Leftover{c.Path, live, want})
		default:
			found = append(found, Leftover{c.Path, live, nil})
		}
	}
	return found
}

func isEmpty(v any) bool {
	switch v := v.(type) {
	case []any:
		return len(v) == 0
	case engine.Object:
		return len(v) == 0
	}
	return v == nil || v == "" || v == false || v == int64(0) || v == float64(0)
}

func at(v any, path []string) any {
	for _, name := range path {
		object, _ := v.(engine.Object)
		v = object[name]
	}
	return v
}

// Clear patches away the leftovers that it can find in the resource, and reports whether it sent
// anything. The others, and those of a resource that has no PATCH, are for the next plan to report.
func Clear(ctx context.Context, client rest.Client, address string, leftovers []Leftover) (sent bool, err error) {
	var resource engine.Object
	if err := client.JSON(ctx, http.MethodGet, address, nil, &resource); err != nil {
		return false, err
	}
	patch := patchFor(resource, leftovers)
	if patch == nil {
		return false, nil
	}
	var op operation
	err = client.JSON(ctx, http.MethodPatch, address, patch, &op)
	if slices.Contains([]int{http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}, rest.Status(err)) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, op.await(ctx, client)
}

func patchFor(resource engine.Object, leftovers []Leftover) engine.Object {
	patch := engine.Object{}
	for _, l := range leftovers {
		path, within := l.locate(resource), patch
		if path == nil {
			continue
		}
		for _, name := range path[:len(path)-1] {
			if _, ok := within[name].(engine.Object); !ok {
				within[name] = engine.Object{}
			}
			within = within[name].(engine.Object)
		}
		if within[path[len(path)-1]] = l.Zero; isList(l.Live) {
			within[path[len(path)-1]] = []any{}
		}
	}
	if len(patch) == 0 {
		return nil
	}
	for _, name := range []string{"name", "fingerprint"} {
		if resource[name] != nil {
			patch[name] = resource[name]
		}
	}
	return patch
}

func isList(v any) bool {
	_, ok := v.([]any)
	return ok
}

// locate gives a leftover's path in the API's names, or nil if that is in doubt. A provider may
// lift a scalar out of an object such as routingConfig, so the only one there with its name
// and value counts too.
func (l Leftover) locate(resource engine.Object) []string {
	var namesakes [][]string
	var exact []string
	_, isObject := l.Live.(engine.Object)
	isScalar, last := !isObject && !isList(l.Live), l.Path[len(l.Path)-1]
	walk(resource, nil, func(path []string, value any) {
		switch {
		case isScalar && text(value) != text(l.Live):
		case slices.Equal(path, l.Path), exact == nil && slices.EqualFunc(path, l.Path, sameName):
			exact = path
		case isScalar && len(l.Path) == 1 && len(path) == 2 && sameName(path[1], last) && strings.HasSuffix(path[0], "Config"):
			namesakes = append(namesakes, path)
		}
	})
	if exact == nil && len(namesakes) == 1 {
		return namesakes[0]
	}
	return exact
}

func text(v any) string {
	if f, ok := v.(float64); ok && f == float64(int64(f)) {
		v = int64(f)
	}
	return fmt.Sprint(v)
}

func sameName(field, attribute string) bool {
	return strings.EqualFold(field, strings.ReplaceAll(attribute, "_", ""))
}

// walk visits the members of an object, and of the objects within it.
func walk(object engine.Object, path []string, visit func(path []string, value any)) {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		at := append(slices.Clip(path), name)
		visit(at, object[name])
		inner, _ := object[name].(engine.Object)
		walk(inner, at, visit)
	}
}
