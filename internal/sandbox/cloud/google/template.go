package google

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A template is a YAML value whose strings may hold ${expressions}.
type template struct{ eval evaluator }

// An evaluator returns nil for "nothing".
type evaluator func(*scope) any

func (t *template) value(s *scope) any {
	if t == nil {
		return nil
	}
	return t.eval(s)
}

func (t *template) UnmarshalYAML(n *yaml.Node) (err error) {
	t.eval, err = compile(n)
	return err
}

func compile(n *yaml.Node) (evaluator, error) {
	switch n.Kind {
	case yaml.AliasNode:
		return compile(n.Alias)
	case yaml.SequenceNode, yaml.MappingNode:
		return compileCollection(n)
	}
	if tag := n.ShortTag(); tag != "!!str" && tag != "!!timestamp" {
		var v any
		if err := decode([]byte(n.Value), &v); err != nil {
			return nil, fmt.Errorf("line %d: %q is not a JSON value: quote it", n.Line, n.Value)
		}
		return constant(v), nil
	}
	e, err := compileString(n.Value)
	if err != nil {
		return nil, fmt.Errorf("line %d: %q: %w", n.Line, n.Value, err)
	}
	return e, nil
}

func constant(v any) evaluator { return func(*scope) any { return v } }

func compileCollection(n *yaml.Node) (evaluator, error) {
	parts := make([]evaluator, len(n.Content))
	for i, child := range n.Content {
		var err error
		if parts[i], err = compile(child); err != nil {
			return nil, err
		}
	}
	if n.Kind == yaml.SequenceNode {
		return func(s *scope) any {
			list := []any{}
			for _, part := range parts {
				if v := part(s); v != nil {
					list = append(list, v)
				}
			}
			return list
		}, nil
	}
	return func(s *scope) any {
		o := object{}
		for pair := range slices.Chunk(parts, 2) {
			if v := pair[1](s); v != nil {
				o[text(pair[0](s))] = v
			}
		}
		return o
	}, nil
}

var (
	expression = regexp.MustCompile(`\$\{((?:'[^']*'|[^'}])*)\}`)
	word       = regexp.MustCompile(`'[^']*'|\||[^\s|']+`)
	integer    = regexp.MustCompile(`^(0|-?[1-9]\d*)$`)
)

// compileString keeps the type of an expression that stands alone. Text around
// an expression that gives nothing is nothing too.
func compileString(source string) (evaluator, error) {
	var parts []evaluator
	for source != "" {
		at := expression.FindStringSubmatchIndex(source)
		if at == nil {
			if strings.Contains(source, "${") {
				return nil, errors.New("an expression is not closed")
			}
			parts = append(parts, constant(source))
			break
		}
		if at[0] > 0 {
			parts = append(parts, constant(source[:at[0]]))
		}
		e, err := compilePipeline(word.FindAllString(source[at[2]:at[3]], -1))
		if err != nil {
			return nil, err
		}
		parts, source = append(parts, e), source[at[1]:]
	}
	if len(parts) == 1 {
		return parts[0], nil
	}
	return func(s *scope) any {
		var out strings.Builder
		for _, part := range parts {
			v := part(s)
			if v == nil {
				return nil
			}
			out.WriteString(text(v))
		}
		return out.String()
	}, nil
}

// compilePipeline reads: operand { "|" filter { operand } }.
func compilePipeline(words []string) (evaluator, error) {
	bar := len(words) - 1
	for bar >= 0 && words[bar] != "|" {
		bar--
	}
	if bar < 0 && len(words) == 1 {
		return compileOperand(words[0])
	}
	if bar < 0 || bar == len(words)-1 {
		return nil, errors.New("want a value, then any number of | FILTER ARGUMENTS")
	}
	in, err := compilePipeline(words[:bar])
	if err != nil {
		return nil, err
	}
	name, operands := words[bar+1], words[bar+2:]
	f, ok := filters()[name]
	if !ok {
		return nil, fmt.Errorf("there is no filter %q", name)
	}
	if f.args >= 0 && f.args != len(operands) {
		return nil, fmt.Errorf("the filter %s takes %d arguments", name, f.args)
	}
	args := make([]evaluator, len(operands))
	for i, operand := range operands {
		if args[i], err = compileOperand(operand); err != nil {
			return nil, err
		}
	}
	return f.bind(in, args), nil
}

func compileOperand(w string) (evaluator, error) {
	switch {
	case strings.HasPrefix(w, "'"):
		return constant(strings.Trim(w, "'")), nil
	case integer.MatchString(w):
		return constant(json.Number(w)), nil
	case w == "true" || w == "false":
		return constant(w == "true"), nil
	}
	path := strings.Split(w, ".")
	root, ok := variables()[path[0]]
	if !ok {
		return nil, fmt.Errorf("there is no variable %q", path[0])
	}
	return func(s *scope) any { return clone(dig(root(s), path[1:]...)) }, nil
}

// assignments give values to fields, in order. Nested mappings and dotted keys mean the same.
type assignments []assignment

type assignment struct {
	// path may have segments "name?" (only if it is there) and "name[]" (in each element).
	path  []string
	value evaluator
}

func (a *assignments) UnmarshalYAML(n *yaml.Node) error { return a.read(nil, n) }

func (a *assignments) read(prefix []string, n *yaml.Node) error {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if prefix == nil && n.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: want a mapping of fields to values", n.Line)
	}
	if prefix != nil && (n.Kind != yaml.MappingNode || len(n.Content) == 0) {
		value, err := compile(n)
		*a = append(*a, assignment{prefix, value})
		return err
	}
	for pair := range slices.Chunk(n.Content, 2) {
		if err := a.read(slices.Concat(prefix, strings.Split(pair[0].Value, ".")), pair[1]); err != nil {
			return err
		}
	}
	return nil
}

// apply sets the fields of o. With keep, it leaves alone those that have a value.
func (a assignments) apply(s *scope, o object, keep bool) {
	for _, one := range a {
		editAt(o, one.path, func(this object, old any) any {
			if keep && old != nil && old != "" {
				return nil
			}
			inner := *s
			inner.this, inner.value = this, old
			return one.value(&inner)
		})
	}
}

// editAt gives each field at path the result of edit, unless that is nil.
func editAt(o object, path []string, edit func(this object, old any) any) {
	name := strings.TrimRight(path[0], "?[]")
	switch rest := path[1:]; {
	case strings.HasSuffix(path[0], "[]"):
		list, _ := o[name].([]any)
		for i, item := range list {
			if len(rest) == 0 {
				if v := edit(o, item); v != nil {
					list[i] = v
				}
			} else if inner, ok := item.(object); ok {
				editAt(inner, rest, edit)
			}
		}
	case o[name] == nil && name != path[0]:
	case len(rest) == 0:
		if v := edit(o, o[name]); v != nil {
			o[name] = v
		}
	default:
		inner, ok := o[name].(object)
		if !ok {
			inner = object{}
		}
		if editAt(inner, rest, edit); len(inner) > 0 {
			o[name] = inner
		}
	}
}
