package servicemapping

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	strictjson "sigs.k8s.io/json"
)

const (
	maxFileSize = 4 << 20
	maxDepth    = 100
)

// A File is what one file declares.
type File struct {
	Name      string
	Mappings  []*ServiceMapping
	Providers []Provider
}

// Parse reads YAML or JSON that holds ServiceMapping and Provider documents, or
// Lists of them. The name is for errors.
func Parse(name string, data []byte) (*File, error) {
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: the file is over the limit of 4 MiB", name)
	}
	file := &File{Name: name}
	decoder, left := yaml.NewDecoder(bytes.NewReader(data)), maxFileSize
	for {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return file, nil
		} else if err != nil && strings.Contains(err.Error(), "exceeded max depth") {
			return nil, fmt.Errorf("%s: nesting is over the limit of %d", name, maxDepth)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		doc, err := plain(&root, &left)
		if err == nil {
			err = file.add(doc)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
}

// plain turns a YAML document into values that JSON can hold.
func plain(root *yaml.Node, left *int) (any, error) {
	if err := quote(root, 0, left); err != nil {
		return nil, err
	}
	var doc any
	err := root.Decode(&doc)
	return doc, err
}

// quote makes keys and dates text, as JSON needs them. It follows aliases, so that
// the limits hold for what they expand to; left is how many more bytes that may be.
func quote(n *yaml.Node, depth int, left *int) error {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if *left -= len(n.Value) + 1; *left < 0 {
		return errors.New("with its aliases expanded, the file is over the limit of 4 MiB")
	}
	if depth > maxDepth {
		return fmt.Errorf("line %d: nesting is over the limit of %d", n.Line, maxDepth)
	}
	for i, child := range n.Content {
		isKey := n.Kind == yaml.MappingNode && i%2 == 0
		if isKey && child.Kind != yaml.ScalarNode {
			return fmt.Errorf("line %d: a key is not text; put quotes around a template that begins with {{", child.Line)
		}
		if (isKey && child.Tag != "!!merge") || child.Tag == "!!timestamp" {
			child.Tag = "!!str"
		}
		if err := quote(child, depth+1, left); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) add(doc any) error {
	if doc == nil {
		return nil
	}
	object, ok := doc.(map[string]any)
	if !ok {
		return errors.New("a document is not an object with apiVersion and kind")
	}
	kind, _ := object["kind"].(string)
	if kind == "List" || kind == "ServiceMappingList" {
		return f.addItems(object["items"])
	}
	if kind != "ServiceMapping" && kind != "Provider" {
		return fmt.Errorf("kind: %q is not ServiceMapping or Provider", kind)
	}
	if version, _ := object["apiVersion"].(string); version != APIVersion {
		return fmt.Errorf("apiVersion: this release reads %s, not %q", APIVersion, version)
	}
	// A mapping saved from a cluster has a status.
	delete(object, "status")
	if kind == "Provider" {
		return f.addProvider(object)
	}
	mapping := &ServiceMapping{File: f.Name}
	if err := decodeStrict(object, mapping); err != nil {
		return err
	}
	f.Mappings = append(f.Mappings, mapping)
	return mapping.validate()
}

func (f *File) addItems(list any) error {
	items, ok := list.([]any)
	if !ok && list != nil {
		return errors.New("items: want a list")
	}
	for i, item := range items {
		if err := f.add(item); err != nil {
			return fmt.Errorf("items[%d]: %w", i, err)
		}
	}
	return nil
}

func (f *File) addProvider(object map[string]any) error {
	var doc struct {
		metav1.TypeMeta   `json:",inline"`
		metav1.ObjectMeta `json:"metadata"`
		Spec              Provider `json:"spec"`
	}
	if err := decodeStrict(object, &doc); err != nil {
		return err
	}
	switch {
	case doc.Name == "":
		return errors.New("metadata.name: is required")
	case doc.Spec.Name != "":
		return errors.New("spec.name: a Provider is named by metadata.name")
	case doc.Spec.Source == "":
		return errors.New("spec.source: is required")
	}
	doc.Spec.Name = doc.Name
	f.Providers = append(f.Providers, doc.Spec)
	return doc.Spec.validate("spec")
}

func decodeStrict(object map[string]any, into any) error {
	data, err := json.Marshal(object)
	if err != nil {
		return err
	}
	unknown, err := strictjson.UnmarshalStrict(data, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := strings.ReplaceAll(mismatch.Field, ".Binding", "")
		return fmt.Errorf("%s: want %s, not %s", key, typeName(mismatch.Type), mismatch.Value)
	} else if err != nil {
		return err
	}
	return errors.Join(unknown...)
}

func typeName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice:
		return "a list"
	case reflect.String:
		return "text (in quotes, if it looks like a number)"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number of 32 bits"
}
