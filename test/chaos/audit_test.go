package chaos

import (
	"errors"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/world"
)

// An inventory is what the cloud holds, by the name of the object that it is for.
// A grant is listed as its member, and anything else by its address.
type inventory map[string][]string

var (
	subjectName   = regexp.MustCompile(`chaos-\d{3}`)
	subjectMember = regexp.MustCompile(`user:chaos-\d{3}\.\d+@example\.com`)
	intentToken   = regexp.MustCompile(`token\\?":\\?"(\w{16})`)
)

func (r *run) inventory() inventory {
	found := inventory{}
	for _, address := range r.w.Cloud.Resources() {
		live, _, _ := r.w.Cloud.TryDo(http.MethodGet, address, "") // It may have just been deleted.
		if name := subjectName.FindString(fmt.Sprint(address, live)); name != "" && !strings.HasSuffix(address, ".gserviceaccount.com") {
			found[name] = append(found[name], address)
		}
	}
	for _, member := range subjectMember.FindAllString(fmt.Sprint(r.w.Cloud.Get(topics+"bystander:getIamPolicy")), -1) {
		name := subjectName.FindString(member)
		found[name] = append(found[name], member)
	}
	return found
}

// The ways in which an object may end.
const (
	endReady       = "ready"
	endGone        = "gone"
	endUnconfirmed = "unconfirmed"
	endUnhealthy   = "unhealthy"
)

var (
	pendingStates = []string{"CREATING", "CONDITION_RECONCILING"}
	failedStates  = []string{"FAILED", "CONDITION_FAILED"}
)

func (r *run) state(s *species, name string) string {
	live, _, _ := r.w.Cloud.TryDo(http.MethodGet, strings.ReplaceAll(s.address, "NAME", name), "") // An absent one has no state.
	return live.Text(s.state)
}

// watchReady looks at the cloud at the moment of each write that makes an object Ready.
func (r *run) watchReady() {
	r.w.API.AddFault(world.APIFault{Match: func(call world.APICall) bool {
		for _, s := range []*species{runService, networkHub} {
			if call.Resource != strings.ToLower(s.kind)+"s" || !strings.Contains(call.Body, `"reason":"UpToDate"`) {
				continue
			}
			r.readyChecks.Add(1)
			if state := r.state(s, call.Name); slices.Contains(pendingStates, state) || slices.Contains(failedStates, state) {
				r.t.Errorf("%s %s was Ready in state %s at %s", s.kind, call.Name, state, call.Time)
			}
		}
		return false
	}})
}

// end says how an object has ended, or why it has not yet.
func (r *run) end(s *subject, resources []string) (string, error) {
	o, err := r.w.TryGet(s.object)
	if apierrors.IsNotFound(err) && !s.deleted.IsZero() {
		return endGone, nil
	}
	if err != nil {
		return "", err
	}
	ready := o.Ready()
	switch {
	case ready.Reason == "CreateUnconfirmed" && strings.Contains(ready.Message, "Look in the cloud") && s.unfindable:
		return endUnconfirmed, nil
	case ready.Reason == "Unhealthy" && ready.Current && s.deleted.IsZero() && slices.Contains(failedStates, r.state(s.species, s.name)):
		return endUnhealthy, r.matches(s, o, resources)
	case ready.Status != "True" || !ready.Current || !s.deleted.IsZero():
		return "", errors.New(ready.String())
	case s.collection == "":
		if want := s.fill(memberPattern, s.version()); !slices.Equal(resources, []string{want}) {
			return "", fmt.Errorf("the policy has %v, want %s", resources, want)
		}
		return endReady, nil
	}
	return endReady, r.matches(s, o, resources)
}

func (r *run) matches(s *subject, o world.Object, resources []string) error {
	ref := o.Text("status.externalRef")
	i := slices.IndexFunc(resources, func(address string) bool { return path.Base(address) == path.Base(ref) })
	if i < 0 {
		return fmt.Errorf("it is Ready as %q, and the cloud has %v", ref, resources)
	}
	if labels := r.w.Cloud.Get(resources[i]).Text("labels"); strings.Count(labels, "edit-") > 1 {
		return fmt.Errorf("labels of earlier edits are left: %s", labels)
	}
	return r.w.Cloud.Has(resources[i], s.fill(s.holds, s.version()))
}

func (r *run) audit() {
	r.calm()
	var ends map[*subject]string
	r.w.Eventually(func() error {
		time.Sleep(time.Second) // Each round reads every object and resource.
		ends = map[*subject]string{}
		found := r.inventory()
		var unsettled []error
		for _, s := range r.subjects {
			var err error
			if ends[s], err = r.end(s, found[s.name]); err != nil {
				unsettled = append(unsettled, fmt.Errorf("%s: %w", s, err))
			}
		}
		return errors.Join(unsettled...)
	})

	found, writes, intents := r.inventory(), r.w.Cloud.Writes(), r.intents()
	counts, edits, resent, reported := map[string]int{}, 0, 0, 0
	for _, s := range r.subjects {
		counts[ends[s]]++
		edits += s.version()
		made, extra := r.creations(s, writes, intents[s.name])
		resent += extra
		left := len(found[s.name])
		switch {
		case made-extra > 1:
			r.t.Errorf("%s was created %d times, besides %d by the provider's resends", s, made-extra, extra)
		case s.collection != "" && !s.doomed() && left < made:
			r.t.Errorf("%s lost a resource: %d were made, and %v is left", s, made, found[s.name])
		case s.doomed() && ends[s] == endGone && left > extra:
			r.t.Errorf("%s is gone and has leaked %v", s, found[s.name])
		case ends[s] == endUnconfirmed && left > 0:
			reported++
		}
	}
	r.auditDeletions(writes)
	r.auditRevocations(writes)
	if r.readyChecks.Load() == 0 {
		r.t.Error("Ready was never held against the cloud's state")
	}
	r.t.Logf("%d objects, %d edits, %d kills, %d cloud calls: %d ready, %d deleted, %d unhealthy, %d ask for a person "+
		"(%d of them have a resource); %d extra resources from the provider's resends; Ready was checked %d times",
		len(r.subjects), edits, len(r.kills), len(r.w.Cloud.Calls()), counts[endReady], counts[endGone], counts[endUnhealthy],
		counts[endUnconfirmed], reported, resent, r.readyChecks.Load())
}

// intents gives, by object, the times at which Pontoon stored a new intent to create.
func (r *run) intents() map[string][]time.Time {
	times, seen := map[string][]time.Time{}, map[string]bool{}
	for _, call := range r.w.API.Writes() {
		if match := intentToken.FindStringSubmatch(call.Body); match != nil && !seen[match[1]] {
			seen[match[1]] = true
			times[call.Name] = append(times[call.Name], call.Time)
		}
	}
	return times
}

// creations counts the resources made for an object, and how many of them the provider
// answers for. Requests with no new intent and no kill between them are one call of the
// provider, which accounts for one resource unless it ends in a refusal.
func (r *run) creations(s *subject, writes []cloud.Request, intents []time.Time) (made, resent int) {
	type attempt struct{ made, lastStatus int }
	attempts := map[int]attempt{}
	for _, call := range writes {
		if s.collection == "" || call.Method != s.create || !strings.Contains(call.Path, s.collection) || !strings.Contains(call.Path+call.Query+call.Body, s.name) {
			continue
		}
		n := len(slices.DeleteFunc(slices.Concat(intents, r.kills), call.Time.Before))
		a := attempts[n]
		if a.lastStatus = call.Status; call.Status == http.StatusOK {
			a.made++
			made++
		}
		attempts[n] = a
	}
	for _, a := range attempts {
		if s.resends && a.made > 0 {
			if resent += a.made; a.lastStatus != http.StatusForbidden {
				resent--
			}
		}
	}
	return made, resent
}

func (r *run) subject(text string) *subject {
	name := subjectName.FindString(text)
	if i := slices.IndexFunc(r.subjects, func(s *subject) bool { return s.name == name }); i >= 0 {
		return r.subjects[i]
	}
	return nil
}

// auditDeletions checks each deletion whose path tells its object. The counts cover
// the resources that the server names.
func (r *run) auditDeletions(writes []cloud.Request) {
	for _, call := range writes {
		if call.Method != http.MethodDelete || strings.Contains(call.Path, channel.collection) || strings.Contains(call.Path, group.collection) {
			continue
		}
		if s := r.subject(call.Path); s == nil || !s.doomed() || call.Time.Before(s.deleted) {
			r.t.Errorf("nobody asked for the deletion of %s", call.Path)
		}
	}
}

// auditRevocations checks that no policy ever lost a member that was still declared.
func (r *run) auditRevocations(writes []cloud.Request) {
	var before []string
	for _, call := range writes {
		if !strings.HasSuffix(call.Path, ":setIamPolicy") || call.Status != http.StatusOK {
			continue
		}
		if !strings.Contains(call.Body, outsider) {
			r.t.Errorf("the outsider's grant was revoked at %s", call.Time)
		}
		now := subjectMember.FindAllString(call.Body, -1)
		for _, member := range before {
			if !slices.Contains(now, member) && !r.subject(member).released(member, call.Time) {
				r.t.Errorf("nobody asked for the revocation of %s at %s", member, call.Time)
			}
		}
		before = now
	}
}

func (s *subject) released(member string, at time.Time) bool {
	for version, edited := range s.superseded {
		if member == s.fill(memberPattern, version) && edited.Before(at) {
			return true
		}
	}
	return s.doomed() && s.deleted.Before(at)
}
