// Package bench measures Pontoon beside bare provider calls and OpenTofu, all in
// one sandbox. docs/performance.md gives the method and the figures. It needs Linux.
package bench

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/pkg/jitter"
	"github.com/pontoon-dev/pontoon/test/world"
)

const (
	latency = 50 * time.Millisecond
	// recheckRate is the re-checks a second at which their CPU is measured.
	recheckRate = 100
	// The comparisons with OpenTofu are made at one size, as it slows down past it.
	tofuSize = 1000
	// Past this size a run is only asked to keep its schedule.
	fullSize = 10000
)

var suite = &world.Suite{}

func TestMain(m *testing.M) { suite.Main(m) }

// BenchmarkScale prints its figures as a table. SIZES lists the numbers of topics.
func BenchmarkScale(b *testing.B) {
	var first *run
	for _, n := range numbers(b, "SIZES", "1000,10000") {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			r := newRun(b, n, "pubsub")
			r.create()
			if n == tofuSize {
				r.compareWithTofu()
			}
			if n > fullSize {
				r.keepSchedule()
			}
			r.operate()
			if first == nil {
				first = r
				return
			}
			r.report("time per topic created, against the first size", "%.2f x", r.perTopic.Seconds()/first.perTopic.Seconds())
			r.report("memory per further topic", "%.1f KiB", float64(r.memory-first.memory)/1024/float64(r.size-first.size))
		})
	}
}

// operate measures starts and re-checks.
func (r *run) operate() {
	r.startWithNewTopic()
	if r.size >= fullSize {
		r.restart()
	}
	if r.size <= fullSize {
		r.recheck()
		r.underPressure()
	}
}

// numbers reads a list from an environment variable.
func numbers(b *testing.B, name, fallback string) (all []int) {
	for text := range strings.SplitSeq(cmp.Or(os.Getenv(name), fallback), ",") {
		n, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || n < 1 {
			b.Fatalf("%s: %q is not a positive number", name, text)
		}
		all = append(all, n)
	}
	return all
}

type run struct {
	b    *testing.B
	w    *world.World
	size int
	// extra counts the topics added after the first size.
	extra    int
	perTopic time.Duration
	memory   int64
	figures  []figure
}

// A figure is a measurement of which less is better.
type figure struct {
	what  string
	value float64
}

func newRun(b *testing.B, size int, services ...string) *run {
	return startRun(b, size, world.Options{Services: services})
}

func startRun(b *testing.B, size int, opts world.Options) *run {
	opts.Flags, opts.Latency, opts.Direct = strings.Fields("--cloud-qps=0 "+os.Getenv("RUNFLAGS")), latency, true
	w := suite.Private(b, opts)
	w.Timeout = time.Hour
	w.Controller.AwaitUp()
	return &run{b: b, w: w, size: size}
}

// record reports a figure, and keeps it for a comparison of releases.
func (r *run) record(what, format string, value float64, more ...any) {
	r.figures = append(r.figures, figure{what, value})
	r.report(what, format, append([]any{value}, more...)...)
}

func (r *run) report(what, format string, args ...any) {
	fmt.Printf("| %d | %s | %s |\n", r.size, what, fmt.Sprintf(format, args...))
}

func (r *run) check(err error) {
	r.b.Helper()
	if err != nil {
		r.b.Fatal(err)
	}
}

func (r *run) create() {
	start, before, ownBefore, aroundBefore := time.Now(), r.cpu(), cpu(r.w.Controller.PID()), r.surroundings()
	r.w.ApplyMany(r.size, func(i int) string { return topic(fmt.Sprint("topic-", i)) })
	for r.w.Controller.Metric(`pontoon_objects{kind="PubSubTopic",reason="UpToDate"}`) < float64(r.size) {
		time.Sleep(time.Duration(r.size) * 100 * time.Microsecond)
	}
	took, n := time.Since(start), float64(r.size)
	r.perTopic = took / time.Duration(r.size)
	r.record("all Ready, from the first apply", "%.1f s", took.Seconds())
	r.record("CPU per topic created", "%.1f ms (controller %.1f); Kubernetes and the local cloud %.1f ms",
		milliseconds(r.cpu()-before)/n, milliseconds(cpu(r.w.Controller.PID())-ownBefore)/n, milliseconds(r.surroundings()-aroundBefore)/n)
	r.record("cloud calls per topic created", "%.2f", float64(r.cloudCalls(start, time.Now()))/n)
	r.record("API writes per topic created, events aside", "%.2f", r.topicWrites()/n)
	r.memory = r.resident()
	r.record("resident after creating, with plugins", "%.0f MiB (controller %d)", float64(r.memory>>20), resident(r.w.Controller.PID())>>20)
}

func (r *run) startWithNewTopic() {
	r.w.Controller.Stop()
	added := r.addTopic()
	start := time.Now()
	r.w.Controller.Start()
	for r.w.Get(added).Ready().Reason != "UpToDate" {
		time.Sleep(20 * time.Millisecond)
	}
	r.record("a new topic Ready, from the start of the process", "%.2f s", time.Since(start).Seconds())
}

// restart watches the first minute at the default interval, where a steady
// minute has a tenth of the objects' re-checks.
func (r *run) restart() {
	r.w.Controller.Stop()
	start := time.Now()
	r.w.Controller.Start()
	time.Sleep(time.Minute)
	calls := r.cloudCalls(start, start.Add(time.Minute))
	r.report("cloud calls in the minute after a restart", "%d, %.2f x a steady minute", calls, float64(calls)/(float64(r.size)/10))
	start = time.Now()
	if r.size > fullSize {
		time.Sleep(time.Minute)
		r.report("cloud calls in the second minute", "%.2f x a steady minute", float64(r.cloudCalls(start, start.Add(time.Minute)))/(float64(r.size)/10))
	}
	prompt, all := r.promptRechecks()
	r.report("re-checks begun within 1 s of being due", "%.0f of %.0f", prompt, all)
}

func (r *run) promptRechecks() (prompt, all float64) {
	const lateness = "pontoon_recheck_lateness_seconds"
	page := r.w.Controller.Metrics()
	return world.SumMetric(page, lateness+`_bucket{le="1"}`), world.SumMetric(page, lateness+"_count")
}

// keepSchedule watches one default interval, with the state of every topic in memory.
func (r *run) keepSchedule() {
	c, start := r.w.Controller, time.Now()
	promptBefore, allBefore := r.promptRechecks()
	for time.Since(start) < jitter.DefaultMean {
		time.Sleep(15 * time.Second)
		r.memory = max(r.memory, r.resident())
	}
	prompt, all := r.promptRechecks()
	r.report("reads begun within 1 s of being due, in the next interval", "%.0f of %.0f", prompt-promptBefore, all-allBefore)
	r.report("age of the oldest check after it", "%.2f intervals, with %.0f topics swept",
		c.Metric("pontoon_oldest_check_seconds")/jitter.DefaultMean.Seconds(), c.Metric("pontoon_swept_objects"))
	r.report("most resident in that time, with plugins", "%d MiB", r.memory>>20)
}

// startReading starts the controller with an interval in seconds, and with no sweeps if its release has any.
func (r *run) startReading(interval int) {
	flags := []string{"--mappings=" + r.w.TopicMapping(interval)}
	if help := r.w.Run("", "pontoon", "run", "--help"); strings.Contains(help.Stdout+help.Stderr, "--sweep") {
		flags = append(flags, "--sweep=false")
	}
	r.w.Controller.Start(flags...)
}

// recheck measures re-checks once every topic has had its first, which also plans.
func (r *run) recheck() {
	interval := max(r.size/recheckRate, 1)
	r.w.Controller.Stop()
	restart := time.Now()
	r.startReading(interval)
	for r.topicsRead(restart) < r.size+r.extra {
		time.Sleep(time.Second)
	}
	time.Sleep(5 * time.Second)

	const passes, requests = `pontoon_passes_total`, `rest_client_requests_total`
	c := r.w.Controller
	passesBefore, requestsBefore := c.Metric(passes), c.Metric(requests)
	start, before, ownBefore := time.Now(), r.cpu(), cpu(c.PID())
	time.Sleep(15 * time.Second)
	used, own, end := r.cpu()-before, cpu(c.PID())-ownBefore, time.Now()
	n := c.Metric(passes) - passesBefore
	calls := float64(r.cloudCalls(start, end))
	r.record("cloud calls per re-check", "%.2f", calls/n)
	r.report("API-server calls in that time", "%.0f, for %.0f re-checks", c.Metric(requests)-requestsBefore, n)
	steady := r.resident()
	r.memory = max(r.memory, steady)
	r.record("resident while re-checking, with plugins", "%.0f MiB (controller %d)", float64(steady>>20), resident(c.PID())>>20)

	c.Stop()
	bare := r.bareRead(calls / end.Sub(start).Seconds())
	r.record("CPU per re-check", "%.2f ms (controller %.2f); a bare Read %.2f ms; %.2f x",
		milliseconds(used)/calls, milliseconds(own)/calls, bare, milliseconds(used)/calls/bare)
}

// underPressure times a new topic's first cloud call while others are in the way.
func (r *run) underPressure() {
	r.startReading(1)
	time.Sleep(10 * time.Second)
	r.record("a new topic's wait, all re-checks overdue", "%.2f s", r.waitOfNewTopic().Seconds())

	r.w.Controller.Restart()
	release := r.w.HangCreates(100)
	defer release()
	r.record("a new topic's wait, 100 creates hanging", "%.2f s", r.waitOfNewTopic().Seconds())
}

func (r *run) waitOfNewTopic() time.Duration {
	start := time.Now()
	added := r.addTopic()
	r.w.AwaitReady(added)
	return r.w.Cloud.Reads("/topics/" + added.GetName())[0].Time.Sub(start)
}

func (r *run) addTopic() world.Object {
	r.extra++
	return r.w.Apply(topic(fmt.Sprint("extra-", r.extra)))
}

func topic(name string) string {
	return fmt.Sprintf(`{"apiVersion": "pubsub.cnrm.cloud.google.com/v1beta1", "kind": "PubSubTopic",
		"metadata": {"name": %q, "labels": {"team": "billing"}}, "spec": {"messageRetentionDuration": "86400s"}}`, name)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
