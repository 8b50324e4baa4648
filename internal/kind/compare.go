package kind

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// The values of a field's compare key.
const (
	compareDuration    = "duration"
	compareCase        = "case"
	compareName        = "name"
	compareColumnTypes = "columnTypes"
	compareEmpty       = "emptyIsUnset"
	compareExact       = "exact"
)

func (c *compiler) checkCompare(f *field) error {
	if f.Compare == compareExact {
		c.exact = append(c.exact, f.path)
	}
	if f.NoUpdate {
		c.unsendable = append(c.unsendable, f.path)
	}
	if f.Duration {
		f.Compare = cmp.Or(f.Compare, compareDuration)
	}
	all := []string{compareDuration, compareCase, compareName, compareColumnTypes, compareEmpty, compareExact}
	switch {
	case f.Compare != "" && !slices.Contains(all, f.Compare):
		return fmt.Errorf("compare: %q is not one of %s", f.Compare, strings.Join(all, ", "))
	case f.Compare == compareColumnTypes && !f.JSON:
		return errors.New("compare: columnTypes needs json")
	case slices.Contains(all[:3], f.Compare) && cmp.Or(f.schema.Elem, f.schema).Type != engine.TypeString:
		return fmt.Errorf("compare: %s is for a string, or a list or map of strings", f.Compare)
	}
	return nil
}

// normalize rewrites a declared value, in the object that holds it, as the cloud must be given it.
func (f *field) normalize(object map[string]any) {
	switch value := object[f.attr]; {
	case f.Compare == compareEmpty && value != nil && isVacant(value):
		object[f.attr] = nil
	case f.Compare == compareColumnTypes:
		if columns, ok := decodeJSON[[]any](value); ok && legacyColumnTypes(columns) {
			object[f.attr] = string(encode(columns))
		}
	}
}

// legacyColumnTypes gives BigQuery columns the type names that its API reports,
// where providers do not know the alias. It reports whether it changed any.
func legacyColumnTypes(columns []any) (changed bool) {
	legacy := map[string]string{"STRUCT": "RECORD", "DECIMAL": "NUMERIC", "BIGDECIMAL": "BIGNUMERIC"}
	for _, elem := range columns {
		column := asObject(elem)
		if name, ok := legacy[strings.ToUpper(text(column["type"]))]; ok {
			column["type"], changed = name, true
		}
		inner, _ := column["fields"].([]any)
		changed = legacyColumnTypes(inner) || changed
	}
	return changed
}

// isVacant reports whether a value holds zero values only. An object with no
// members is not vacant, since that is how an alternative is chosen.
func isVacant(value any) bool {
	object, isObject := value.(map[string]any)
	for _, member := range object {
		if member != nil && !isVacant(member) {
			return false
		}
	}
	return len(object) > 0 || (!isObject && isZero(value))
}

// sameAs reports whether two strings are one value by the named comparison.
func sameAs(comparison, want, live string) bool {
	switch comparison {
	case compareDuration:
		a, errA := time.ParseDuration(want)
		b, errB := time.ParseDuration(cmp.Or(live, "0"))
		return errA == nil && errB == nil && a == b
	case compareCase:
		return strings.EqualFold(want, live)
	case compareName:
		short, long := relativeName(want), relativeName(live)
		if len(short) > len(long) {
			short, long = long, short
		}
		return short != "" && strings.HasSuffix("/"+long, "/"+short)
	}
	return false
}

// surelyRespelt reports whether no API would tell the two strings apart: an enum's
// zero value and none, or two spellings of a duration.
func surelyRespelt(want, live string) bool {
	unspecified := strings.HasSuffix(want, "UNSPECIFIED") && want == strings.ToUpper(want)
	return (unspecified && live == "") || (strings.HasSuffix(live, "s") && sameAs(compareDuration, want, live))
}

// mayBeRespelt reports whether a cloud that was given want could report it as live.
func mayBeRespelt(want, live string) bool {
	_, notAddress := netip.ParseAddr(live)
	a, errA := strconv.ParseFloat(want, 64)
	b, errB := strconv.ParseFloat(cmp.Or(live, "0"), 64)
	then, errThen := time.Parse(time.RFC3339Nano, want)
	now, errNow := time.Parse(time.RFC3339Nano, live)
	return sameAs(compareDuration, want, live) || sameAs(compareCase, want, live) || sameAs(compareName, want, live) ||
		surelyRespelt(want, live) || (live == "" && strings.HasSuffix(want, "_NONE")) ||
		(notAddress == nil && strings.Contains(want, "/addresses/")) ||
		(errA == nil && errB == nil && a == b) || (errThen == nil && errNow == nil && then.Equal(now))
}
