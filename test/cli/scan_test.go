package cli

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/cli/scan"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

const (
	pubsubAPI   = "pubsub.googleapis.com/v1/projects/${PROJECT}"
	managerAPI  = "cloudresourcemanager.googleapis.com/v3/"
	thisProject = "--project=${PROJECT}"
)

// states gives each resource of a report as one line, without its project.
func states(w *world.World, report scan.Report) (lines []string) {
	short := strings.NewReplacer("projects/"+w.Project+"/", "", w.Namespace+"/", "")
	for _, r := range report.Resources {
		lines = append(lines, strings.TrimSpace(short.Replace(r.Kind+" "+r.Name+" "+string(r.State)+" "+r.Object)))
	}
	return lines
}

func TestScanTellsWhoManagesEachResource(t *testing.T) {
	w := suite.Parallel(t)
	w.AwaitReady(w.Apply(object("pubsub", "PubSubTopic", "name: ours", "")))
	pontoon(t, w, 0, "", "scan", thisProject, "PubSubTopic")

	w.Cloud.Do("PUT", pubsubAPI+"/topics/stray", "{}")
	w.Cloud.Do("PUT", pubsubAPI+"/topics/watched", "{}")
	w.Cloud.Do("PUT", pubsubAPI+"/topics/eventarc", "{labels: {goog-managed-by: eventarc}}")
	w.Cloud.Do("PUT", pubsubAPI+"/subscriptions/worker", "{topic: 'projects/${PROJECT}/topics/stray'}")
	w.AwaitReady(w.Apply(object("pubsub", "PubSubTopic", "name: watched, annotations: {pontoon.dev/mode: observe}", "")))
	writes := len(w.Cloud.Writes())

	number := w.Cloud.Get("cloudresourcemanager.googleapis.com/v1/projects/${PROJECT}").Text("projectNumber")
	report := decode[scan.Report](t, pontoon(t, w, 2, "", "scan", "--project", number, "--services=pubsub", "-o", "json"))
	want := []string{
		"PubSubSubscription subscriptions/worker unmanaged",
		"PubSubTopic topics/eventarc made by Google",
		"PubSubTopic topics/ours managed PubSubTopic ours",
		"PubSubTopic topics/stray unmanaged",
		"PubSubTopic topics/watched unmanaged",
	}
	if diff := cmp.Diff(want, states(w, report)); diff != "" {
		t.Error(diff)
	}

	w.Cloud.AddFault(cloud.Fault{Pattern: w.Project + "/subscriptions$", Status: http.StatusForbidden, Message: "```\x1b[2J no"})
	w.Cloud.AddFault(cloud.Fault{Pattern: w.Project + "/topics$", Status: http.StatusServiceUnavailable, Times: 1})
	text := pontoon(t, w, 1, "", "scan", thisProject, "--services=pubsub", "-o", "markdown").Stdout
	says(t, text, "2 unmanaged, 1 managed, 1 made by Google. 1 list failed", "``````text PubSubSubscription https://", "403")
	if strings.Contains(text, "\x1b") {
		t.Errorf("the cloud's control character is in %q", text)
	}
	exported := pontoon(t, w, 1, "", "export", thisProject, "PubSubTopic", "PubSubSubscription")
	says(t, exported.Stdout, "name: stray")
	says(t, exported.Stderr, "could not list PubSubSubscription")
	assertNoWrites(t, w, writes)
}

func TestScanRefusesWhatItCannotSearch(t *testing.T) {
	w := suite.Parallel(t)
	for args, want := range map[string]string{
		"":                          "give --project or --folder",
		"--project=a/../b":          "is not a project's ID",
		"--folder=shop":             "or a folder's number",
		"--project=no-such-project": "reading projects/no-such-project: 403",
		thisProject + " IAMPolicy":  "IAMPolicy has no list rule",
	} {
		says(t, pontoon(t, w, 1, "", append([]string{"scan"}, strings.Fields(args)...)...).Stderr, want)
	}
}

func moveProject(w *world.World, project, folder string) {
	w.Cloud.Do("POST", managerAPI+"projects/"+project+":move", "{destinationParent: "+folder+"}")
}

func newFolder(w *world.World, parent string) string {
	body := "{displayName: " + w.Project + ", parent: " + parent + "}"
	return w.Cloud.Do("POST", managerAPI+"folders", body).Text("response.name")
}

func TestExportOfAFolderAdoptsAllThatIsUnmanagedWithNoWrite(t *testing.T) {
	w := suite.Parallel(t)
	w.Cloud.Do("PUT", pubsubAPI+"/topics/orders", "{labels: {team: billing}}")
	w.Cloud.Do("PUT", pubsubAPI+"/subscriptions/worker", "{topic: 'projects/${PROJECT}/topics/orders'}")
	w.Cloud.Do("POST", pubsubAPI+"/topics/orders:setIamPolicy", `policy: {bindings: [{role: roles/pubsub.viewer, members: [
  "user:ann@example.com", "user:bob@example.com", "serviceAccount:service-1@gcp-sa-logging.iam.gserviceaccount.com"]}]}`)
	w.AwaitReady(w.ApplyAll(object("pubsub", "PubSubTopic", "name: ours", "") + object("iam", "IAMPolicyMember", "name: bob",
		"member: 'user:bob@example.com', role: roles/pubsub.viewer, "+
			"resourceRef: {kind: PubSubTopic, external: 'projects/${PROJECT}/topics/orders'}"))...)
	top := newFolder(w, "organizations/123456789012")
	moveProject(w, w.Project, newFolder(w, top))
	writes := len(w.Cloud.Writes())

	manifests := pontoon(t, w, 0, "", "export", "--folder", top, "--services=pubsub").Stdout
	says(t, manifests, "topicRef: name: orders", "resourceRef: kind: PubSubTopic name: orders")
	var names []string
	for _, o := range adopt(t, w, manifests, writes) {
		names = append(names, o.String())
	}
	want := []string{"PubSubTopic/orders", "PubSubSubscription/worker", "IAMPolicyMember/orders-pubsub-viewer-ann"}
	if diff := cmp.Diff(want, names); diff != "" {
		t.Error(diff)
	}
	says(t, pontoon(t, w, 0, "", "scan", "--folder", top, "--services=pubsub").Stdout, "and 2 below it: 0 unmanaged, 3 managed")
}

// scanAll requires a scan to find the resource of each object that has a list rule and is
// in a sample's project, and then an export of them all to plan as no change and to adopt them.
func (r *corpusRun) scanAll() {
	folder := newFolder(r.w, "organizations/123456789012")
	for project := range r.samples {
		moveProject(r.w, project, folder)
	}
	listable := r.listable()
	var kinds []string
	for _, o := range listable {
		kinds = append(kinds, o.GetKind())
	}
	kinds = slices.Compact(slices.Sorted(slices.Values(kinds)))
	report := decode[scan.Report](r.t, r.readOnly(append([]string{"scan", "-o", "json", "--folder", folder}, kinds...))[0])
	for _, f := range report.Failures {
		r.t.Error(f)
	}
	for _, o := range listable {
		key := o.GetKind() + " " + o.GetNamespace() + "/" + o.GetName()
		if !slices.ContainsFunc(report.Resources, func(found scan.Resource) bool { return found.Object == key }) {
			r.t.Errorf("scan does not find %s, which is %s", key, o.Text("status.externalRef"))
		}
	}
	r.t.Logf("scan for %d objects of %d kinds: %+v", len(listable), len(kinds), report.Summary)

	result := r.readOnly(append([]string{"export", "--no-cluster", "--folder", folder}, kinds...))[0]
	for line := range strings.Lines(result.Stderr) {
		r.excuse("export --folder: %s", line)
	}
	sound := slices.DeleteFunc(strings.Split(result.Stdout, "\n---\n"), func(doc string) bool {
		return strings.Contains(doc, "# NOT READY")
	})
	manifests := strings.Join(sound, "\n---\n")
	r.planExport(write(r.t, r.t.TempDir(), "all.yaml", manifests), map[string]int{})
	r.adoptAll(manifests)
}

// adoptAll abandons the samples' resources, and has the manifests of their export take them over.
func (r *corpusRun) adoptAll(manifests string) {
	samples := cloudObjects(r.objects)
	before := len(r.w.Cloud.Writes())
	for _, o := range samples {
		r.w.Annotate(o, world.DeletionPolicy, "abandon")
	}
	r.w.Delete(samples...)
	r.w.AwaitGone(samples...)
	adopted := r.w.ApplyAll(manifests)
	for _, o := range r.notReady(adopted) {
		// A manifest that needs a secret waits for its Secret, and its dependants for it.
		if ready := r.w.Get(o).Ready(); strings.Contains(ready.Message, "secretKeyRef") || ready.Reason == api.ReasonDependencyNotReady {
			r.excuse("the export %s waits: %s", o, ready)
		} else {
			r.t.Errorf("the export %s is not Ready: %s", o, ready)
		}
	}
	assertNoWrites(r.t, r.w, before)
	r.t.Logf("export --folder: %d manifests applied", len(adopted))
}

// listable gives the Ready objects whose kind has a list rule, and whose resource is in their own project.
func (r *corpusRun) listable() (objects []world.Object) {
	kinds := decode[scan.Report](r.t, r.w.Run("", "pontoon", "scan", "-o", "json", "--no-cluster", "--project", r.w.Project))
	for _, o := range r.objects {
		o = r.w.Get(o)
		values, _ := o.Field("status.pontoon.identity.values").(map[string]any)
		inProject := values["project"] == o.GetNamespace() || strings.Contains(fmt.Sprint(values), "projects/"+o.GetNamespace())
		if inProject && o.Ready().Reason == "UpToDate" && !slices.Contains(kinds.Unlistable, o.GetKind()) {
			objects = append(objects, o)
		}
	}
	return objects
}

// applyAll leaves out the samples that do not become Ready.
func (r *corpusRun) applyAll() {
	for _, o := range r.objects {
		must.Succeed(r.t, r.w.Client.Create(r.t.Context(), o.DeepCopy()))
	}
	for _, o := range r.notReady(r.objects) {
		if r.samples[o.GetNamespace()] != "" {
			r.excuse("%s is not Ready: %s", o, r.w.Get(o).Ready())
			r.pause(o.GetNamespace())
		}
	}
}

// notReady waits until every object is Ready, or none has become so for a while.
func (r *corpusRun) notReady(objects []world.Object) []world.Object {
	waiting := cloudObjects(objects)
	for progress := time.Now(); len(waiting) > 0 && time.Since(progress) < *patience; time.Sleep(time.Second) {
		before := len(waiting)
		waiting = slices.DeleteFunc(waiting, func(o world.Object) bool { return r.w.Get(o).Ready().Reason == "UpToDate" })
		if len(waiting) < before {
			progress = time.Now()
		}
	}
	return waiting
}

// cloudObjects leaves out Secrets and the like.
func cloudObjects(objects []world.Object) []world.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o world.Object) bool { return !strings.Contains(o.GetAPIVersion(), ".cnrm.") })
}
