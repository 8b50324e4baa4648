package azure

import "strings"

// An object is decoded JSON.
type object = map[string]any

func field(o object, path string) any {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		return o[name]
	}
	inner, _ := o[name].(object)
	return field(inner, rest)
}

func text(o object, path string) string {
	s, _ := field(o, path).(string)
	return s
}

func unset(o object, path string) {
	if name, rest, nested := strings.Cut(path, "."); !nested {
		delete(o, name)
	} else if inner, ok := o[name].(object); ok {
		unset(inner, rest)
	}
}

// merged lays over on under, as a JSON merge patch does, and changes neither.
func merged(under, over object) object {
	out := make(object, len(under))
	for name, value := range under {
		if inner, ok := value.(object); ok {
			value = merged(inner, nil)
		}
		out[name] = value
	}
	for name, value := range over {
		switch value := value.(type) {
		case nil:
			delete(out, name)
		case object:
			inner, _ := out[name].(object)
			out[name] = merged(inner, value)
		default:
			out[name] = value
		}
	}
	return out
}

// named returns a rule's values with ${name} filled in.
func named(values object, name string) object {
	out := make(object, len(values))
	for key, value := range values {
		switch v := value.(type) {
		case string:
			value = strings.ReplaceAll(v, "${name}", name)
		case object:
			value = named(v, name)
		}
		out[key] = value
	}
	return out
}
