package providers

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/test/world"
)

const (
	subscription = "/subscriptions/11111111-1111-1111-1111-111111111111"
	shopGroup    = "management.azure.com" + subscription + "/resourceGroups/shop"
	gateway      = shopGroup + "/providers/Microsoft.ApiManagement/service/shop-gateway"
	ordersAPI    = gateway + "/apis/orders-v1"
)

// An azureEdit changes one field, and says how that and its drift look in the cloud.
type azureEdit struct{ kind, patch, address, want, drift string }

func azureEdits() []azureEdit {
	property := func(kind, address, field, name, value, drift string) azureEdit {
		return azureEdit{kind, "{" + field + ": " + value + "}", address, "properties: {" + name + ": " + value + "}", "properties: {" + name + ": " + drift + "}"}
	}
	return []azureEdit{
		{"AzureResourceGroup", "{tags: {team: web}}", shopGroup, "tags: {team: web}", "tags: {team: other}"},
		property("APIManagementService", gateway, "publisherName", "publisherName", "Store", "Other"),
		property("APIManagementVersionSet", gateway+"/apiVersionSets/orders", "displayName", "displayName", "All orders", "Other"),
		property("APIManagementAPI", ordersAPI, "path", "path", "purchases", "other"),
		property("APIManagementBackend", gateway+"/backends/orders", "url", "url", "'https://new.example.com'", "'https://other.example.com'"),
		property("APIManagementAPIPolicy", ordersAPI+"/policies/policy", "xmlContent", "value", "'<policies><inbound /></policies>'", "'<policies />'"),
		property("APIManagementLogger", gateway+"/loggers/insights", "description", "description", "Traces", "Other"),
		property("APIManagementAPIDiagnostic", ordersAPI+"/diagnostics/applicationinsights", "verbosity", "verbosity", "verbose", "error"),
		property("APIManagementProduct", gateway+"/products/partners", "displayName", "displayName", "Friends", "Other"),
	}
}

func TestAzureAPIManagement(t *testing.T) {
	t.Parallel()
	w := suite.World(t)
	w.Cloud.Claim(subscription)
	// The provider takes half a minute over a group, so another test makes and deletes one.
	w.Cloud.Do("PUT", shopGroup, "{location: westeurope, tags: {team: billing}}")
	page := examples(t, "azure.md", "yaml", "[default]", "[${NAMESPACE}]")
	config := w.ApplyAll(page[0])[1]
	objects := w.ApplyAll(page[1])
	kinds := byKind(objects)
	w.AwaitReady(objects...)
	w.Cloud.Await(ordersAPI, "properties: {apiVersion: v1, apiVersionSetId: "+strings.TrimPrefix(gateway, "management.azure.com")+"/apiVersionSets/orders}")
	w.Cloud.Await(ordersAPI+"/operations/list", "properties: {method: GET}")
	w.Cloud.Get(gateway + "/products/partners/apis/orders-v1")
	if got := w.Get(kinds["APIManagementService"]).Text("status.gatewayUrl"); got != "https://shop-gateway.azure-api.net" {
		t.Errorf("status.gatewayUrl = %q", got)
	}
	assertQuiet(t, w, "azure", objects...)

	writes := len(w.Cloud.Writes())
	abandon(w, objects[5])
	abandon(w, append(objects[:5:5], objects[6:]...)...)
	w.AwaitReady(w.ApplyAll(page[1])...)
	for _, call := range w.Cloud.Writes()[writes:] {
		t.Errorf("adoption wrote: %s %s %s", call.Method, call.Path, call.Body)
	}

	editAzure(w, kinds)
	w.AwaitReady(objects...)

	w.Patch(config, "spec: {settings: {subscription_id: 99999999-9999-9999-9999-999999999999}}")
	w.AwaitReason(kinds["AzureResourceGroup"], "UpdateFailed", "subscription", "99999999")
	w.ApplyAll(page[0])
	w.AwaitReady(objects...)

	// Children go before their parents, so that each one's own deletion shows.
	left := len(w.Cloud.Resources()) - 1 // The API's operation has no object.
	for _, round := range [][]string{{"APIPolicy", "APIDiagnostic", "ProductAPI"}, {"API", "Backend", "Logger", "Product"}, {"VersionSet"}, {"Service"}} {
		var going []world.Object
		for _, kind := range round {
			going = append(going, kinds["APIManagement"+kind])
		}
		w.Delete(going...)
		w.AwaitGone(going...)
		left -= len(going)
		if have := slices.DeleteFunc(w.Cloud.Resources(), func(a string) bool { return strings.Contains(a, "/operations/") }); len(have) != left {
			t.Errorf("after deleting %s, want %d resources, have %q", round, left, have)
		}
	}
}

func TestAnAzureResourceGroupIsCreatedAndDeleted(t *testing.T) {
	t.Parallel()
	w := suite.World(t)
	const other = "55555555-5555-5555-5555-555555555555"
	w.Cloud.Claim(other)
	w.ApplyAll(examples(t, "azure.md", "yaml", "[default]", "[${NAMESPACE}]", "name: azure", "name: other", path.Base(subscription), other)[0])
	group := w.AwaitReady(w.Apply("{apiVersion: azure.pontoon.dev/v1alpha1, kind: AzureResourceGroup, metadata: {name: new}, spec: {location: West Europe}}"))
	w.Cloud.Await("management.azure.com"+group.Text("status.externalRef"), "{name: new, location: westeurope}")
	w.Delete(group)
	w.AwaitGone(group)
	if left := w.Cloud.Resources(); len(left) != 0 {
		t.Errorf("left in the cloud: %q", left)
	}
}

func editAzure(w *world.World, kinds map[string]world.Object) {
	for _, e := range azureEdits() {
		w.Patch(kinds[e.kind], "spec: "+e.patch)
	}
	for _, e := range azureEdits() {
		w.AwaitReady(kinds[e.kind])
		w.Cloud.Await(e.address, e.want)
	}
	for _, e := range azureEdits() {
		w.Cloud.Do("PATCH", e.address, e.drift)
		w.Annotate(kinds[e.kind], world.ReconcileNow, "drift")
	}
	link := gateway + "/products/partners/apis/orders-v1"
	w.Cloud.Do("DELETE", link, "")
	w.Annotate(kinds["APIManagementProductAPI"], world.ReconcileNow, "drift")
	for _, e := range azureEdits() {
		w.Cloud.Await(e.address, e.want)
	}
	w.Cloud.Await(link, "name: orders-v1")

	w.Patch(kinds["APIManagementAPI"], `spec: {import: {contentValue: "{info: {title: Orders}, paths: {/: {post: {operationId: place}}}}"}}`)
	w.Cloud.Await(ordersAPI+"/operations", "value: [{name: place}]")
}
