package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// CannotSend is the refusal of an edit that would not reach the resource. live is what the
// attribute keeps, or nil if that is unknown or secret.
func CannotSend(attribute string, live any) error {
	kept := "its value"
	// The names within an object would be the engine's, not the manifest's.
	if text, err := json.Marshal(live); err == nil && live != nil && live != UnknownText && len(text) < 200 && !strings.Contains(string(text), "{") {
		kept = string(text)
	}
	return Mark(fmt.Errorf("%s: the provider cannot send this change, so the resource keeps %s and nothing was changed; "+
		"revert the edit, or make it outside Pontoon", attribute, kept), ErrInvalid)
}

// RefuseUnsendable returns an error for the changes of an update that touch an Unsendable attribute.
func (c Config) RefuseUnsendable(changes []Change) error {
	var refusals []error
	for _, change := range changes {
		path := strings.Join(change.Path, ".")
		touches := func(at string) bool {
			return strings.HasPrefix(at+".", path+".") || strings.HasPrefix(path+".", at+".")
		}
		if !slices.ContainsFunc(c.Unsendable, touches) {
			continue
		} else if change.Sensitive || change.From == UnknownText {
			change.From = nil
		}
		refusals = append(refusals, CannotSend(path, change.From))
	}
	return errors.Join(refusals...)
}

// UnknownText stands, in a Prior, for a string that is known only not to be empty.
const UnknownText = "unknown-to-pontoon"
