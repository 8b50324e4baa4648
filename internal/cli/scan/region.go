package scan

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"golang.org/x/sync/errgroup"

	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

var regionForm = regexp.MustCompile(`^[a-z]+(-[a-z]+)+-\d+$`)

// runRegion lists each kind through its provider. Such a list reads every item and
// leaves out those that it cannot read, so it may miss a resource.
func runRegion(ctx context.Context, opts Options) (*Report, error) {
	if !regionForm.MatchString(opts.Region) {
		return nil, fmt.Errorf("%q is not a region, such as us-east-1", opts.Region)
	}
	if len(opts.Kinds) == 0 {
		return nil, errors.New("there is no kind to list")
	}
	// A fault of the provider or the credentials is then reported once, and not for each kind.
	account, err := opts.Kinds[0].Scope(ctx, opts.Credentials)("account")
	if err != nil {
		return nil, err
	}
	s := &scanner{Options: opts, report: Report{Containers: []string{account + "/" + opts.Region}, regional: true}}
	var group errgroup.Group
	group.SetLimit(parallelCalls)
	s.advance(0, len(opts.Kinds))
	for _, entry := range opts.Kinds {
		group.Go(func() error {
			defer s.advance(1, 0)
			found, err := s.enumerate(ctx, entry)
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.report.Resources = append(s.report.Resources, found...); errors.Is(err, errors.ErrUnsupported) {
				s.report.Unlistable = append(s.report.Unlistable, entry.GVK.Kind)
			} else if err != nil {
				s.report.Failures = append(s.report.Failures, Failure{entry.GVK.Kind, opts.Region, err.Error()})
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	s.report.finish()
	return &s.report, nil
}

// enumerate returns what it could name, beside any error.
func (s *scanner) enumerate(ctx context.Context, entry *catalog.Entry) (found []Resource, err error) {
	k, err := entry.Kind(ctx)
	if err != nil {
		return nil, err
	}
	scoped, ok := kind.AsScoped(k)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	_, mapping, _ := s.Catalog.Mappings().Lookup(entry.GVK.GroupKind())
	lister, ok := entry.Backend.Engine(mapping.Types()[0], s.Credentials).(engine.Enumerator)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	items, err := lister.Enumerate(ctx, engine.Object{"region": s.Region})
	for _, item := range items {
		id, fault := scoped.IdentifyIn(item, entry.Scope(ctx, s.Credentials))
		if fault != nil {
			err = errors.Join(err, fault)
			continue
		}
		r := Resource{Kind: entry.GVK.Kind, Name: id.Ref, Container: s.report.Containers[0], State: Unmanaged, Entry: entry, Identity: id}
		if s.Owners != nil {
			r.Object = s.Owners.byType[[2]string{id.Type, id.Ref}]
		}
		if r.Object != "" {
			r.State = Managed
		}
		found = append(found, r)
	}
	return found, err
}
