package e2e

import (
	"testing"

	"github.com/pontoon-dev/pontoon/test/world"
)

func TestProjectComesFromTheNearestSource(t *testing.T) {
	w := suite.Parallel(t)
	other := w.Neighbour()
	schema := func(name, metadata, spec string) {
		t.Helper()
		w.AwaitReady(w.Apply(`
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubSchema
metadata: {name: ` + name + `, ` + metadata + `}
spec: {type: AVRO, definition: '"string"', ` + spec + `}`))
	}

	schema("by-namespace", "", "")
	schema("by-annotation", "annotations: {"+world.ProjectID+": "+other.Project+"}", "")
	schema("by-reference", "", "projectRef: {external: projects/"+other.Project+"}")
	bare := w.Apply(`{apiVersion: v1, kind: Namespace, metadata: {name: "${PROJECT}-bare"}}`)
	schema("by-name", "namespace: "+bare.GetName(), "")

	for name, project := range map[string]string{
		"by-namespace": w.Project, "by-annotation": other.Project, "by-reference": other.Project, "by-name": bare.GetName(),
	} {
		if !w.Cloud.Exists("pubsub.googleapis.com/v1/projects/" + project + "/schemas/" + name) {
			t.Errorf("schema %s is not in project %s", name, project)
		}
	}
}
