package google

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/url"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/backend"
)

// DefaultPrincipal is the account behind the ambient token and the metadata server.
const DefaultPrincipal = "sandbox@sandbox.iam.gserviceaccount.com"

const (
	tokenPrefix   = "ya29.sandbox."
	tokenLifetime = 3600 // seconds
)

// Token returns an access token for an account. A token spells out its account
// and the key it came from, so the cloud keeps no table of them.
func Token(email string) string { return keyedToken("direct", email) }

func keyedToken(keyID, email string) string { return tokenPrefix + keyID + "." + email }

// principal returns the account behind one of our tokens or a self-signed JWT, else "".
func principal(token string) string {
	if rest, ok := strings.CutPrefix(token, tokenPrefix); ok {
		_, email, _ := strings.Cut(rest, ".")
		return email
	}
	issuer, _ := readJWT(token)
	return issuer
}

// readJWT does not check the signature: accounts need not exist to have keys.
func readJWT(token string) (issuer, keyID string) {
	parts := strings.Split(token, ".")
	if len(parts) != 3 {
		return "", ""
	}
	var fields struct{ Iss, Kid string }
	for _, part := range parts[:2] {
		raw, err := base64.RawURLEncoding.DecodeString(part)
		if err != nil || json.Unmarshal(raw, &fields) != nil {
			return "", ""
		}
	}
	return fields.Iss, fields.Kid
}

// authEndpoint returns token, tokeninfo or userinfo for a call to one of those.
func authEndpoint(in *backend.Call) string {
	switch in.Host {
	case "oauth2.googleapis.com", "openidconnect.googleapis.com", "accounts.google.com":
	case "www.googleapis.com":
		if !strings.HasPrefix(in.Path, "/oauth2/") {
			return ""
		}
	default:
		return ""
	}
	return in.Path[strings.LastIndex(in.Path, "/")+1:]
}

func serveAuth(endpoint string, in *backend.Call) ([]byte, error) {
	form, _ := url.ParseQuery(string(in.Body)) // a bad form lacks what is looked for below
	switch endpoint {
	case "token":
		issuer, keyID := readJWT(form.Get("assertion"))
		if issuer == "" {
			return nil, invalid("invalid_grant: the local cloud exchanges only a service account's JWT.")
		}
		return tokenReply(keyedToken(strings.ReplaceAll(keyID, ".", "-"), issuer)), nil
	case "tokeninfo", "userinfo":
		token := cmp.Or(in.Query.Get("access_token"), form.Get("access_token"), in.Token)
		if token == "" {
			return nil, failure(http.StatusUnauthorized, "The request has no access token.")
		}
		email := cmp.Or(principal(token), DefaultPrincipal)
		return encode(object{"email": email, "sub": digitsOf(email, 21), "email_verified": true}), nil
	}
	return nil, failure(http.StatusNotFound, "The local cloud does not serve %s%s.", in.Host, in.Path)
}

func tokenReply(token string) []byte {
	return encode(object{"access_token": token, "token_type": "Bearer", "expires_in": tokenLifetime})
}

// Metadata answers as Compute Engine's metadata server. Its project has a name
// that nobody would choose, so that falling back to it shows.
func (c *Cloud) Metadata(path string) backend.Reply {
	const project = "sandbox-metadata"
	reply := backend.Reply{Status: http.StatusOK, Header: http.Header{"Metadata-Flavor": {"Google"}, "Content-Type": {"text/plain"}}}
	switch strings.TrimPrefix(path, "/computeMetadata/v1/") {
	case "/", "":
	case "project/project-id":
		reply.Body = []byte(project)
	case "project/numeric-project-id":
		reply.Body = []byte(projectNumber(project))
	case "universe/universe-domain", "universe/universe_domain":
		reply.Body = []byte("googleapis.com")
	case "instance/service-accounts/default/email":
		reply.Body = []byte(DefaultPrincipal)
	case "instance/service-accounts/default/token":
		reply.Body = tokenReply(keyedToken("metadata", DefaultPrincipal))
		reply.Header.Set("Content-Type", "application/json")
	default:
		reply.Status = http.StatusNotFound
	}
	return reply
}

func newPrivateKey() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) }

// Key returns a service-account key file with a new key ID.
func (c *Cloud) Key(email string) ([]byte, error) { return c.keyFile(email, randomHex(40)) }

// keyFile gives every key of one cloud the same RSA key, which is slow to make.
func (c *Cloud) keyFile(email, keyID string) ([]byte, error) {
	key, err := c.privateKey()
	if err != nil {
		return nil, err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	_, domain, _ := strings.Cut(email, "@")
	project, _, _ := strings.Cut(domain, ".")
	return encode(object{
		"type": "service_account", "project_id": project, "client_email": email, "client_id": digitsOf(email, 21),
		"private_key_id": keyID, "private_key": string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})),
		"token_uri": "https://oauth2.googleapis.com/token", "universe_domain": "googleapis.com",
	}), nil
}
