package api

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Clusters hold these texts, so they must never be edited.
const (
	firstPinFields = `"version":1,"identity":{"type":"google_sql_user","ref":"projects/p/instances/i/users/u","import":"p/i/u",
"values":{"name":"u"},"skipImport":true},"providerConfig":"team","serviceAccount":"a@p.iam.gserviceaccount.com","exists":true,
"claimed":"2026-01-05T10:00:00.000001Z","creating":{"token":"abc","time":"2026-01-05T10:00:00Z","search":"5e"}`
	firstRecord = `{` + firstPinFields + `,"inputs":"1a","meta":"2b","poked":"3c","shares":["4d"],"spent":"6f",
"memory":{"fields":["spec.host"],"unmanaged":["spec.type"],"labels":["team"],"sent":{"spec.password":"k:7a"}}}`
)

func TestVersionOneOfPinAndRecordOpens(t *testing.T) {
	at := time.Date(2026, 1, 5, 10, 0, 0, 0, time.UTC)
	want := Record{
		Pin: Pin{
			Version: 1, Exists: true, Claimed: new(metav1.NewMicroTime(at.Add(time.Microsecond))),
			Identity: engine.Identity{
				Type: "google_sql_user", Ref: "projects/p/instances/i/users/u", Import: "p/i/u", Values: map[string]string{"name": "u"}, SkipImport: true,
			},
			Binding:  Binding{ProviderConfig: "team", ServiceAccount: "a@p.iam.gserviceaccount.com"},
			Creating: &Intent{Token: "abc", Time: metav1.NewTime(at), Search: "5e"},
		},
		Inputs: "1a", Meta: "2b", Poked: "3c", Shares: []string{"4d"}, Spent: "6f",
		Memory: &Memory{
			Fields: []string{"spec.host"}, Unmanaged: []string{"spec.type"}, Labels: []string{"team"}, Sent: map[string]string{"spec.password": "k:7a"},
		},
	}
	pin, err := ParsePin(`{` + firstPinFields + `}`)
	if diff := cmp.Diff(&want.Pin, pin); err != nil || diff != "" {
		t.Errorf("pin: %v (-want +got):\n%s", err, diff)
	}
	var status Status
	err = json.Unmarshal([]byte(`{"pontoon":`+firstRecord+`}`), &status)
	if diff := cmp.Diff(&want, status.Record); err != nil || diff != "" {
		t.Errorf("record: %v (-want +got):\n%s", err, diff)
	}
}

func TestAnUnknownPinIsRefused(t *testing.T) {
	for text, want := range map[string]string{`{"version":2}`: "version 2", `null`: "version 0", `{"version":1`: "damaged", `[]`: "damaged"} {
		if _, err := ParsePin(text); !strings.Contains(errorText(err), want) || !strings.Contains(errorText(err), IdentityAnnotation) {
			t.Errorf("ParsePin(%s) = %v, want the annotation and %q named", text, err, want)
		}
	}
}
