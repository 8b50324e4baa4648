package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/world"
)

const uptimeCheck = `
apiVersion: v1
kind: Secret
metadata: {name: probe}
stringData: {password: first-password}
---
apiVersion: monitoring.cnrm.cloud.google.com/v1beta1
kind: MonitoringUptimeCheckConfig
metadata: {name: front-page}
spec:
  displayName: Front page
  timeout: 10s
  httpCheck:
    authInfo: {username: probe, password: {valueFrom: {secretKeyRef: {name: probe, key: password}}}}
  monitoredResource: {type: uptime_url, filterLabels: {host: shop.example.com}}
`

func TestADCLCreationWhoseReplyIsLostIsNotRepeated(t *testing.T) {
	w := suite.Parallel(t)
	w.Cloud.AddFault(cloud.Fault{Method: "POST", LoseReply: true, Times: 1})
	check := w.ApplyAll(uptimeCheck)[1]
	w.AwaitReason(check, "CreateUnconfirmed")

	made := w.Cloud.Resources()
	if len(made) != 1 {
		t.Fatalf("the cloud holds %v, want one check", made)
	}
	w.Patch(check, `{spec: {resourceID: `+made[0][strings.LastIndex(made[0], "/")+1:]+`}}`)
	w.AwaitReady(check)
	if now := w.Cloud.Resources(); len(now) != 1 {
		t.Errorf("the cloud holds %v, want one check", now)
	}
}

func TestADCLCreationOutlivesAFailedReadBack(t *testing.T) {
	w := suite.Parallel(t)
	w.Cloud.AddFault(cloud.Fault{Method: "GET", Status: 503, Times: 1})
	w.AwaitReady(w.ApplyAll(uptimeCheck)[1])
	if reads, writes := w.Cloud.Reads(""), w.Cloud.Writes(); reads[0].Status != 503 || len(writes) != 1 {
		t.Errorf("reads %v, writes %v; want a failed read and one creation", reads, writes)
	}
}

func TestADCLSecretIsSentAgainOnlyWhenItChanges(t *testing.T) {
	w := suite.Parallel(t)
	objects := w.ApplyAll(uptimeCheck)
	secret, check := objects[0], objects[1]
	w.AssertQuiet(check, 2)

	w.Patch(secret, `{stringData: {password: second-password}}`)
	w.Recheck(check)
	w.Await(check, func(world.Object) error {
		if writes := w.Cloud.Writes(); len(writes) != 2 || !strings.Contains(writes[1].Body, "second-password") {
			return fmt.Errorf("the writes are %v", writes)
		}
		return nil
	})
	w.AssertQuiet(check, 2)
	seen := fmt.Sprint(w.Get(check).Object, w.Events(check), w.Controller.Log())
	if strings.Contains(seen, "first-password") || strings.Contains(seen, "second-password") {
		t.Error("a password is in the object, its events or the log")
	}
}

func TestADCLKindRefusesAnEditThatNeedsANewResource(t *testing.T) {
	w := suite.Parallel(t)
	check := w.AwaitReady(w.ApplyAll(uptimeCheck)[1])
	w.Patch(check, `{spec: {displayName: Other, monitoredResource: {filterLabels: {host: other.example.com}}}}`)
	w.AwaitReason(check, "UpdateFailed", "spec.monitoredResource.filterLabels.host", "new resource")
	if writes := w.Cloud.Writes(); len(writes) != 1 {
		t.Errorf("the writes are %v, want only the creation", writes)
	}
}
