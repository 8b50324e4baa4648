package set

import (
	"errors"
	"fmt"
	"net/url"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// parseKubeconfig reads a tenant's kubeconfig. The result is built from the few
// fields that hold data, so none can run a program or read the controller's disk.
func parseKubeconfig(data []byte) (*rest.Config, error) {
	file, err := clientcmd.Load(data)
	if err != nil {
		// The parser's own words could quote a credential.
		return nil, errors.New("it is not a kubeconfig")
	}
	chosen := file.Contexts[file.CurrentContext]
	if chosen == nil || file.Clusters[chosen.Cluster] == nil || file.AuthInfos[chosen.AuthInfo] == nil {
		return nil, errors.New("its current-context must name a context with a cluster and a user")
	}
	cluster, user := file.Clusters[chosen.Cluster], file.AuthInfos[chosen.AuthInfo]
	if field := forbiddenField(cluster, user); field != "" {
		return nil, fmt.Errorf("it has %s, and may hold only a server with inline certificates or a token", field)
	}
	if server, err := url.Parse(cluster.Server); err != nil || server.Scheme != "https" || server.Host == "" || server.User != nil {
		return nil, errors.New("its server must be an https:// address with no user name")
	}
	return &rest.Config{
		Host: cluster.Server, BearerToken: user.Token,
		Impersonate: rest.ImpersonationConfig{
			UserName: user.Impersonate, UID: user.ImpersonateUID, Groups: user.ImpersonateGroups, Extra: user.ImpersonateUserExtra,
		},
		TLSClientConfig: rest.TLSClientConfig{
			ServerName: cluster.TLSServerName, Insecure: cluster.InsecureSkipTLSVerify,
			CAData: cluster.CertificateAuthorityData, CertData: user.ClientCertificateData, KeyData: user.ClientKeyData,
		},
	}, nil
}

func forbiddenField(cluster *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) string {
	switch {
	case user.Exec != nil:
		return "an exec plugin"
	case user.AuthProvider != nil:
		return "an auth-provider"
	case user.TokenFile != "":
		return "a file path in tokenFile"
	case user.ClientCertificate != "":
		return "a file path in client-certificate"
	case user.ClientKey != "":
		return "a file path in client-key"
	case cluster.CertificateAuthority != "":
		return "a file path in certificate-authority"
	case cluster.ProxyURL != "":
		return "a proxy-url"
	case user.Username != "":
		return "a username"
	}
	return ""
}
