package dcl

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"
)

// alternativesText matches DCL's words for too many or too few of some fields. It gives
// their Go names, and not the object that has them.
var alternativesText = regexp.MustCompile(`values? set: \[([\w ]+)\]`)

// nameAlternatives rewrites such an error with the paths of the fields.
func nameAlternatives(root *lib.Property, desired any, message string) string {
	m := alternativesText.FindStringSubmatch(message)
	if m == nil {
		return message
	}
	if paths := faultyAlternatives(root, "", desired, strings.Fields(m[1])); paths != nil {
		return strings.Replace(message, "["+m[1]+"]", strings.Join(paths, ", "), 1)
	}
	return message
}

// faultyAlternatives finds the first object that can have all the fields, and does not have just one.
func faultyAlternatives(p *lib.Property, at string, desired any, goNames []string) (paths []string) {
	list, _ := desired.([]any)
	for i := 0; i < len(list) && paths == nil; i++ {
		paths = faultyAlternatives(child(p, ""), fmt.Sprintf("%s[%d]", at, i), list[i], goNames)
	}
	object, isObject := desired.(map[string]any)
	if !isObject || p == nil {
		return paths
	}
	set := 0
	for _, name := range slices.Sorted(maps.Keys(p.Properties)) {
		if slices.Contains(goNames, p.Properties[name].GoName) {
			paths = append(paths, strings.TrimPrefix(at+"."+name, "."))
			if !empty(object[name]) {
				set++
			}
		}
	}
	if len(paths) == len(goNames) && set != 1 {
		return paths
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if paths = faultyAlternatives(child(p, name), at+"."+name, object[name], goNames); paths != nil {
			return paths
		}
	}
	return nil
}
