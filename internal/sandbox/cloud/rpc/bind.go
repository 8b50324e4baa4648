package rpc

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/backend"
)

var (
	variable   = regexp.MustCompile(`\{([\w.]+)[^}]*\}`)
	underscore = regexp.MustCompile(`_[a-z]`)
)

func jsonName(field string) string {
	return underscore.ReplaceAllStringFunc(field, func(s string) string { return strings.ToUpper(s[1:]) })
}

// bind shares a request's fields out to the path, the body and the query, as the
// method's HTTP rule says.
func bind(call *backend.Call, method protoreflect.MethodDescriptor, request proto.Message) error {
	rule, _ := proto.GetExtension(method.Options(), annotations.E_Http).(*annotations.HttpRule)
	verb, pattern := route(rule)
	if pattern == "" {
		return fmt.Errorf("%s has no REST form", method.FullName())
	}
	text, err := protojson.Marshal(request)
	if err != nil {
		return err
	}
	var fields map[string]any
	if err := json.Unmarshal(text, &fields); err != nil {
		return err
	}
	path := variable.ReplaceAllStringFunc(pattern, func(match string) string {
		return take(fields, strings.Split(jsonName(variable.FindStringSubmatch(match)[1]), "."))
	})
	call.Method, call.Path, call.Query, call.Body = verb, (&url.URL{Path: path}).EscapedPath(), url.Values{}, nil
	switch name := jsonName(rule.GetBody()); name {
	case "":
	case "*":
		call.Body, err = json.Marshal(fields)
		return err
	default:
		call.Body, err = json.Marshal(fields[name])
		delete(fields, name)
	}
	for name, value := range fields {
		call.Query.Set(name, fmt.Sprint(value))
	}
	return err
}

func route(rule *annotations.HttpRule) (verb, pattern string) {
	for verb, pattern := range map[string]string{
		http.MethodGet: rule.GetGet(), http.MethodPut: rule.GetPut(), http.MethodPost: rule.GetPost(),
		http.MethodPatch: rule.GetPatch(), http.MethodDelete: rule.GetDelete(),
	} {
		if pattern != "" {
			return verb, pattern
		}
	}
	return "", ""
}

// take removes the string at a path and returns it.
func take(fields map[string]any, path []string) string {
	if len(path) > 1 {
		inner, _ := fields[path[0]].(map[string]any)
		return take(inner, path[1:])
	}
	value, _ := fields[path[0]].(string)
	delete(fields, path[0])
	return value
}
