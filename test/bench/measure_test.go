package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/world"
)

func (r *run) processes() []int { return append(r.w.Controller.Plugins(), r.w.Controller.PID()) }

func (r *run) cpu() (total time.Duration) {
	for _, pid := range r.processes() {
		total += cpu(pid)
	}
	return total
}

// surroundings is the CPU of the control plane, and of this process, which holds
// the local cloud.
func (r *run) surroundings() time.Duration {
	total := cpu(os.Getpid())
	for _, pid := range world.Children(os.Getpid()) {
		if pid != r.w.Controller.PID() {
			total += cpu(pid)
		}
	}
	return total
}

func (r *run) resident() (total int64) {
	for _, pid := range r.processes() {
		total += resident(pid)
	}
	return total
}

// cpu adds up the time that a process's threads have run.
func cpu(pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		var ran int64
		text, _ := os.ReadFile(thread)
		_, _ = fmt.Sscan(string(text), &ran) // A thread that has just ended counts for nothing.
		total += time.Duration(ran)
	}
	return total
}

func resident(pid int) int64 {
	var size, pages int64
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(text), &size, &pages)
	return pages * int64(os.Getpagesize())
}

func (r *run) cloudCalls(from, to time.Time) int {
	return r.w.Cloud.All.Count(func(c cloud.Request) bool {
		return !c.Time.Before(from) && c.Time.Before(to) && strings.Contains(c.Path, r.w.Project)
	})
}

// topicsRead counts the different topics that have been read since a time.
func (r *run) topicsRead(since time.Time) int {
	seen := map[string]bool{}
	return r.w.Cloud.All.Count(func(c cloud.Request) bool {
		if c.Time.Before(since) || !strings.Contains(c.Path, r.w.Project+"/topics/") || seen[c.Path] {
			return false
		}
		seen[c.Path] = true
		return true
	})
}

// topicWrites takes the API server's own count, less the benchmark's creations.
func (r *run) topicWrites() (writes float64) {
	page := r.w.Kubectl("get", "--raw", "/metrics")
	for _, verb := range []string{"PATCH", "PUT", "APPLY", "POST"} {
		writes += world.SumMetric(page, "apiserver_request_total", `resource="pubsubtopics"`, `verb="`+verb+`"`)
	}
	return writes - float64(r.size)
}
