package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/internal/catalog"
	"github.com/pontoon-dev/pontoon/internal/compat"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/manifest"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
)

// A trial takes one sample through its life. It is its objects' Resolver.
type trial struct {
	kinds   *catalog.Catalog
	cloud   *cloud.Cloud
	timeout time.Duration

	place   compat.Place
	secrets map[string][]byte
	waiting []*object
	made    []*object
}

var errNotYet = errors.New("is not there")

func (t *trial) run(ctx context.Context, sample compat.Sample, serial int) error {
	if err := t.load(ctx, sample, serial); err != nil {
		return err
	}
	if err := t.createAll(ctx); err != nil {
		return err
	}
	var faults []error
	for _, o := range t.made {
		faults = append(faults, t.step(ctx, "re-check", o, o.recheck))
	}
	for _, o := range slices.Backward(t.made) {
		faults = append(faults, t.step(ctx, "delete", o, o.delete))
	}
	left := slices.DeleteFunc(t.cloud.Leftovers(), func(address string) bool { return !t.owns(address) })
	if len(left) > 0 && !slices.ContainsFunc(t.made, (*object).abandoned) {
		faults = append(faults, fmt.Errorf("left in the cloud: %v", left))
	}
	return errors.Join(faults...)
}

func (t *trial) load(ctx context.Context, sample compat.Sample, serial int) error {
	t.place, t.secrets = compat.Place{Project: fmt.Sprintf("sample-%03d", serial), Serial: serial}, map[string][]byte{}
	var project struct{ ProjectNumber string }
	added := errors.Join(t.cloud.AddProject(t.place.Project), t.cloud.AddProject(t.place.HostProject()))
	if _, err := t.cloud.Do(http.MethodGet, "cloudresourcemanager.googleapis.com/v1/projects/"+t.place.Project, nil, &project); err != nil || added != nil {
		return errors.Join(added, err)
	}
	t.place.ProjectNumber = project.ProjectNumber
	documents, err := manifest.Parse(sample.Name, []byte(sample.Fill(t.place)))
	if err != nil {
		return err
	}
	for _, d := range documents {
		if d.GetKind() == "Secret" {
			err = addSecret(t.secrets, d.Unstructured)
		} else {
			var o *object
			o, err = newObject(ctx, t, d.Unstructured)
			t.waiting = append(t.waiting, o)
		}
		if err != nil {
			return fmt.Errorf("admit %s/%s: %w", d.GetKind(), d.GetName(), err)
		}
	}
	return nil
}

// createAll goes round until nothing more can be made, as a controller's retries would.
func (t *trial) createAll(ctx context.Context) error {
	for {
		var faults, waits []error
		before := len(t.made)
		t.waiting = slices.DeleteFunc(t.waiting, func(o *object) bool {
			switch err := t.step(ctx, "create", o, o.create); {
			case err == nil:
				t.made = append(t.made, o)
				return true
			case errors.Is(err, errNotYet):
				waits = append(waits, err)
			default:
				faults = append(faults, err)
			}
			return false
		})
		if len(t.made) == before && len(faults) > 0 {
			return errors.Join(faults...)
		} else if len(t.made) == before {
			return errors.Join(waits...)
		}
	}
}

func (t *trial) step(ctx context.Context, name string, o *object, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, t.timeout)
	defer cancel()
	if err := do(ctx); err != nil {
		return fmt.Errorf("%s %s/%s: %w", name, o.Kind, o.Name, err)
	}
	return nil
}

func (t *trial) Target(gk schema.GroupKind, _, name string) (*kind.Target, error) {
	for _, o := range t.made {
		if o.Kind == gk.Kind && o.Name == name {
			return &kind.Target{Kind: o.subject.Kind, Object: &o.Object, Identity: o.subject.Identity}, nil
		}
	}
	return nil, fmt.Errorf("%s/%s %w", gk.Kind, name, errNotYet)
}

func (t *trial) Secret(name, key string) ([]byte, error) {
	if value, ok := t.secrets[name+"/"+key]; ok {
		return value, nil
	}
	return nil, kind.ErrNotFound
}

func (t *trial) ConfigMap(_, _ string) ([]byte, error) { return nil, kind.ErrNotFound }

func (t *trial) owns(address string) bool {
	marks := t.place.Marks()
	for _, o := range t.made {
		if o.Kind == "Project" {
			marks = append(marks, o.subject.Identity.Ref+"/")
		}
	}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(address, mark) })
}

// calls describes the last of the sample's cloud calls, if they are wanted.
func (t *trial) calls(wanted bool) string {
	var lines []string
	for _, r := range t.cloud.Requests() {
		if wanted && t.owns(r.Path+r.Query) {
			lines = append(lines, fmt.Sprintf("    %d %s %s%s?%s %.600s\n", r.Status, r.Method, r.Host, r.Path, r.Query, strings.TrimSpace(r.Body)))
		}
	}
	lines = slices.Compact(lines)
	return strings.Join(lines[max(0, len(lines)-25):], "")
}
