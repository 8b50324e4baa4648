package servicemapping_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

const (
	iamTopics  = "https://pubsub.googleapis.com/v1/{projects/*/topics/*}"
	iamFolders = "https://cloudresourcemanager.googleapis.com/v3/{folders/*}"
	iamBuckets = "https://storage.googleapis.com/storage/v1/b/{*}"
)

func TestEverySpellingOfAnIAMTargetHasOneRef(t *testing.T) {
	const topic, folder = "//pubsub.googleapis.com/projects/p/topics/t", "//cloudresourcemanager.googleapis.com/folders/12"
	for _, tc := range []struct{ url, name, want string }{
		{iamTopics, "projects/p/topics/t", topic},
		{iamTopics, topic, topic},
		{iamTopics, "https://pubsub.googleapis.com/v1/projects/p/topics/t", topic},
		{iamFolders, "12", folder},
		{iamFolders, "folders/12", folder},
		{iamBuckets, "logs", "//storage.googleapis.com/logs"},
		{iamTopics, "t", ""},
		{iamTopics, "projects/p/subscriptions/t", ""},
		{iamTopics, "projects/../topics/t", ""},
		{iamTopics, "projects/p/topics/t?x=1", ""},
		{iamTopics, "projects/p/topics/t\n", ""},
		{iamFolders, "", ""},
		{iamBuckets, "logs/o/secret", ""},
	} {
		if got, ok := (&servicemapping.IAM{URL: tc.url}).Ref(tc.name); got != tc.want || ok != (tc.want != "") {
			t.Errorf("Ref(%q) = %q, %v; want %q", tc.name, got, ok, tc.want)
		}
	}
}

func TestFaultyIAMBlocksNameTheirKey(t *testing.T) {
	for block, want := range map[servicemapping.IAM]string{
		{}:                                       "iam.url",
		{URL: "http://host/v1/{things/*}"}:       "iam.url",
		{URL: "https://host/v1/things"}:          "iam.url",
		{URL: "https://host{things/*}"}:          "iam.url",
		{URL: "https://host/{things/*}/{more}"}:  "iam.url",
		{URL: iamTopics, DeletedWhen: "state="}:  "iam.deletedWhen",
		{URL: iamTopics, Style: "put"}:           "iam.style",
		{URL: iamTopics, NamespaceDefault: true}: "iam.namespaceDefault",
	} {
		if err := block.Validate(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%+v: error %v, want one about %s", block, err, want)
		}
	}
}

func FuzzIAMNamesStayInTheirSegments(f *testing.F) {
	for _, seed := range []string{"projects/p/topics/t", "projects/%2e%2e/topics/a%2Fb", `projects/p/topics/a\b`, "//x/y"} {
		f.Add(seed)
	}
	block := &servicemapping.IAM{URL: iamTopics}
	f.Fuzz(func(t *testing.T, name string) {
		ref, ok := block.Ref(name)
		if !ok {
			return
		}
		address, _ := block.Address(ref)
		u, err := url.Parse(address)
		if err != nil || u.Host != "pubsub.googleapis.com" || u.RawQuery+u.Fragment != "" || strings.Count(u.JoinPath().Path, "/") != 5 {
			t.Errorf("%q has the address %q", name, address)
		}
	})
}
