package chaos

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/pontoon-dev/pontoon/test/world"
)

// A species is a kind as the storm uses it. Its texts may say NAME, and VERSION,
// which each edit raises.
type species struct {
	service, kind, labels, spec string
	// holds is what the resource has once it matches.
	holds    string
	editable bool
	// drift is an outside change to a resource that sweeps re-check.
	drift string
	// collection and create are how a resource is made. A grant has neither.
	collection, create string
	// resends is set if a Terraform provider, which repeats requests on its own,
	// creates resources that the server names.
	resends bool
	// unfindable is set if a creation with an unknown outcome needs a person.
	unfindable bool
	// address and state say where the cloud reports the state of a resource whose operations take time.
	address, state string
	prepare        func(*world.World, *subject)
}

const (
	topics = "pubsub.googleapis.com/v1/projects/${PROJECT}/topics/"
	// The grants share the policy of a bystander.
	onBystander = `resourceRef: {kind: PubSubTopic, external: "projects/${PROJECT}/topics/bystander"}`
	outsider    = "user:outsider@example.com"
)

var (
	topic = &species{
		service: "pubsub", kind: "PubSubTopic", editable: true, collection: "/topics", create: http.MethodPut,
		labels: `edit-VERSION: latest`, spec: `messageRetentionDuration: 90VERSIONs`,
		holds: `{messageRetentionDuration: 90VERSIONs, labels: {edit-VERSION: latest}}`, drift: `messageRetentionDuration: 700s`,
	}
	subscription = &species{
		service: "pubsub", kind: "PubSubSubscription", editable: true, collection: "/subscriptions", create: http.MethodPut,
		spec: `topicRef: {name: hub}, ackDeadlineSeconds: 1VERSION`, holds: `ackDeadlineSeconds: 1VERSION`,
	}
	channel = &species{
		service: "monitoring", kind: "MonitoringNotificationChannel", editable: true, resends: true,
		collection: "/notificationChannels", create: http.MethodPost,
		spec:  `type: email, labels: {email_address: NAME@example.com}, description: edit VERSION`,
		holds: `description: edit VERSION`, drift: `description: drifted`,
	}
	key = &species{
		service: "iam", kind: "IAMServiceAccountKey", resends: true, unfindable: true, collection: "/keys", create: http.MethodPost,
		spec: `serviceAccountRef: {external: "NAME@${PROJECT}.iam.gserviceaccount.com"}`, holds: `keyType: USER_MANAGED`,
		prepare: func(w *world.World, s *subject) {
			w.Cloud.Do(http.MethodPost, "iam.googleapis.com/v1/projects/${PROJECT}/serviceAccounts", "accountId: "+s.name)
		},
	}
	exclusion = &species{
		service: "logging", kind: "LoggingLogExclusion", editable: true, collection: "/exclusions", create: http.MethodPost,
		spec: `filter: severity<ERROR, description: edit VERSION`, holds: `description: edit VERSION`, drift: `description: drifted`,
	}
	group = &species{
		service: "monitoring", kind: "MonitoringGroup", editable: true, unfindable: true, collection: "/groups", create: http.MethodPost,
		spec: `filter: 'resource.type="gce_instance"', displayName: NAME edit VERSION`, holds: `displayName: NAME edit VERSION`,
	}
	runService = &species{
		service: "run", kind: "RunService", editable: true, collection: "/services", create: http.MethodPost,
		spec:    `location: us-east1, description: edit VERSION, template: {containers: [{image: gcr.io/shop/web}]}`,
		holds:   `description: edit VERSION`,
		address: "run.googleapis.com/v2/projects/${PROJECT}/locations/us-east1/services/NAME", state: "terminalCondition.state",
	}
	networkHub = &species{
		service: "networkconnectivity", kind: "NetworkConnectivityHub", editable: true, collection: "/hubs", create: http.MethodPost,
		spec: `description: edit VERSION`, holds: `description: edit VERSION`,
		address: "networkconnectivity.googleapis.com/v1/projects/${PROJECT}/locations/global/hubs/NAME", state: "state",
	}
	grant = &species{
		service: "iam", kind: "IAMPolicyMember",
		spec: onBystander + `, role: roles/viewer, member: "` + memberPattern + `"`,
	}
	partialPolicy = &species{
		service: "iam", kind: "IAMPartialPolicy", editable: true,
		spec: onBystander + `, bindings: [{role: roles/viewer, members: [{member: "` + memberPattern + `"}]}]`,
	}

	mix = []*species{
		topic, channel, exclusion, grant, group, subscription, partialPolicy, topic, channel, key, runService, networkHub,
		topic, channel, exclusion, grant, group, subscription, partialPolicy, exclusion, channel, grant, runService, networkHub,
	}
)

const memberPattern = "user:NAME.VERSION@example.com"

// A subject is one object, and all that has been asked of it.
type subject struct {
	*species
	name    string
	object  world.Object
	abandon bool
	// superseded holds the time at which each version was edited away.
	superseded []time.Time
	deleted    time.Time
}

func (s *subject) String() string { return s.kind + " " + s.name }

func (s *subject) fill(text string, version int) string {
	return strings.NewReplacer("NAME", s.name, "VERSION", strconv.Itoa(version)).Replace(text)
}

func (s *subject) version() int { return len(s.superseded) }

// doomed reports whether the resource's deletion has been asked for.
func (s *subject) doomed() bool { return !s.deleted.IsZero() && !s.abandon }

func (s *subject) manifest() string {
	policy := "delete"
	if s.abandon {
		policy = "abandon"
	}
	return s.fill(fmt.Sprintf(`
apiVersion: %s.cnrm.cloud.google.com/v1beta1
kind: %s
metadata: {name: NAME, labels: {%s}, annotations: {%s: %s, %s: "15"}}
spec: {%s}`, s.service, s.kind, s.labels, world.DeletionPolicy, policy, world.Interval, s.spec), s.version())
}

// addBystanders makes what the storm refers to and must leave alone.
func (r *run) addBystanders() {
	r.w.Cloud.Do(http.MethodPut, topics+"bystander", `{}`)
	r.w.Cloud.Do(http.MethodPost, topics+"bystander:setIamPolicy", `policy: {bindings: [{role: roles/viewer, members: ["`+outsider+`"]}]}`)
	r.w.AwaitReady(r.w.Apply(`{apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, kind: PubSubTopic, metadata: {name: hub}}`))
}
