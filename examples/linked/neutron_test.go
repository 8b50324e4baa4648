package main

import (
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

type fields = map[string]any

// neutron is as much of OpenStack's identity and networking services as
// networks and subnets need.
type neutron struct {
	*httptest.Server
	mu sync.Mutex
	// stored maps "networks" and "subnets" to their resources by ID.
	stored map[string]map[string]fields
	writes int
}

const sessionToken = "session"

func startNeutron(t *testing.T) *neutron {
	n := &neutron{stored: map[string]map[string]fields{"networks": {}, "subnets": {}}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v3/auth/tokens", n.signIn)
	mux.HandleFunc("POST /v2.0/{collection}", n.serve)
	mux.HandleFunc("/v2.0/{collection}/{id}", n.serve)
	n.Server = httptest.NewServer(mux)
	t.Cleanup(n.Close)
	return n
}

func reply(w http.ResponseWriter, status int, body fields) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (n *neutron) signIn(w http.ResponseWriter, _ *http.Request) {
	endpoint := fields{"interface": "public", "region": "one", "url": n.URL}
	w.Header().Set("X-Subject-Token", sessionToken)
	reply(w, http.StatusCreated, fields{"token": fields{"catalog": []fields{{"type": "network", "endpoints": []fields{endpoint}}}}})
}

func (n *neutron) serve(w http.ResponseWriter, r *http.Request) {
	n.mu.Lock()
	defer n.mu.Unlock()
	collection, noun := n.stored[r.PathValue("collection")], strings.TrimSuffix(r.PathValue("collection"), "s")
	var body map[string]fields
	_ = json.NewDecoder(r.Body).Decode(&body)
	if r.Method != http.MethodGet {
		n.writes++
	}
	network, _ := body[noun]["network_id"].(string)
	switch resource := collection[r.PathValue("id")]; {
	case r.Header.Get("X-Auth-Token") != sessionToken:
		reply(w, http.StatusUnauthorized, nil)
	case r.Method == http.MethodPost && (noun == "network" || noun == "subnet" && n.stored["networks"][network] != nil):
		id := strings.ToLower(rand.Text())
		collection[id] = fields{"id": id, "status": "ACTIVE", "tenant_id": "demo"}
		if noun == "subnet" {
			collection[id]["gateway_ip"] = "10.0.0.1"
		}
		maps.Copy(collection[id], body[noun])
		reply(w, http.StatusCreated, fields{noun: collection[id]})
	case resource == nil:
		reply(w, http.StatusNotFound, nil)
	case r.Method == http.MethodDelete:
		delete(collection, r.PathValue("id"))
		w.WriteHeader(http.StatusNoContent)
	default:
		maps.Copy(resource, body[noun])
		reply(w, http.StatusOK, fields{noun: resource})
	}
}
