package jitter_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/pkg/jitter"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

var (
	hasty     = schema.GroupVersionKind{Group: "toys.pontoon.dev", Version: "v1alpha1", Kind: "Hasty"}
	still     = schema.GroupVersionKind{Group: "toys.pontoon.dev", Version: "v1alpha1", Kind: "Still"}
	exclusion = schema.GroupVersionKind{Group: "logging.cnrm.cloud.google.com", Version: "v1beta1", Kind: "LoggingLogExclusion"}
	grant     = schema.GroupVersionKind{Group: "iam.cnrm.cloud.google.com", Version: "v1beta1", Kind: "IAMPolicyMember"}
	unknown   = schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Unknown"}
)

func generator(t *testing.T) jitter.Generator {
	t.Helper()
	mappings, err := servicemapping.Load(fstest.MapFS{"toys.yaml": {Data: []byte(`
apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata: {name: toys}
spec:
  provider: {source: hashicorp/random, version: 3.9.0}
  resources:
    - {kind: Hasty, type: random_pet, intervalSeconds: 20, watchTimeoutSeconds: 8}
    - {kind: Still, type: random_id, intervalSeconds: 0}
`)}})
	if err != nil {
		t.Fatal(err)
	}
	metadata, err := servicemapping.LoadDCLMetadata(fstest.MapFS{"logging.yaml": {Data: []byte(`
apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata: {name: logging}
spec:
  dclVersion: ga
  resources:
    - {kind: LoggingLogExclusion, type: logging/LogExclusion, intervalSeconds: 30, watchTimeoutSeconds: 5}
`)}})
	if err != nil {
		t.Fatal(err)
	}
	return jitter.NewDefaultGenerator(mappings, metadata)
}

func annotated(key, value string) metav1.Object {
	return &metav1.ObjectMeta{Annotations: map[string]string{key: value}}
}

// fills checks that draws stay in [mean/2, 3*mean/2) and reach every tenth of it.
func fills(t *testing.T, mean time.Duration, draw func() (time.Duration, error)) error {
	t.Helper()
	var tenths [10]int
	var err error
	for range 1000 {
		var d time.Duration
		d, err = draw()
		if mean == 0 && d == 0 {
			return err
		}
		if d < mean/2 || d >= mean*3/2 {
			t.Fatalf("drew %s around a mean of %s", d, mean)
		}
		tenths[(d-mean/2)*10/mean]++
	}
	for i, n := range tenths {
		if n < 40 {
			t.Errorf("tenth %d of the range got %d of 1000 draws", i, n)
		}
	}
	return err
}

func TestRecheckMean(t *testing.T) {
	interval := func(value string) metav1.Object { return annotated(jitter.ReconcileIntervalAnnotation, value) }
	known := generator(t)
	for name, tc := range map[string]struct {
		generator jitter.Generator
		gvk       schema.GroupVersionKind
		obj       metav1.Object
		want      time.Duration
		faulty    bool
	}{
		"default":                 {known, unknown, &metav1.ObjectMeta{}, 600 * time.Second, false},
		"no object":               {known, hasty, nil, 20 * time.Second, false},
		"mapping's zero":          {known, still, nil, 0, false},
		"DCL metadata":            {known, exclusion, nil, 30 * time.Second, false},
		"IAM kind":                {known, grant, nil, 600 * time.Second, false},
		"annotation over mapping": {known, hasty, interval("4"), 4 * time.Second, false},
		"annotation over zero":    {known, still, interval("4"), 4 * time.Second, false},
		"annotation's zero":       {known, hasty, interval("0"), 0, false},
		"padded":                  {known, hasty, interval(" 600 "), 600 * time.Second, false},
		"duration":                {known, hasty, interval("10m"), 600 * time.Second, false},
		"words":                   {known, hasty, interval("soon"), 20 * time.Second, true},
		"empty":                   {known, hasty, interval(""), 20 * time.Second, true},
		"negative":                {known, hasty, interval("-1"), 20 * time.Second, true},
		"fraction":                {known, hasty, interval("1.5"), 20 * time.Second, true},
		"under a second":          {known, hasty, interval("5ms"), 20 * time.Second, true},
		"too large":               {known, hasty, interval("2147483648"), 20 * time.Second, true},
		"no mappings":             {jitter.NewDefaultGenerator(nil, nil), hasty, nil, 600 * time.Second, false},
		"simple":                  {jitter.SimpleJitterGenerator{}, hasty, nil, 600 * time.Second, false},
		"simple with annotation":  {&jitter.SimpleJitterGenerator{}, hasty, interval("4"), 4 * time.Second, false},
	} {
		t.Run(name, func(t *testing.T) {
			err := fills(t, tc.want, func() (time.Duration, error) { return tc.generator.JitteredReenqueue(tc.gvk, tc.obj) })
			if (err != nil) != tc.faulty || err != nil && !strings.Contains(err.Error(), jitter.ReconcileIntervalAnnotation) {
				t.Errorf("error = %v; want one that names the annotation: %t", err, tc.faulty)
			}
		})
	}
}

func TestWatchTimeoutMean(t *testing.T) {
	g := generator(t)
	for name, tc := range map[string]struct {
		gvk  schema.GroupVersionKind
		obj  metav1.Object
		want time.Duration
	}{
		"default":          {still, nil, 600 * time.Second},
		"mapping":          {hasty, nil, 8 * time.Second},
		"DCL metadata":     {exclusion, nil, 5 * time.Second},
		"annotation":       {hasty, annotated(jitter.WatchTimeoutAnnotation, "90"), 90 * time.Second},
		"not the interval": {hasty, annotated(jitter.ReconcileIntervalAnnotation, "90"), 8 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			if err := fills(t, tc.want, func() (time.Duration, error) { return g.WatchJitteredTimeoutFor(tc.gvk, tc.obj) }); err != nil {
				t.Error(err)
			}
		})
	}
	_ = fills(t, 600*time.Second, func() (time.Duration, error) { return g.WatchJitteredTimeout(), nil })
}

func FuzzAnyIntervalGivesAUsableDuration(f *testing.F) {
	for _, seed := range []string{"600", "0", "-0", "10m", "2147483647", "2562047h", "\x1b[2J", "1e3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := jitter.SimpleJitterGenerator{}.JitteredReenqueue(hasty, annotated(jitter.ReconcileIntervalAnnotation, text))
		if d < 0 || d > 0 && d < time.Second/2 || err != nil && (d == 0 || strings.Contains(err.Error(), "\x1b")) {
			t.Errorf("%q gives %s, %v", text, d, err)
		}
	})
}
