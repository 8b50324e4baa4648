package google

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A filter is one stage of an expression.
type filter struct {
	args  int  // how many it takes; -1 for any number
	total bool // it is run on nothing too; other filters pass nothing on
	run   func(s *scope, in any, args []any) any
}

func (f filter) bind(in evaluator, args []evaluator) evaluator {
	return func(s *scope) any {
		v := in(s)
		if v == nil && !f.total {
			return nil
		}
		values := make([]any, len(args))
		for i, arg := range args {
			values[i] = arg(s)
		}
		return f.run(s, v, values)
	}
}

func filters() map[string]filter {
	all := logicFilters()
	for _, group := range []map[string]filter{textFilters(), generatingFilters(), collectionFilters(), cloudFilters()} {
		maps.Copy(all, group)
	}
	return all
}

func logic(args int, f func(in any, args []any) any) filter {
	return filter{args, true, func(_ *scope, in any, args []any) any { return f(in, args) }}
}

func pure(args int, f func(in any, args []any) any) filter {
	p := logic(args, f)
	p.total = false
	return p
}

func onText(args int, f func(in string, args []string) any) filter {
	return pure(args, func(in any, args []any) any {
		texts := make([]string, len(args))
		for i, arg := range args {
			texts[i] = text(arg)
		}
		return f(text(in), texts)
	})
}

func choose(condition bool, yes, no any) any {
	if condition {
		return yes
	}
	return no
}

func among(v any, list []any) bool {
	return slices.ContainsFunc(list, func(item any) bool { return equal(v, item) })
}

func toInt(v any) int {
	n, _ := strconv.Atoi(text(v)) // what is not a number counts as 0
	return n
}

func number(n int) json.Number { return json.Number(strconv.Itoa(n)) }

func logicFilters() map[string]filter {
	return map[string]filter{
		"or":     logic(1, func(in any, a []any) any { return choose(truthy(in), in, a[0]) }),
		"then":   logic(1, func(in any, a []any) any { return choose(truthy(in), a[0], nil) }),
		"not":    logic(0, func(in any, _ []any) any { return !truthy(in) }),
		"is":     logic(-1, func(in any, a []any) any { return among(in, a) }),
		"except": logic(-1, func(in any, a []any) any { return choose(among(in, a), nil, in) }),
		"plus":   logic(1, func(in any, a []any) any { return number(toInt(in) + toInt(a[0])) }),
		"below":  pure(1, func(in any, a []any) any { return toInt(in) < toInt(a[0]) }),
		"above":  pure(1, func(in any, a []any) any { return toInt(in) > toInt(a[0]) }),
	}
}

func textFilters() map[string]filter {
	return map[string]filter{
		"string": onText(0, func(in string, _ []string) any { return in }),
		"upper":  onText(0, func(in string, _ []string) any { return strings.ToUpper(in) }),
		"lower":  onText(0, func(in string, _ []string) any { return strings.ToLower(in) }),
		"prefix": onText(-1, func(in string, a []string) any { return strings.Join(a, "") + in }),
		"base64": onText(0, func(in string, _ []string) any { return base64.StdEncoding.EncodeToString([]byte(in)) }),
		"last":   onText(0, func(in string, _ []string) any { return in[strings.LastIndex(in, "/")+1:] }),
		"after":  onText(1, func(in string, a []string) any { return orNothing(segmentAfter(in, a[0])) }),
		"matches": onText(1, func(in string, a []string) any {
			ok, err := regexp.MatchString(a[0], in)
			return ok && err == nil
		}),
		"replace": onText(2, func(in string, a []string) any {
			re, err := regexp.Compile(a[0])
			if err != nil {
				return nil
			}
			return re.ReplaceAllString(in, a[1])
		}),
		"json": onText(0, func(in string, _ []string) any {
			var v any
			if decode([]byte(in), &v) != nil {
				return in
			}
			return string(encode(v))
		}),
	}
}

func generatingFilters() map[string]filter {
	return map[string]filter{
		"hex":    pure(0, func(in any, _ []any) any { return randomHex(min(max(toInt(in), 0), 1024)) }),
		"digits": pure(0, func(in any, _ []any) any { return digitsOf(uuid(), toInt(in)) }),
		"number": onText(1, func(in string, a []string) any { return digitsOf(in, toInt(a[0])) }),
		"hash": logic(0, func(in any, _ []any) any {
			sum := sha256.Sum256(encode(choose(truthy(in), in, nil)))
			return base64.URLEncoding.EncodeToString(sum[:8])
		}),
		"fromNow": onText(0, func(in string, _ []string) any {
			d, err := time.ParseDuration(in)
			return choose(err == nil, timestamp(time.Now().Add(d)), nil)
		}),
		"address": onText(1, func(in string, a []string) any {
			network, err := netip.ParsePrefix(in)
			if err != nil {
				return nil
			}
			raw, carry := network.Masked().Addr().AsSlice(), toInt(a[0])
			for i := len(raw) - 1; i >= 0; i-- {
				carry += int(raw[i])
				raw[i], carry = byte(carry), carry>>8
			}
			addr, _ := netip.AddrFromSlice(raw)
			return addr.String()
		}),
	}
}

func fieldOf(v, path any) any { return dig(v, strings.Split(text(path), ".")...) }

func collectionFilters() map[string]filter {
	return map[string]filter{
		"entries": pure(0, func(in any, _ []any) any {
			members, _ := in.(object)
			var entries []any
			for _, key := range slices.Sorted(maps.Keys(members)) {
				entries = append(entries, object{"key": key, "value": members[key]})
			}
			return entries
		}),
		"with": logic(2, func(in any, a []any) any {
			members, _ := in.(object)
			out := object{}
			maps.Copy(out, members)
			out[text(a[0])] = a[1]
			return out
		}),
		"over": pure(1, func(in any, a []any) any {
			out := object{}
			for _, layer := range []any{a[0], in} {
				members, _ := layer.(object)
				maps.Copy(out, members)
			}
			return out
		}),
		"count": logic(0, func(in any, _ []any) any { return number(len(asList(in))) }),
		"first": pure(0, func(in any, _ []any) any { return append(asList(in), nil)[0] }),
		"get":   pure(1, func(in any, a []any) any { return fieldOf(in, a[0]) }),
		"where": pure(2, func(in any, a []any) any {
			return slices.DeleteFunc(slices.Clone(asList(in)), func(item any) bool { return !equal(fieldOf(item, a[0]), a[1]) })
		}),
		"filter": pure(1, func(in any, a []any) any {
			f, err := parseFilter(text(a[0]))
			return slices.DeleteFunc(slices.Clone(asList(in)), func(item any) bool {
				o, _ := item.(object)
				return err != nil || !f.match(o, nil)
			})
		}),
		"sort": pure(-1, func(in any, by []any) any {
			list := asList(in)
			slices.SortStableFunc(list, func(a, b any) int {
				if len(by) > 0 {
					a, b = fieldOf(a, by[0]), fieldOf(b, by[0])
				}
				return cmp.Or(cmp.Compare(toInt(a), toInt(b)), cmp.Compare(text(a), text(b)))
			})
			return list
		}),
		"unprefix": pure(1, func(in any, a []any) any {
			o, _ := in.(object)
			out := object{}
			for name, v := range o {
				if rest, ok := strings.CutPrefix(name, text(a[0])); ok && rest != "" {
					out[strings.ToLower(rest[:1])+rest[1:]] = v
				}
			}
			return out
		}),
		"without": pure(-1, func(in any, names []any) any {
			o, _ := in.(object)
			for _, name := range names {
				delete(o, text(name))
			}
			return in
		}),
	}
}

// cloudFilters look at other resources, or hand out credentials.
func cloudFilters() map[string]filter {
	in := func(args int, f func(s *scope, in string, args []any) any) filter {
		return filter{args, false, func(s *scope, v any, args []any) any { return f(s, text(v), args) }}
	}
	return map[string]filter{
		"enum":     in(-1, func(s *scope, field string, values []any) any { return s.enum(field, values) }),
		"relative": in(0, func(_ *scope, ref string, _ []any) any { return relative(ref) }),
		"numbered": in(0, func(_ *scope, path string, _ []any) any {
			id := segmentAfter(path, "projects")
			return strings.Replace(path, "projects/"+id, "projects/"+projectNumber(id), 1)
		}),
		"link": in(0, func(s *scope, ref string, _ []any) any {
			if ref = relative(ref); !strings.Contains(ref, "/") {
				return ref
			} else if !strings.HasPrefix(ref, "projects/") && !strings.HasPrefix(ref, "locations/") {
				ref = "projects/" + s.projectID() + "/" + ref
			}
			return "https://www.googleapis.com/compute/v1/" + ref
		}),
		"fetch": in(0, func(s *scope, ref string, _ []any) any {
			if other, err := s.open(ref); err == nil {
				return other.self
			}
			return nil
		}),
		"list": in(0, func(s *scope, collection string, _ []any) any {
			list := []any{}
			for _, r := range s.cloud.store.find(s.target.service.name).members(strings.Split(collection, "/")) {
				list = append(list, r.object())
			}
			return list
		}),
		"users": in(0, func(s *scope, path string, _ []any) any {
			list := []any{}
			for _, r := range s.cloud.store.usersOf(s.target.service.name + "/" + path) {
				list = append(list, "//"+r.key())
			}
			return list
		}),
		"token": in(0, func(_ *scope, email string, _ []any) any { return keyedToken("impersonated", email) }),
		"keyFile": in(1, func(s *scope, email string, a []any) any {
			file, err := s.cloud.keyFile(email, text(a[0]))
			return choose(err == nil, string(file), nil)
		}),
	}
}

var linkPrefix = regexp.MustCompile(`^https://[^/]+/([a-z]+/)?(v\d\w*|beta|alpha)/`)

func relative(ref string) string { return linkPrefix.ReplaceAllString(ref, "") }
