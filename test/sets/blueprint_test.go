package sets

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/test/world"
)

func plan(w *world.World, manifests string) world.Result {
	return w.Run(manifests, "pontoon", "plan", "-n", w.Namespace, "-f", "-")
}

func TestDocumentedBlueprintIsPlannedAndApplied(t *testing.T) {
	w := suite.Parallel(t)
	rights := strings.Split(block(t, "sets.md", "yaml", 0), "---\n")[:3]
	w.ApplyAll(strings.Join(rights, "---\n"))
	page := block(t, "blueprints.md", "yaml", 0)
	blueprint, billing, _ := strings.Cut(page, "---\n")
	exits(t, plan(w, page), 2, "billing-invoices", "billing-refunds", "604800s", "2 to create")

	set := w.AwaitReason(w.Apply(billing), "DependencyNotFound", "no Blueprint topics")
	stored := w.Apply(blueprint)
	w.AwaitReady(set)
	directory := configMapRef(w, "billing-topics")
	awaitText(w, directory, "data.ids", w.Expand("projects/${PROJECT}/topics/billing-invoices projects/${PROJECT}/topics/billing-refunds"))

	edited := strings.Replace(billing, "[invoices, refunds]", "[invoices]\n    days: 1", 1)
	exits(t, plan(w, edited), 2, "604800s → 86400s", "billing-refunds", "1 to update", "1 to delete")

	w.Patch(set, "spec: {parameters: {names: [], days: 99, colour: red}}")
	w.AwaitReason(set, "UpdateFailed", "spec.parameters.days", "spec.parameters.colour")
	w.Apply(strings.Replace(blueprint, "forEach:", "after: [directory]\n      forEach:", 1))
	w.AwaitReason(set, "UpdateFailed", "cycle: topic -> directory -> topic")
	w.Delete(stored)
	w.AwaitReason(set, "DependencyNotFound")
	if left := w.Cloud.Resources(); len(left) != 2 {
		t.Errorf("the faults left %q", left)
	}

	w.Patch(set, "spec: {parameters: {names: [invoices], days: 1, colour: null, directory: false}}")
	w.Apply(blueprint)
	w.AwaitReady(set)
	wantAbsent(t, w, directory)
	same(t, "cloud resources", w.Cloud.Resources(), w.Expand(topics+"billing-invoices"))
}

func TestBlueprintThatNamesItselfStopsGrowing(t *testing.T) {
	w := empower(suite.Parallel(t))
	const set = `{apiVersion: pontoon.dev/v1alpha1, kind: DesiredSet, metadata: {name: "%s"}, spec: {blueprint: "${NAMESPACE}"}}`
	w.Apply(`{apiVersion: pontoon.dev/v1alpha1, kind: Blueprint, metadata: {name: "${NAMESPACE}"},
  spec: {members: [{name: inner, object: ` + fmt.Sprintf(set, "${set.name}x") + `}]}}`)
	outer := w.Apply(fmt.Sprintf(set, "x"))
	w.AwaitReason(outer, "Updating", "nested at most 5 deep")
	w.Delete(outer)
	w.AwaitGone(outer)
	same(t, "sets", strings.Fields(w.Kubectl("get", "desiredsets", "-o", "name")))
}
