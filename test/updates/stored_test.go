package updates

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// leaves are the scalars of JSON documents as text, by path. Zero values are left out,
// as most APIs do not tell them from none.
type leaves map[string]string

// zeroEnum matches FIELD=VALUE for the names that the discovery documents give to an enum's zero, or say that it means.
var zeroEnum = regexp.MustCompile(`UNSPECIFIED$|=(REDUCE|ALIGN)_NONE$|featureNormType=NONE$|egressOption=PUBLIC_EGRESS$`)

// tellingKey matches the keys that are values themselves: some APIs hold a list as a map, by the
// field that was edited, and some a choice as an empty object.
var tellingKey = regexp.MustCompile(`^(edited|sum|orderedCodeBytes)$`)

func flatten(value any) leaves {
	l := leaves{}
	l.add("", value)
	return l
}

func (l leaves) add(path string, value any) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for name, member := range value {
			l.add(path+"."+name, member)
			if _, isObject := member.(map[string]any); isObject && tellingKey.MatchString(name) {
				l[path+"."+name] = name
			}
		}
	case []any:
		for i, elem := range value {
			l.add(path+"["+strconv.Itoa(i)+"]", elem)
		}
	default:
		if text := fmt.Sprint(value); !slices.Contains([]string{"", "0", "0s", "false"}, text) && !zeroEnum.MatchString(path+"="+text) {
			l[path] = text
		}
	}
}

func storedLeaves(bodies map[string][]byte) leaves {
	l := leaves{}
	for key, body := range bodies {
		var value any
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.UseNumber()
		_ = decoder.Decode(&value) // The cloud encoded it.
		l.add(key+" ", value)
	}
	return l
}

// spells reports whether a stored text stands for a declared value, or for a part of one.
func spells(stored string, value any) bool {
	for _, want := range flatten(value) {
		a, errA := time.ParseDuration(want)
		b, errB := time.ParseDuration(stored)
		if strings.EqualFold(strings.ReplaceAll(stored, "_", ""), strings.ReplaceAll(want, "_", "")) || strings.HasPrefix(stored, "****") ||
			errA == nil && errB == nil && a == b || stored == want+"s" ||
			len(want) > 4 && strings.Contains(strings.ToLower(stored), strings.ToLower(want)) {
			return true
		}
	}
	return false
}

var word = regexp.MustCompile(`[A-Z]?[a-z]{3,}`)

// resembles reports whether the end of a stored path has a word of the field's name.
func resembles(path string, f field) bool {
	names := strings.Split(strings.ToLower(path), ".")
	end := strings.Join(names[max(1, len(names)-2):], "")
	return slices.ContainsFunc(word.FindAllString(f.name(), -1), func(w string) bool { return strings.Contains(end, strings.ToLower(w)) })
}

// hold reports whether the value is stored under a name like the field's.
func (l leaves) hold(f field, value any) bool {
	for path, stored := range l {
		if spells(stored, value) && resembles(path, f) {
			return true
		}
	}
	return false
}

// fill reports whether anything but a zero is stored under the last two names of the field.
func (l leaves) fill(f field) bool {
	names := strings.Split(strings.ToLower(f.String()), ".")[1:]
	end := "." + strings.Join(names[max(0, len(names)-2):], ".")
	if len(names) == 1 {
		end = " " + end
	}
	for path := range l {
		if strings.HasSuffix(strings.ToLower(strings.ReplaceAll(path, "[0]", "")), end) {
			return true
		}
	}
	return false
}

// changed lists the paths that differ, but for those that any write may change.
func (a attempt) changed(tb *table) []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(a.before)), maps.Keys(a.after))
	paths = slices.DeleteFunc(paths, func(path string) bool { return a.before[path] == a.after[path] || tb.Volatile.MatchString(path) })
	slices.Sort(paths)
	return slices.Compact(paths)
}

// home lists where the cloud has put a value. A switch or a number, which an API may hold
// inverted or in another unit, is also known by its name.
func (a attempt) home(tb *table, value any) []string {
	changed := a.changed(tb)
	where := func(is func(path string) bool) []string {
		return slices.DeleteFunc(slices.Clone(changed), func(path string) bool { return !is(path) })
	}
	if home := where(func(path string) bool { return spells(a.after[path], value) && resembles(path, a.field) }); len(home) > 0 {
		return home
	}
	if home := where(func(path string) bool { return spells(a.after[path], value) }); len(home) > 0 {
		return home
	}
	_, isSwitch := value.(bool)
	return where(func(path string) bool {
		return isSwitch && (len(changed) == 1 || resembles(path, a.field)) || tb.follows(a.kind+" "+a.field.String(), path)
	})
}

// stuck lists the places that still hold what an earlier attempt put there.
func (a attempt) stuck(set attempt, home []string) []string {
	if slices.ContainsFunc(home, func(path string) bool { return a.after[path] != set.after[path] }) {
		return nil
	}
	// To remove false is to ask for the default, which may be false.
	return slices.DeleteFunc(slices.Clone(home), func(path string) bool { return set.after[path] == "" })
}

var indexes = regexp.MustCompile(`\[\d+\]`)

// moved reports whether the values at a path have only changed places within their lists.
func (a attempt) moved(path string) bool {
	has := func(l leaves, value string) bool {
		for other, held := range l {
			if held == value && indexes.ReplaceAllString(other, "") == indexes.ReplaceAllString(path, "") {
				return true
			}
		}
		return value == ""
	}
	return strings.Contains(path, "[") && (has(a.after, a.before[path]) || spells(a.before[path], a.was)) &&
		(has(a.before, a.after[path]) || spells(a.after[path], a.field.in(a.spec)))
}

var pairValue = regexp.MustCompile(`(\[\d+\])\.(key|name|value)$`)

var lastStep = regexp.MustCompile(`(\.[^.\[]*|\[\d+\])$`)

// belongsTo reports whether a path is part of what the edit declared: of its list or map, or
// of a block that it added, which comes with required fields and defaults.
func (a attempt) belongsTo(path string, home []string) bool {
	return slices.ContainsFunc(home, func(own string) bool {
		if !isScalar(a.field.schema()) {
			// Some APIs hold a map as a list of pairs.
			whole := lastStep.ReplaceAllString(pairValue.ReplaceAllString(own, "$1"), "")
			if own = lastStep.ReplaceAllString(own, ""); strings.HasPrefix(path, whole+".") || strings.HasPrefix(path, whole+"[") {
				return true
			}
		}
		for range a.field.missing {
			own = strings.TrimSuffix(lastStep.ReplaceAllString(own, ""), "[0]")
		}
		inBlock := strings.HasPrefix(path, own) && !strings.HasSuffix(own, " ")
		return a.field.missing > 0 && a.before[path] == "" && (inBlock || a.declares(a.after[path]))
	})
}

// declares reports whether the spec has a stored value.
func (a attempt) declares(stored string) bool { return spells(stored, a.spec) }

// follows reports whether the table expects a stored path to change with a field.
func (tb *table) follows(field, path string) bool {
	for _, row := range tb.Follows {
		if row.Field.MatchString(field) && row.Stored.MatchString(path) {
			return true
		}
	}
	return false
}

func (a attempt) describe(paths []string) string {
	if len(paths) == 0 {
		return fmt.Sprintf("the cloud is as it was; planned %v", a.changes)
	}
	var parts []string
	for _, path := range paths[:min(len(paths), 4)] {
		parts = append(parts, fmt.Sprintf("%s: %.40q to %.40q", withinResource(path), a.before[path], a.after[path]))
	}
	return strings.Join(parts, "; ")
}

func withinResource(path string) string { return path[strings.LastIndex(path, " ")+1:] }
