// Package jitter says when to look at an object again. Every duration is drawn
// uniformly from [M/2, 3M/2) around a mean M, so that objects applied together
// drift apart instead of calling the cloud together for ever.
package jitter

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// The annotations that set a mean for one object.
const (
	ReconcileIntervalAnnotation = "cnrm.cloud.google.com/reconcile-interval-in-seconds"
	WatchTimeoutAnnotation      = "pontoon.dev/watch-timeout-in-seconds"
)

// DefaultMean applies where neither the object nor its kind gives a mean.
const DefaultMean = 600 * time.Second

// A Generator draws durations. A zero duration means "no timed visit". Beside
// an error, which names a faulty annotation, the duration is the kind's own and
// is good to use.
type Generator interface {
	// JitteredReenqueue gives the time until obj is next compared with the cloud.
	JitteredReenqueue(gvk schema.GroupVersionKind, obj metav1.Object) (time.Duration, error)
	// WatchJitteredTimeout gives the default limit of a wait on a dependency.
	WatchJitteredTimeout() time.Duration
	// WatchJitteredTimeoutFor gives the limit of obj's wait on a dependency.
	WatchJitteredTimeoutFor(gvk schema.GroupVersionKind, obj metav1.Object) (time.Duration, error)
}

// DefaultJitterGenerator takes a mean from the object's annotation, else from
// its kind's service mapping, DCL metadata or IAM default, else DefaultMean.
type DefaultJitterGenerator struct {
	mappings *servicemapping.Set
	dcl      *servicemapping.DCLMetadata
}

// NewDefaultGenerator returns a Generator over mappings and dclMetadata, either
// of which may be nil.
func NewDefaultGenerator(mappings *servicemapping.Set, dclMetadata *servicemapping.DCLMetadata) *DefaultJitterGenerator {
	return &DefaultJitterGenerator{mappings: mappings, dcl: dclMetadata}
}

// Interval returns the mean that JitteredReenqueue draws around.
func (g *DefaultJitterGenerator) Interval(gvk schema.GroupVersionKind, obj metav1.Object) (time.Duration, error) {
	return mean(obj, ReconcileIntervalAnnotation,
		kindMean(gvk, g.mappings.Interval, g.dcl.Interval, servicemapping.IAMInterval))
}

// JitteredReenqueue implements Generator.
func (g *DefaultJitterGenerator) JitteredReenqueue(gvk schema.GroupVersionKind, obj metav1.Object) (time.Duration, error) {
	m, err := g.Interval(gvk, obj)
	return Around(m), err
}

// WatchJitteredTimeout implements Generator.
func (*DefaultJitterGenerator) WatchJitteredTimeout() time.Duration { return Around(DefaultMean) }

// WatchJitteredTimeoutFor implements Generator.
func (g *DefaultJitterGenerator) WatchJitteredTimeoutFor(gvk schema.GroupVersionKind, obj metav1.Object) (time.Duration, error) {
	m, err := mean(obj, WatchTimeoutAnnotation, kindMean(gvk, g.mappings.WatchTimeout, g.dcl.WatchTimeout))
	return Around(m), err
}

// SimpleJitterGenerator knows no kinds: only annotations and DefaultMean.
type SimpleJitterGenerator struct{}

// Interval returns the mean that JitteredReenqueue draws around.
func (SimpleJitterGenerator) Interval(_ schema.GroupVersionKind, obj metav1.Object) (time.Duration, error) {
	return mean(obj, ReconcileIntervalAnnotation, DefaultMean)
}

// JitteredReenqueue implements Generator.
func (g SimpleJitterGenerator) JitteredReenqueue(gvk schema.GroupVersionKind, obj metav1.Object) (time.Duration, error) {
	m, err := g.Interval(gvk, obj)
	return Around(m), err
}

// WatchJitteredTimeout implements Generator.
func (SimpleJitterGenerator) WatchJitteredTimeout() time.Duration { return Around(DefaultMean) }

// WatchJitteredTimeoutFor implements Generator.
func (SimpleJitterGenerator) WatchJitteredTimeoutFor(_ schema.GroupVersionKind, obj metav1.Object) (time.Duration, error) {
	m, err := mean(obj, WatchTimeoutAnnotation, DefaultMean)
	return Around(m), err
}

// Around draws from [m/2, 3m/2), and gives 0 for an m that is not positive.
func Around(m time.Duration) time.Duration {
	if m <= 0 {
		return 0
	}
	return m/2 + rand.N(m)
}

func kindMean(gvk schema.GroupVersionKind, sources ...func(schema.GroupKind) (time.Duration, bool)) time.Duration {
	for _, source := range sources {
		if m, ok := source(gvk.GroupKind()); ok {
			return m
		}
	}
	return DefaultMean
}

func mean(obj metav1.Object, annotation string, fallback time.Duration) (time.Duration, error) {
	if obj == nil {
		return fallback, nil
	}
	text, set := obj.GetAnnotations()[annotation]
	if !set {
		return fallback, nil
	}
	m, ok := parse(strings.TrimSpace(text))
	if !ok {
		return fallback, fmt.Errorf(`annotation %s: %.40q is not 0, a whole number of seconds or a duration from "1s" up, such as "10m"; %s applies`,
			annotation, text, fallback)
	}
	return m, nil
}

// parse refuses a mean under a second, which could only be a slip and would
// spend the whole call budget.
func parse(text string) (time.Duration, bool) {
	if seconds, err := strconv.ParseInt(text, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, seconds >= 0
	}
	m, err := time.ParseDuration(text)
	return m, err == nil && (m == 0 || m >= time.Second) && m <= math.MaxInt32*time.Second
}
