package rpc_test

import (
	"net/http/httptest"
	"testing"

	"cloud.google.com/go/bigtable/admin/apiv2/adminpb"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/backend"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/rpc"
)

const update = "/google.bigtable.admin.v2.BigtableInstanceAdmin/PartialUpdateInstance"

func TestCallBecomesItsRESTTwin(t *testing.T) {
	message, err := proto.Marshal(&adminpb.PartialUpdateInstanceRequest{
		Instance:   &adminpb.Instance{Name: "projects/p/instances/i", DisplayName: "Metrics"},
		UpdateMask: &fieldmaskpb.FieldMask{Paths: []string{"display_name", "labels"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	call := &backend.Call{Path: update, Body: append([]byte{0, 0, 0, 0, byte(len(message))}, message...)}
	method, err := rpc.ToREST(call)
	if err != nil {
		t.Fatal(err)
	}
	const want = `PATCH /v2/projects/p/instances/i displayName,labels {"displayName":"Metrics"}`
	if got := call.Method + " " + call.Path + " " + call.Query.Get("updateMask") + " " + string(call.Body); got != want {
		t.Errorf("call = %s, want %s", got, want)
	}

	w := httptest.NewRecorder()
	method.Send(w, backend.Reply{Status: 404, Body: []byte(`{"error": {"status": "NOT_FOUND", "message": "No such thing"}}`)})
	if status, text := w.Header().Get("Grpc-Status"), w.Header().Get("Grpc-Message"); status != "5" || text != "No%20such%20thing" {
		t.Errorf("reply to a 404 = status %s, message %q", status, text)
	}
}

func TestBadCallsAreRefused(t *testing.T) {
	for name, call := range map[string]*backend.Call{
		"unknown method": {Path: "/google.Nothing/Do", Body: make([]byte, 5)},
		"no frame":       {Path: update},
		"compressed":     {Path: update, Body: []byte{1, 0, 0, 0, 0}},
		"not a message":  {Path: update, Body: []byte{0, 0, 0, 0, 1, 0xff}},
	} {
		if _, err := rpc.ToREST(call); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
