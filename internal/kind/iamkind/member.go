package iamkind

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/pkg/engine/iam"
)

// A source is a kind of object that has an identity of its own.
type source struct {
	service, kind string
	// status is the path of the field that holds the identity. A * in it stands
	// for the reference's type, which is one of types.
	status string
	types  []string
	prefix string
}

// sources is keyed by the field of memberFrom.
func sources() map[string]source {
	const account = "serviceAccount:"
	return map[string]source{
		"serviceAccountRef":  {service: "iam", kind: "IAMServiceAccount", status: "email", prefix: account},
		"sqlInstanceRef":     {service: "sql", kind: "SQLInstance", status: "serviceAccountEmailAddress", prefix: account},
		"serviceIdentityRef": {service: "serviceusage", kind: "ServiceIdentity", status: "email", prefix: account},
		"logSinkRef":         {service: "logging", kind: "LoggingLogSink", status: "writerIdentity"},
		"bigQueryConnectionConnectionRef": {
			service: "bigqueryconnection", kind: "BigQueryConnectionConnection", prefix: account,
			status: "observedState.*.serviceAccountID", types: []string{"spark", "cloudSQL", "cloudResource"},
		},
	}
}

type memberSpec struct {
	Member     string               `json:"member"`
	MemberFrom map[string]sourceRef `json:"memberFrom"`
}

type sourceRef struct {
	objectRef `json:",inline"`
	Type      string `json:"type"`
}

// member resolves the member that is declared under path.
func (t *translation) member(m memberSpec, path string) (string, error) {
	switch {
	case m.Member != "" && len(m.MemberFrom) == 0:
		return m.Member, nil
	case m.Member != "" || m.MemberFrom == nil:
		return "", fault(path, "give exactly one of member and memberFrom")
	case len(m.MemberFrom) != 1:
		return "", fault(path+".memberFrom", "give exactly one reference")
	}
	key := slices.Collect(maps.Keys(m.MemberFrom))[0]
	return t.memberFrom(key, m.MemberFrom[key], path+".memberFrom."+key)
}

func (t *translation) memberFrom(key string, ref sourceRef, path string) (string, error) {
	s, ok := sources()[key]
	switch {
	case !ok:
		return "", fault(path, "is not a source of members")
	case ref.Name == "":
		return "", fault(path+".name", "is required")
	case s.types != nil && !slices.Contains(s.types, ref.Type):
		return "", fault(path+".type", "%q is not one of %s", ref.Type, strings.Join(s.types, ", "))
	}
	found, err := t.resolve(schema.GroupKind{Group: googleGroup(s.service), Kind: s.kind}, ref.objectRef, path)
	if err != nil {
		return "", err
	}
	field := strings.Replace(s.status, "*", ref.Type, 1)
	value, _, _ := unstructured.NestedString(found.Object.Status, strings.Split(field, ".")...)
	switch {
	case value != "":
		return s.prefix + value, nil
	case found.Pending:
		return iam.UnknownMember, nil
	}
	return "", fmt.Errorf("%s: %s %s has no status.%s", path, s.kind, ref.Name, field)
}
