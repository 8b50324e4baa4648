package world

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pontoon-dev/pontoon/internal/sandbox"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
)

// ApplyMany creates n objects in the test's namespace, many at a time. They are
// not cleaned up, so it is for private sandboxes.
func (w *World) ApplyMany(n int, manifest func(i int) string) {
	w.t.Helper()
	w.mustBeAlone()
	var group errgroup.Group
	group.SetLimit(16)
	for i := range n {
		group.Go(func() error {
			objects, err := Parse(w.Expand(manifest(i)))
			if err != nil {
				return err
			}
			objects[0].SetNamespace(w.Namespace)
			return w.Client.Create(w.t.Context(), objects[0].Unstructured)
		})
	}
	w.check(group.Wait())
}

// HangCreates returns once the cloud is holding the creation of n new topics,
// named hanging-0 and so on. Calling release lets them finish.
func (w *World) HangCreates(n int) (release func()) {
	w.t.Helper()
	release = w.Cloud.AddFault(cloud.Fault{Method: http.MethodPut, Pattern: "${PROJECT}/topics/hanging-", Delay: time.Hour})
	w.ApplyMany(n, func(i int) string {
		return fmt.Sprintf("{apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, kind: PubSubTopic, metadata: {name: hanging-%d}}", i)
	})
	w.Eventually(func() error {
		held := slices.DeleteFunc(w.Cloud.Writes(), func(r cloud.Request) bool { return r.Status != 0 })
		if len(held) < n {
			return fmt.Errorf("%d of %d creations have reached the cloud", len(held), n)
		}
		return nil
	})
	return release
}

// TopicMapping returns a folder for --mappings in which Pub/Sub's kinds have
// another default interval.
func (w *World) TopicMapping(intervalSeconds int) string {
	w.t.Helper()
	shipped, err := os.ReadFile(filepath.Join(cmp.Or(w.site.controller.opts.Release, Root(w.t)), "config", "servicemappings", "pubsub.yaml"))
	w.check(err)
	const line = "- kind: PubSubTopic\n"
	changed := strings.Replace(string(shipped), line, fmt.Sprintf("%s      intervalSeconds: %d\n", line, intervalSeconds), 1)
	dir := w.t.TempDir()
	w.check(os.WriteFile(filepath.Join(dir, "pubsub.yaml"), []byte(changed), 0o600))
	return dir
}

// StartReplica runs one more controller until the test ends. Its calls to the
// cloud carry token.
func (w *World) StartReplica(token string, flags ...string) *sandbox.Process {
	w.t.Helper()
	w.mustBeAlone()
	process, err := w.site.StartController(flags, []string{"GOOGLE_OAUTH_ACCESS_TOKEN=" + token})
	w.check(err)
	w.t.Cleanup(process.Close)
	return process
}

// Metric is SumMetric of the controller's page.
func (c *Controller) Metric(prefix string, labels ...string) float64 {
	c.w.t.Helper()
	return SumMetric(c.Metrics(), prefix, labels...)
}

// SumMetric adds up the samples that begin with prefix and have all of labels.
func SumMetric(page, prefix string, labels ...string) (sum float64) {
	for line := range strings.Lines(page) {
		if strings.HasPrefix(line, prefix) && !slices.ContainsFunc(labels, func(l string) bool { return !strings.Contains(line, l) }) {
			value, _ := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
			sum += value
		}
	}
	return sum
}
