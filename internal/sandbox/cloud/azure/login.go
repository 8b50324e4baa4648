package azure

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/backend"
)

const tokenLife = time.Hour

// claims are those that clients read from their own token.
type claims struct {
	Audience string `json:"aud"`
	Tenant   string `json:"tid"`
	App      string `json:"appid"`
	Object   string `json:"oid"`
	IssuedAt int64  `json:"iat"`
	Expires  int64  `json:"exp"`
}

// signIn serves the client credentials grant. Any secret or assertion is right.
func signIn(call *backend.Call) backend.Reply {
	tenant, endpoint, _ := strings.Cut(strings.TrimPrefix(call.Path, "/"), "/")
	form, err := url.ParseQuery(string(call.Body))
	switch {
	case call.Method != http.MethodPost || endpoint != "oauth2/v2.0/token":
		return reply(http.StatusNotFound, object{"error": "invalid_request", "error_description": "Only POST /TENANT/oauth2/v2.0/token is served."})
	case err != nil || form.Get("grant_type") != "client_credentials":
		return reply(http.StatusBadRequest, object{"error": "unsupported_grant_type", "error_description": "Only client_credentials is served."})
	case form.Get("client_id") == "" || form.Get("client_secret")+form.Get("client_assertion") == "":
		return reply(http.StatusUnauthorized, object{"error": "invalid_client", "error_description": "A client ID, and a secret or an assertion, are required."})
	}
	app, now := form.Get("client_id"), time.Now()
	payload, _ := json.Marshal(claims{
		Audience: strings.TrimSuffix(form.Get("scope"), "/.default"), Tenant: tenant, App: app,
		Object: uuid.NewSHA1(uuid.Nil, []byte(app)).String(), IssuedAt: now.Unix(), Expires: now.Add(tokenLife).Unix(),
	})
	encode := base64.RawURLEncoding.EncodeToString
	token := encode([]byte(`{"typ":"JWT","alg":"none"}`)) + "." + encode(payload) + "." + encode([]byte("unsigned"))
	return reply(http.StatusOK, object{"token_type": "Bearer", "expires_in": int(tokenLife.Seconds()), "access_token": token})
}

// principal gives the client ID that a token was issued to, or "".
func principal(token string) string {
	parts := strings.Split(token, ".")
	if len(parts) != 3 {
		return ""
	}
	var c claims
	if payload, err := base64.RawURLEncoding.DecodeString(parts[1]); err != nil || json.Unmarshal(payload, &c) != nil {
		return ""
	}
	return c.App
}
