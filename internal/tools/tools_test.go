package tools

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pontoon-dev/pontoon/test/must"
)

const thisMachine = runtime.GOOS + "/" + runtime.GOARCH

// makers returns an empty cache whose every connection goes to a loopback
// server that holds files by path, and a count of the requests served.
func makers(t *testing.T, files map[string]string) (*Cache, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		content, ok := files[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, content)
	}))
	t.Cleanup(server.Close)
	transport := server.Client().Transport.(*http.Transport)
	transport.TLSClientConfig.ServerName = "127.0.0.1"
	transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}
	return &Cache{dir: t.TempDir(), progress: io.Discard, client: server.Client(), platform: thisPlatform()}, &requests
}

func sum(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

func wantProgram(t *testing.T, path, content string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must.Succeed(t, err)
	info, err := os.Stat(path)
	must.Succeed(t, err)
	if string(got) != content || info.Mode()&0o100 == 0 {
		t.Errorf("%s holds %q with mode %v, want the executable %q", path, got, info.Mode(), content)
	}
}

const kubectlPath = "/release/v1.34.3/bin/" + thisMachine + "/kubectl"

func TestConcurrentCallersShareOneDownload(t *testing.T) {
	cache, requests := makers(t, map[string]string{kubectlPath: "kubectl", kubectlPath + ".sha256": sum("kubectl")})
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			path, err := cache.Program(t.Context(), "kubectl")
			if content, _ := os.ReadFile(path); err != nil || string(content) != "kubectl" {
				t.Errorf("Program() holds %q, error %v", content, err)
			}
		})
	}
	callers.Wait()
	if got := requests.Load(); got != 2 {
		t.Errorf("%d requests, want one for the program and one for its checksum", got)
	}
}

func TestAMachineWithoutCondaGetsMicromambaForWhatItLacks(t *testing.T) {
	// It installs a program that holds its arguments and the folder for its downloads.
	const client = "#!/bin/sh\nmkdir -p \"$5/bin\" && echo \"$8 $9 $MAMBA_ROOT_PREFIX\" > \"$5/bin/sed\" && chmod +x \"$5/bin/sed\"\n"
	at := "/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-" + condaPlatform()
	cache, _ := makers(t, map[string]string{at: client, at + ".sha256": sum(client) + "\n"})
	bin := t.TempDir()
	for _, program := range []string{"mkdir", "chmod"} {
		must.Succeed(t, os.Symlink(must.Get(exec.LookPath(program)), filepath.Join(bin, program)))
	}
	t.Setenv("PATH", bin)

	must.Succeed(t, cache.Supply(t.Context(), "mkdir", "sed"))
	wantProgram(t, must.Get(exec.LookPath("sed")), "conda-forge sed==4.10 "+filepath.Join(cache.dir, "conda")+"\n")
}

func TestWrongChecksumInstallsNothing(t *testing.T) {
	cache, _ := makers(t, map[string]string{kubectlPath: "cut sho", kubectlPath + ".sha256": sum("cut short")})
	if _, err := cache.Program(t.Context(), "kubectl"); err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("error = %v, want a checksum mismatch", err)
	}
	if left, _ := filepath.Glob(filepath.Join(cache.dir, "programs", "*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestInterruptedInstallIsDoneAgain(t *testing.T) {
	cache, _ := makers(t, map[string]string{kubectlPath: "whole", kubectlPath + ".sha256": sum("whole")})
	bin := filepath.Join(cache.dir, "programs", "kubernetes-client-1.34.3", "bin")
	must.Succeed(t, os.MkdirAll(bin, 0o755))
	must.Succeed(t, os.WriteFile(filepath.Join(bin, "kubectl"), []byte("half"), 0o755))

	path, err := cache.Program(t.Context(), "kubectl")
	must.Succeed(t, err)
	wantProgram(t, path, "whole")
}

func TestProgramComesOutOfItsArchive(t *testing.T) {
	var archive bytes.Buffer
	packed := gzip.NewWriter(&archive)
	members := tar.NewWriter(packed)
	for _, name := range []string{"etcdctl", "etcd"} {
		must.Succeed(t, members.WriteHeader(&tar.Header{Name: "etcd-v3.4.16/" + name, Size: int64(len(name))}))
		fmt.Fprint(members, name)
	}
	must.Succeed(t, members.Close())
	must.Succeed(t, packed.Close())
	const folder, file = "/etcd-io/etcd/releases/download/v3.4.16/", "etcd-v3.4.16-" + runtime.GOOS + "-" + runtime.GOARCH + ".tar.gz"
	cache, _ := makers(t, map[string]string{
		folder + file:         archive.String(),
		folder + "SHA256SUMS": sum("other") + "  other.zip\n" + sum(archive.String()) + "  " + file + "\n",
	})

	path, err := cache.Program(t.Context(), "etcd")
	must.Succeed(t, err)
	wantProgram(t, path, "etcd")
}

func TestProviderComesFromItsRegistryWhenCondaForgeLacksIt(t *testing.T) {
	var archive bytes.Buffer
	members := zip.NewWriter(&archive)
	for _, name := range []string{"LICENSE", "terraform-provider-dns_v1.2.3_x5"} {
		member, err := members.Create(name)
		must.Succeed(t, err)
		fmt.Fprint(member, "content of "+name)
	}
	must.Succeed(t, members.Close())
	cache, _ := makers(t, map[string]string{
		"/.well-known/terraform.json":                          `{"providers.v1": "/v1/providers/"}`,
		"/v1/providers/acme/dns/1.2.3/download/" + thisMachine: fmt.Sprintf(`{"download_url": "/files/dns.zip", "shasum": %q}`, sum(archive.String())),
		"/files/dns.zip":                                       archive.String(),
	})
	cache.conda = "false"

	dir, err := cache.Provider(t.Context(), "acme/dns", "1.2.3")
	must.Succeed(t, err)
	wantProgram(t, filepath.Join(dir, defaultRegistry, "acme/dns/1.2.3", runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-dns_v1.2.3_x5"),
		"content of terraform-provider-dns_v1.2.3_x5")

	_, err = cache.Provider(t.Context(), "acme/dns", "9.9.9")
	for _, want := range []string{"acme/dns 9.9.9", "from conda-forge", "404"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error for a missing version = %v, want it to say %q", err, want)
		}
	}
}

func TestTheLatestProviderIsTheNewestStableOne(t *testing.T) {
	cache, _ := makers(t, map[string]string{
		"/.well-known/terraform.json":     `{"providers.v1": "/v1/providers/"}`,
		"/v1/providers/acme/dns/versions": `{"versions": [{"version": "1.9.0"}, {"version": "2.0.0-rc1"}, {"version": "1.10.0"}, {"version": "1.2.0"}]}`,
	})
	if got, err := cache.LatestProvider(t.Context(), "acme/dns"); got != "1.10.0" {
		t.Errorf("LatestProvider() = %q, %v; want 1.10.0", got, err)
	}
	t.Setenv("HTTPS_PROXY", "set")
	if _, err := cache.LatestProvider(t.Context(), "acme/absent"); err == nil || !strings.Contains(err.Error(), "404") || !strings.Contains(err.Error(), "HTTPS_PROXY") {
		t.Errorf("error = %v, want the status and a word on the proxy", err)
	}
}

func TestBadNamesAreRefusedBeforeAnyRequest(t *testing.T) {
	cache, requests := makers(t, nil)
	for _, p := range [][2]string{{"google", "1.0.0"}, {"../../x", "1.0.0"}, {"a/b", "../1"}, {"a/b", ""}, {"a/b/c/d", "1"}} {
		if _, err := cache.Provider(t.Context(), p[0], p[1]); err == nil {
			t.Errorf("Provider(%q, %q) succeeded", p[0], p[1])
		}
	}
	if _, err := cache.Program(t.Context(), "emacs"); err == nil || !strings.Contains(err.Error(), "kubectl") {
		t.Errorf("error for an unknown program = %v, want the known ones listed", err)
	}
	if got := requests.Load(); got != 0 {
		t.Errorf("%d requests, want none", got)
	}
}

func TestAProviderForAnotherProcessorComesFromItsRegistry(t *testing.T) {
	cache, _ := makers(t, map[string]string{
		"/.well-known/terraform.json":                       `{"providers.v1": "/v1/providers/"}`,
		"/v1/providers/acme/dns/1.2.3/download/linux/s390x": fmt.Sprintf(`{"download_url": "/terraform-provider-dns", "shasum": %q}`, sum("big")),
		"/terraform-provider-dns":                           "big",
	})
	cache.conda = "true" // It would succeed, with this machine's build.

	dir, within, err := cache.ForLinux("s390x").ProviderFolder(t.Context(), "acme/dns", "1.2.3")
	must.Succeed(t, err)
	wantProgram(t, filepath.Join(dir, "terraform-provider-dns"), "big")
	if want := defaultRegistry + "/acme/dns/1.2.3/linux_s390x"; within != want {
		t.Errorf("the provider's place is %s, want %s", within, want)
	}
}
