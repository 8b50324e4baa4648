package kinds

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

var (
	placeholder = regexp.MustCompile(`\{\{[^}]*\}\}|[A-Z_]{2,}`)
	variable    = regexp.MustCompile(`\d+|us-central1-a|us-central1|global`)
	// garbled matches the paths that come of an ID which the engine misread.
	garbled = regexp.MustCompile(`^[^%]*//|[{}]|/projects/projects/|/locations/locations/|/folders/folders/|/organizations/organizations/`)
)

// exampleID gives a resourceID. Most may be any word.
func exampleID(s subject) string {
	binding := "%2F%2Fcloudresourcemanager.googleapis.com%2Fprojects%2F" + s.token() + "/tagValues/"
	prefixes := map[string]string{"Project": "p", "TagsTagBinding": binding, "TagsLocationTagBinding": "tagBindings/" + binding}
	return prefixes[s.mapping.Kind] + s.token()
}

// TestEnginesAcceptEveryIDFormat reads a resource by each form of its kind's ID alone.
// The engine must make a call that asks for it, or for a parent that holds it. If that
// is not found, the resource must count as absent.
func TestEnginesAcceptEveryIDFormat(t *testing.T) {
	eachKind(t, func(t *testing.T, s subject) {
		if s.Info().StoredState {
			t.Skip("it is found by its stored state")
		}
		for _, id := range identities(t, s) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			before := len(callsFor(s))
			_, err := s.backend.Engine(id.Type, engine.Credentials{}).Read(ctx, id, engine.State{})
			cancel()
			if paths := callsFor(s)[before:]; len(paths) == 0 || slices.ContainsFunc(paths, garbled.MatchString) {
				t.Errorf("%s does not understand %q: it asked for %q and said: %v", id.Type, id.ID(), paths, err)
			}
			absent := err == nil || errors.Is(err, engine.ErrAbsent) || s.Info().MeansAbsent != nil && s.Info().MeansAbsent(err, true)
			if calls := requestsFor(s); !absent && len(calls) > 0 && calls[len(calls)-1].Status == http.StatusNotFound {
				t.Errorf("%s could not be deleted once its parent has gone: its read gives %v", id.Type, err)
			}
		}
	})
}

// identities gives one identity of each form that random specs have.
func identities(t *testing.T, s subject) (found []engine.Identity) {
	schema := specSchema(s)
	fixed, forms := map[string]any{}, map[string]bool{}
	if schema.Properties["resourceID"].Type != "" {
		fixed["resourceID"] = exampleID(s)
	}
	for seed := range uint64(60) {
		s.inOrganization = seed%2 == 0
		if _, desired, err := s.draw(seed, schema, fixed); err == nil && desired.Identity().Ref != "" {
			id := desired.Identity()
			if form := id.Type + variable.ReplaceAllString(id.Ref, ""); !forms[form] {
				forms[form], found = true, append(found, id)
			}
		}
	}
	for _, name := range s.mapping.Types() {
		if !slices.ContainsFunc(found, func(id engine.Identity) bool { return id.Type == name }) {
			t.Errorf("no random spec named a %s", name)
		}
	}
	return found
}

// requestsFor lists the calls that mention the kind's token.
func requestsFor(s subject) []cloud.Request {
	return slices.DeleteFunc(local.Requests(), func(r cloud.Request) bool {
		query, _ := url.QueryUnescape(r.Query)
		return !strings.Contains(r.Path+query+r.Body, s.token())
	})
}

// callsFor lists their paths.
func callsFor(s subject) (paths []string) {
	for _, r := range requestsFor(s) {
		paths = append(paths, r.Path)
	}
	return paths
}
