package conformance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/world"
)

// A creation is what making one of a sample's objects took, when nothing disturbed it.
type creation struct {
	trial *trial
	// order holds the indexes of the objects that were made, ending with this one's.
	order  []int
	writes []cloud.Request
	// result is the sample's part of the cloud afterwards.
	result []string
}

func (c *creation) object() world.Object { return c.trial.objects[c.order[len(c.order)-1]] }

// survey makes a sample's objects one at a time, so that each write has a known author.
// One that does not come up is taken back, and tried again after the others.
func (t *trial) survey() (made []*creation, err error) {
	var order, left []int
	for i := range t.objects {
		left = append(left, i)
	}
	for stuck := 0; len(left) > 0; left = left[1:] {
		began, o := time.Now(), t.objects[left[0]]
		if err := t.createOne(o); err != nil {
			if stuck++; stuck == len(left) {
				return made, err
			}
			if err := t.takeBack(o); err != nil {
				return made, err
			}
			left = append(left, left[0])
			continue
		}
		stuck, order = 0, append(slices.Clip(order), left[0])
		made = append(made, &creation{trial: t, order: order, writes: t.writesSince(began), result: t.inCloud()})
	}
	return made, nil
}

func (t *trial) createOne(o world.Object) error {
	if err := t.r.w.Client.Create(t.r.t.Context(), o.DeepCopy()); err != nil || o.GroupVersionKind().Group == "" {
		return err
	}
	defer t.claim()
	// Each kind has a watch of its own, so the controller may see an object before it sees that its targets are Ready.
	passing := []string{"", api.ReasonUpdating, api.ReasonDependencyNotReady}
	now, err := t.awaitOne(o, func(c world.Condition) bool { return !slices.Contains(passing, c.Reason) })
	if err == nil && now.Ready().Status != "True" {
		err = fmt.Errorf("%s: %s", o, now.Ready())
	}
	return err
}

func (t *trial) awaitOne(o world.Object, done func(world.Condition) bool) (now world.Object, err error) {
	err = poll(func() error {
		if now, err = t.look(o); err == nil && !done(now.Ready()) {
			err = fmt.Errorf("%s stays at %s", o, now.Ready())
		}
		return err
	})
	return now, err
}

// poll is World.Eventually for any goroutine.
func poll(check func() error) error {
	for began := time.Now(); ; time.Sleep(250 * time.Millisecond) {
		if err := check(); err == nil || time.Since(began) > 3**patience {
			return err
		}
	}
}

func (t *trial) takeBack(o world.Object) error {
	t.abandonOne(o)
	return poll(func() error {
		if _, err := t.look(o); !apierrors.IsNotFound(err) {
			return cmp.Or(err, fmt.Errorf("%s does not go", o))
		}
		return nil
	})
}

func (t *trial) callsSince(began time.Time) (calls []cloud.Request) {
	t.r.w.Cloud.All.Count(func(call cloud.Request) bool {
		if call.Time.After(began) && (t.owns(call.Path) || t.owns(call.Query) || t.owns(call.Body)) {
			calls = append(calls, call)
		}
		return false
	})
	return calls
}

func (t *trial) writesSince(began time.Time) []cloud.Request {
	return slices.DeleteFunc(t.callsSince(began), func(call cloud.Request) bool { return !call.Write })
}

var (
	// The cloud chooses these anew for each resource: times, addresses, and numbers such as a project's.
	chosenValue = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.+Z-]+|\d+\.\d+\.\d+\.\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}|[0-9a-f]{6,}`)
	// These count writes, or say that one is under way.
	countsWrites = regexp.MustCompile(`(?i)(etag|fingerprint|generation|revision|revisionId|settingsVersion|reconciling|pontoon-owner)$`)
)

// inCloud describes the sample's resources, without what differs between two equal creations.
func (t *trial) inCloud() (lines []string) {
	for _, address := range t.r.w.Cloud.All.Resources() {
		if t.owns(address) {
			live, _, _ := t.r.w.Cloud.TryDo(http.MethodGet, address, "") // One that cannot be read is listed bare.
			lines = flatten(append(lines, address), address+" ", map[string]any(live))
		}
	}
	for i, line := range lines {
		lines[i] = chosenValue.ReplaceAllString(strings.ReplaceAll(line, t.project, "PROJECT"), "#")
	}
	slices.Sort(lines)
	return lines
}

func flatten(lines []string, path string, value any) []string {
	switch v := value.(type) {
	case map[string]any:
		for key, member := range v {
			if !countsWrites.MatchString(key) {
				lines = flatten(lines, path+"."+key, member)
			}
		}
	case []any:
		for i, item := range v {
			lines = flatten(lines, fmt.Sprintf("%s[%d]", path, i), item)
		}
	default:
		text, _ := json.Marshal(v) // It came from JSON.
		lines = append(lines, path+" = "+string(text))
	}
	return lines
}
