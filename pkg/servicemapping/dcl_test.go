package servicemapping_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

const dclFile = `apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata: {name: logging}
spec:
  dclVersion: ga
  resources:
    - {kind: LoggingLogView, type: logging/LogView, intervalSeconds: 0, watchTimeoutSeconds: 5}
    - {kind: LoggingLogBucket, type: logging/LogBucket}
`

func loadDCL(text string) (*servicemapping.DCLMetadata, error) {
	return servicemapping.LoadDCLMetadata(fstest.MapFS{"logging.yaml": {Data: []byte(text)}})
}

func TestDCLMetadataGivesOnlyTheIntervalsThatItSets(t *testing.T) {
	view := schema.GroupKind{Group: "logging.cnrm.cloud.google.com", Kind: "LoggingLogView"}
	bucket := schema.GroupKind{Group: view.Group, Kind: "LoggingLogBucket"}
	for _, text := range []string{dclFile, "\ufeff" + strings.ReplaceAll(dclFile, "\n", "\r\n"), "---\n---\n" + dclFile + "---\n"} {
		m, err := loadDCL(text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if d, ok := m.Interval(view); d != 0 || !ok {
			t.Errorf("interval = %v, %t; want 0, true", d, ok)
		}
		if d, ok := m.WatchTimeout(view); d != 5*time.Second || !ok {
			t.Errorf("watch timeout = %v, %t; want 5s, true", d, ok)
		}
		if _, ok := m.Interval(bucket); ok {
			t.Error("a kind that sets no interval has one")
		}
	}
	if _, ok := (*servicemapping.DCLMetadata)(nil).Interval(view); ok {
		t.Error("nil metadata has an interval")
	}
}

func TestFaultyDCLMetadataNamesTheFileAndTheKey(t *testing.T) {
	for _, tc := range []struct{ from, to, want string }{
		{"v1alpha1", "v2", "apiVersion"},
		{"ga", "stable", "spec.dclVersion"},
		{"intervalSeconds: 0", "interval: 0", "interval"},
		{"intervalSeconds: 0", "intervalSeconds: -1", "intervalSeconds"},
		{"logging/LogView", "LogView", "type"},
		{"kind: LoggingLogBucket", "kind: LoggingLogView", "twice"},
	} {
		_, err := loadDCL(strings.Replace(dclFile, tc.from, tc.to, 1))
		if err == nil || !strings.HasPrefix(err.Error(), "logging.yaml: ") || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("with %q, the error is %v; want it to name %s", tc.to, err, tc.want)
		}
	}
}

func FuzzLoadDCLMetadata(f *testing.F) {
	f.Add(dclFile)
	f.Add("- [")
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := loadDCL(text); (m == nil) == (err == nil) {
			t.Errorf("got %v and %v", m, err)
		}
	})
}
