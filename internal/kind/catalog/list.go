package catalog

import (
	"errors"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/google/rest"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Google is the name of the provider whose APIs Pontoon calls itself.
const Google = "google"

// ErrNoLister means that a kind cannot be listed under some credentials.
var ErrNoLister = errors.New("the kind cannot be listed")

// Lister returns what lists the collections of one of a kind's resource types.
func (e *Entry) Lister(resourceType string, creds engine.Credentials) (engine.Lister, error) {
	if own, ok := e.Backend.Engine(resourceType, creds).(engine.Lister); ok {
		return own, nil
	}
	if !e.CallsGoogle(creds) {
		return nil, ErrNoLister
	}
	return e.GoogleClient(creds)
}

// CallsGoogle reports whether the kind's engine calls Google's own servers, as Pontoon then may.
func (e *Entry) CallsGoogle(creds engine.Credentials) bool {
	for _, settings := range []engine.Object{e.Provider.Settings, creds.Settings} {
		for name := range settings {
			if strings.HasSuffix(name, "_custom_endpoint") || name == "universe_domain" {
				return false
			}
		}
	}
	return e.Provider.Name == Google
}

// GoogleClient calls Google's APIs under a credential set.
func (e *Entry) GoogleClient(creds engine.Credentials) (rest.Client, error) {
	client, err := e.google.Client(creds)
	return rest.Client{HTTP: client}, err
}

// GoogleClient calls Google's APIs under a credential set.
func (c *Catalog) GoogleClient(creds engine.Credentials) (rest.Client, error) {
	client, err := c.google.Client(creds)
	return rest.Client{HTTP: client}, err
}
