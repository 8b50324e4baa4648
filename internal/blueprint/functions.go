package blueprint

import (
	"html"
	"regexp"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/ext"
)

func newEnv() (*cel.Env, error) {
	fields, anyMap := cel.MapType(cel.StringType, cel.DynType), cel.MapType(cel.DynType, cel.DynType)
	placeholder := regexp.MustCompile(`\$\{[\w-]+\}`)
	return cel.NewEnv(
		cel.Variable("params", fields), cel.Variable("members", fields),
		cel.Variable("set", cel.MapType(cel.StringType, cel.StringType)),
		cel.Variable("item", cel.DynType), cel.Variable("index", cel.IntType),
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.ParserRecursionLimit(maxDepth),
		ext.Strings(), ext.Lists(), ext.Sets(), ext.Encoders(), ext.Bindings(), ext.TwoVarComprehensions(),
		cel.Function("merge", cel.MemberOverload("map_merge", []*cel.Type{anyMap, anyMap}, anyMap, cel.BinaryBinding(merge))),
		cel.Function("fill", cel.MemberOverload("string_fill", []*cel.Type{cel.StringType, anyMap}, cel.StringType,
			cel.BinaryBinding(func(s, values ref.Val) ref.Val { return fill(placeholder, s, values) }))),
		cel.Function("escapeXML", cel.MemberOverload("string_escape_xml", []*cel.Type{cel.StringType}, cel.StringType,
			cel.UnaryBinding(func(s ref.Val) ref.Val { return types.String(html.EscapeString(string(s.(types.String)))) }))),
	)
}

// merge lays one map over another. CEL has checked the types of the arguments.
func merge(under, over ref.Val) ref.Val {
	merged := map[ref.Val]ref.Val{}
	for _, m := range []traits.Mapper{under.(traits.Mapper), over.(traits.Mapper)} {
		for keys := m.Iterator(); keys.HasNext() == types.True; {
			key := keys.Next()
			merged[key] = m.Get(key)
		}
	}
	return types.NewRefValMap(types.DefaultTypeAdapter, merged)
}

// fill replaces each ${key} in one sweep, so that no value is searched for more.
func fill(placeholder *regexp.Regexp, s, values ref.Val) ref.Val {
	var failure ref.Val
	size := 0
	filled := placeholder.ReplaceAllStringFunc(string(s.(types.String)), func(match string) string {
		found, _ := values.(traits.Mapper).Find(types.String(match[len("${") : len(match)-1]))
		value, ok := found.(types.String)
		switch size += len(value); {
		case failure != nil:
		case !ok:
			failure = types.NewErr("the text has %s, for which no string is given", match)
		case size > maxValueBytes:
			failure = types.NewErr("the filled text is over the limit of %d MiB", maxValueBytes>>20)
		default:
			return string(value)
		}
		return ""
	})
	if failure != nil {
		return failure
	}
	return types.String(filled)
}
