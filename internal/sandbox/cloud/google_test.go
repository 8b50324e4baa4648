package cloud_test

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"testing"
)

const (
	projects = "cloudresourcemanager.googleapis.com/v1/projects"
	accounts = "iam.googleapis.com/v1/projects/demo/serviceAccounts"
	compute  = "compute.googleapis.com/compute/v1/projects/demo"
	secrets  = "secretmanager.googleapis.com/v1/projects/demo/secrets"
)

func TestBadRequestsFailAndStoreNothing(t *testing.T) {
	w := newWorld(t)
	for body, want := range map[string]string{
		`{"colour":"red"}`:                         `Unknown name \"colour\"`,
		`{"schemaSettings":{"colour":1}}`:          "at 'schemaSettings'",
		`{"schemaSettings":{"encoding":"MORSE"}}`:  "TYPE_ENUM",
		`{"labels":["a"]}`:                         "'labels'",
		`{"messageRetentionDuration":"ten hours"}`: "google-duration",
		`{"labels":`:                               "Invalid JSON",
		`{} {}`:                                    "Invalid JSON",
	} {
		w.call(400, "PUT", topics+"/abc", body, want)
	}
	w.call(400, "PUT", topics+"/abc?colour=red", "{}", "query parameter")
	w.call(400, "PUT", topics+"/1%2F..%2Fx", "{}", "Invalid resource ID")
	w.call(404, "PUT", "pubsub.googleapis.com/v1/projects/demo/subscriptions/sub", `{"topic":"projects/demo/topics/none"}`)
	w.call(501, "GET", "nonesuch.googleapis.com/v1/things", "", "no discovery document")
	w.wantResources()
	w.call(200, "PUT", topics+"/abc", "{}")
	w.call(409, "PUT", topics+"/abc", "{}", "ALREADY_EXISTS")
}

func TestUpdateMaskIsObeyed(t *testing.T) {
	w := newWorld(t)
	w.call(200, "PUT", topics+"/abc", `{"labels":{"a":"1"},"messageRetentionDuration":"600s","kmsKeyName":"k"}`)
	const body = `{"topic":{"labels":{"b":"2"},"messageRetentionDuration":"900s"}}`
	w.call(400, "PATCH", topics+"/abc", body, "update_mask")
	w.call(400, "PATCH", topics+"/abc?updateMask=labels,colour", body, "colour")
	w.call(200, "GET", topics+"/abc", "", `"labels":{"a":"1"}`)
	w.call(200, "PATCH", topics+"/abc?updateMask=labels,kms_key_name", body, `"labels":{"b":"2"}`, "600s", "!kmsKeyName")
}

func TestSubscriptionsGetDefaultsAndOutliveTheirTopic(t *testing.T) {
	w := newWorld(t)
	const sub = "pubsub.googleapis.com/v1/projects/demo/subscriptions/sub"
	w.call(200, "PUT", topics+"/abc", "{}")
	w.call(200, "PUT", sub, `{"topic":"projects/demo/topics/abc","filter":"x","retainAckedMessages":false,"state":"RESOURCE_ERROR"}`,
		`"ackDeadlineSeconds":10`, `"state":"ACTIVE"`, "2678400s", "!retainAckedMessages")
	w.call(400, "PATCH", sub+"?updateMask=filter", `{"subscription":{"filter":"y"}}`, "immutable")
	w.call(200, "DELETE", topics+"/abc", "")
	w.call(200, "GET", sub, "", "_deleted-topic_", `"filter":"x"`)
}

func TestSecretVersionsNeedAndFollowTheirSecret(t *testing.T) {
	w := newWorld(t)
	const version = `{"payload":{"data":"aHVzaA=="}}`
	w.call(404, "POST", secrets+"/s:addVersion", version)
	w.call(400, "POST", secrets+"?secretId=s", `{}`, "replication")
	created := w.call(200, "POST", secrets+"?secretId=s", `{"replication":{"automatic":{}}}`, "!projects/demo")
	byNumber := "secretmanager.googleapis.com/v1/" + w.field(created, "name")
	w.call(200, "POST", byNumber+":addVersion", version, "versions/1", "!aHVzaA")
	w.call(200, "GET", secrets+"/s/versions/latest:access", "", "aHVzaA==")
	w.call(200, "POST", secrets+"/s/versions/1:disable", "{}")
	w.call(400, "GET", secrets+"/s/versions/1:access", "", "DISABLED")

	update := fmt.Sprintf(`{"etag":%q,"labels":{"a":"b"}}`, w.field(created, "etag"))
	w.call(200, "PATCH", secrets+"/s?updateMask=labels", update)
	w.call(409, "PATCH", secrets+"/s?updateMask=labels", update, "ABORTED")
	w.wantResources(secrets+"/s", secrets+"/s/versions/1")
	w.call(200, "DELETE", secrets+"/s", "")
	w.wantResources()
}

func TestKeyRingsArePermanent(t *testing.T) {
	w := newWorld(t)
	const rings = "cloudkms.googleapis.com/v1/projects/demo/locations/us/keyRings"
	w.call(404, "POST", rings+"/r/cryptoKeys?cryptoKeyId=k", `{"purpose":"ENCRYPT_DECRYPT"}`)
	w.call(200, "POST", rings+"?keyRingId=r", "")
	w.call(200, "POST", rings+"/r/cryptoKeys?cryptoKeyId=k", `{"purpose":"ENCRYPT_DECRYPT"}`, "cryptoKeyVersions/1")
	w.call(400, "DELETE", rings+"/r/cryptoKeys/k", "", "cannot be deleted")
	w.wantResources(rings+"/r", rings+"/r/cryptoKeys/k")
	if left := w.Leftovers(); len(left) != 0 {
		t.Errorf("leftovers = %v", left)
	}
}

func TestComputeLinksGuardsAndOperations(t *testing.T) {
	w := newWorld(t)
	const subnets = compute + "/regions/r1/subnetworks"
	const subnet = `{"name":"s","network":"global/networks/n","ipCidrRange":"10.1.0.0/16"}`
	w.call(404, "POST", subnets, subnet)
	op := w.call(200, "POST", compute+"/global/networks", `{"name":"n"}`, `"status":"DONE"`, "compute#operation")
	w.call(200, "GET", w.field(op, "selfLink")[len("https://"):], "", `"operationType":"insert"`)
	w.call(200, "POST", subnets, subnet)
	w.call(200, "POST", subnets+"/s/setPrivateIpGoogleAccess", `{"privateIpGoogleAccess":true}`)
	w.call(200, "GET", "www.googleapis.com/compute/beta/projects/demo/regions/r1/subnetworks/s", "",
		`"privateIpGoogleAccess":true`, "10.1.0.1", `"network":"https://www.googleapis.com/compute/v1/projects/demo/global/networks/n"`)
	w.call(412, "PATCH", subnets+"/s", `{"fingerprint":"c3RhbGU="}`)
	w.call(400, "DELETE", compute+"/global/networks/n", "", "resourceInUseByAnotherResource")
	w.call(200, "DELETE", subnets+"/s", "")
	w.call(200, "DELETE", compute+"/global/networks/n", "")
	w.call(200, "GET", compute+"/global/networks/default", "")
	w.wantResources()
}

func TestKindWithNoDataFileHasALifecycle(t *testing.T) {
	w := newWorld(t)
	const host = "workstations.googleapis.com/v1/"
	const clusters = host + "projects/demo/locations/r1/workstationClusters"
	op := w.call(200, "POST", clusters+"?workstationClusterId=c", `{"displayName":"one"}`, `"done":true`, "workstationClusters/c")
	w.call(200, "GET", host+w.field(op, "name"), "", "one")
	w.call(200, "PATCH", clusters+"/c?updateMask=displayName&validateOnly=true", `{"displayName":"two"}`)
	w.call(200, "GET", clusters, "", "one", "createTime")
	w.call(200, "DELETE", clusters+"/c", "", `"done":true`)
	w.call(404, "GET", clusters+"/c", "")
}

func TestSecretsAreNeverReadBack(t *testing.T) {
	w := newWorld(t)
	const instances = "sqladmin.googleapis.com/sql/v1beta4/projects/demo/instances"
	w.call(200, "POST", instances, `{"name":"db","databaseVersion":"POSTGRES_15","rootPassword":"hush","settings":{"tier":"t"}}`)
	w.call(200, "POST", instances+"/db/users", `{"name":"u","password":"hush"}`)
	w.call(200, "PUT", instances+"/db/users?name=u", `{"password":"hush2"}`)
	w.call(200, "PUT", instances+"/db", `{"settings":{"tier":"big","settingsVersion":"1"}}`)
	w.call(412, "PUT", instances+"/db", `{"settings":{"tier":"small","settingsVersion":"1"}}`)
	w.call(200, "GET", instances+"/db", "", "!hush", "POSTGRES_15", "big")
	w.call(200, "GET", instances+"/db/users", "", "!hush", `"name":"u"`)

	w.call(200, "POST", accounts, `{"accountId":"robot-1"}`)
	key := w.call(200, "POST", "iam.googleapis.com/v1/projects/-/serviceAccounts/robot-1@demo.iam.gserviceaccount.com/keys", "{}")
	file, err := base64.StdEncoding.DecodeString(w.field(key, "privateKeyData"))
	if err != nil || w.field(string(file), "client_email") != "robot-1@demo.iam.gserviceaccount.com" {
		t.Errorf("key file = %s, %v", file, err)
	}
	w.call(200, "GET", "iam.googleapis.com/v1/"+w.field(key, "name"), "", "!privateKeyData")
}

func TestProjectsExistOnceUsedOrCreated(t *testing.T) {
	w := newWorld(t)
	w.call(403, "GET", projects+"/team-a", "")
	w.call(200, "PUT", "pubsub.googleapis.com/v1/projects/team-a/topics/abc", "{}")
	w.call(200, "GET", projects+"/team-a", "", "ACTIVE")

	w.call(403, "GET", projects+"/team-b", "")
	w.call(200, "POST", projects, `{"projectId":"team-b","name":"Team B"}`, `"done":true`)
	w.call(409, "POST", projects, `{"projectId":"team-b"}`)
	number := w.field(w.call(200, "GET", projects+"/team-b", ""), "projectNumber")
	w.call(200, "GET", "cloudresourcemanager.googleapis.com/v3/projects/"+number, "", `"displayName":"Team B"`)
	w.wantResources(projects+"/team-b", "pubsub.googleapis.com/v1/projects/team-a/topics/abc")

	w.call(200, "DELETE", projects+"/team-a", "")
	w.call(200, "DELETE", projects+"/team-b", "")
	w.call(200, "GET", projects+"/team-b", "", "DELETE_REQUESTED")
	w.call(409, "POST", projects, `{"projectId":"team-b"}`)
	w.call(404, "GET", "pubsub.googleapis.com/v1/projects/team-a/topics/abc", "")
	w.wantResources()
}

func TestListsAreFilteredAndPaged(t *testing.T) {
	w := newWorld(t)
	const channels = "monitoring.googleapis.com/v3/projects/demo/notificationChannels"
	for _, owner := range []string{"ann", "bob", "bob"} {
		w.call(200, "POST", channels, `{"type":"email","enabled":false,"userLabels":{"owned_by":"`+owner+`"}}`, `"enabled":false`)
	}
	ann := channels + "?pageSize=1&filter=" + url.QueryEscape(`type="email" AND user_labels.owned_by="ann"`)
	w.call(200, "GET", ann, "", `"ann"`, "!bob")
	w.call(400, "GET", channels+"?filter="+url.QueryEscape("type >"), "")

	for _, id := range []string{"aaa", "bbb", "ccc"} {
		w.call(200, "PUT", topics+"/"+id, "{}")
	}
	next := w.field(w.call(200, "GET", topics+"?pageSize=2", "", "aaa", "bbb", "!ccc"), "nextPageToken")
	w.call(200, "DELETE", topics+"/aaa", "")
	w.call(200, "GET", topics+"?pageSize=2&pageToken="+next, "", "ccc", "!bbb", "!nextPageToken")
}

func TestFailedDNSChangeIsUndone(t *testing.T) {
	w := newWorld(t)
	const zones = "dns.googleapis.com/dns/v1/projects/demo/managedZones"
	const a, b = `{"name":"a.example.com.","type":"A"}`, `{"name":"b.example.com.","type":"A"}`
	w.call(200, "POST", zones, `{"name":"z","dnsName":"example.com."}`)
	w.call(200, "POST", zones+"/z/changes", `{"additions":[`+a+`]}`, `"status":"done"`)
	w.call(409, "POST", zones+"/z/changes", `{"deletions":[`+a+`],"additions":[`+b+`,`+b+`]}`)
	w.wantResources(zones+"/z", zones+"/z/rrsets/a.example.com./A")
}

func TestPoliciesInEachStyleHaveEtags(t *testing.T) {
	w := newWorld(t)
	w.call(404, "GET", topics+"/abc:getIamPolicy", "")
	w.call(200, "PUT", topics+"/abc", "{}")
	w.call(200, "POST", "storage.googleapis.com/storage/v1/b?project=demo", `{"name":"bucket"}`)
	const bucket, subnet = "storage.googleapis.com/storage/v1/b/bucket/iam", compute + "/regions/r/subnetworks/default"
	for _, style := range []struct {
		getMethod, get, setMethod, set, wrap string
		stale                                int
	}{
		{"GET", topics + "/abc:getIamPolicy", "POST", topics + "/abc:setIamPolicy", `{"policy":%s}`, 409},
		{"POST", projects + "/demo:getIamPolicy", "POST", projects + "/demo:setIamPolicy", `{"policy":%s}`, 409},
		{"GET", subnet + "/getIamPolicy", "POST", subnet + "/setIamPolicy", `{"policy":%s}`, 412},
		{"GET", bucket, "PUT", bucket, `%s`, 412},
	} {
		etag := w.field(w.call(200, style.getMethod, style.get, "", "!bindings"), "etag")
		body := fmt.Sprintf(style.wrap, `{"etag":"`+etag+`","bindings":[{"role":"roles/viewer","members":["user:Ann@Example.com"]}]}`)
		w.call(200, style.setMethod, style.set, body)
		w.call(style.stale, style.setMethod, style.set, body)
		w.call(200, style.getMethod, style.get, "", "user:ann@example.com")
	}
	w.call(200, "DELETE", topics+"/abc", "")
	w.call(200, "PUT", topics+"/abc", "{}")
	w.call(200, "GET", topics+"/abc:getIamPolicy", "", "!bindings")
}

func TestPolicyConditionsAndAuditConfigs(t *testing.T) {
	w := newWorld(t)
	const get, set = projects + "/demo:getIamPolicy", projects + "/demo:setIamPolicy"
	const bindings = `"bindings":[{"role":"roles/a.b","members":["allUsers"],"condition":{"title":"t","expression":"true"}}]`
	const audit = `"auditConfigs":[{"service":"allServices"}]`
	w.call(400, "POST", set, `{"policy":{"bindings":[{"role":"roles/a.b","members":["ann@example.com"]}]}}`, "unknown type")
	w.call(400, "POST", set, `{"policy":{`+bindings+`}}`, "at least 3")
	etag := w.field(w.call(200, "POST", set, `{"policy":{"version":3,`+bindings+`,`+audit+`}}`, "!allServices"), "etag")
	w.call(200, "POST", get, "{}", "_withcond_", "!expression")
	w.call(400, "POST", set, `{"policy":{"version":1,"etag":"`+etag+`"}}`, "at least 3")
	w.call(200, "POST", set, `{"updateMask":"auditConfigs","policy":{`+audit+`}}`)
	w.call(200, "POST", get, `{"options":{"requestedPolicyVersion":3}}`, "expression", "allServices", `"version":3`)
}

func TestDeletedAccountIsRenamedInPolicies(t *testing.T) {
	w := newWorld(t)
	const email = "robot-1@demo.iam.gserviceaccount.com"
	const grant = `{"policy":{"bindings":[{"role":"roles/viewer","members":["serviceAccount:` + email + `"]}]}}`
	uid := w.field(w.call(200, "POST", accounts, `{"accountId":"robot-1"}`), "uniqueId")
	w.call(200, "POST", projects+"/demo:setIamPolicy", grant)
	w.call(200, "DELETE", accounts+"/"+uid, "")
	w.call(200, "POST", projects+"/demo:getIamPolicy", "", `"deleted:serviceAccount:`+email+"?uid="+uid+`"`)
	w.call(400, "POST", projects+"/demo:setIamPolicy", grant, "does not exist")
	w.call(200, "POST", accounts, `{"accountId":"robot-1"}`, "!"+uid)
	w.call(200, "POST", projects+"/demo:setIamPolicy", grant)
}
