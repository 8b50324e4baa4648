package e2e

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

// The fixtures in testdata/export declare zeros where the default is another value.
// With -all-kinds, those of the lifecycle are made again too.
func TestAResourceMadeFromItsExportEqualsTheOriginal(t *testing.T) {
	t.Parallel()
	files := must.Get(filepath.Glob("testdata/export/*.yaml"))
	if *allKinds {
		files = append(files, must.Get(filepath.Glob("testdata/lifecycle/*.yaml"))...)
		files = append(files, must.Get(filepath.Glob("testdata/lifecycle/more/*.yaml"))...)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".yaml"), func(t *testing.T) {
			original := &life{t: t, w: suite.Parallel(t)}
			must.Succeed(t, yaml.UnmarshalStrict(must.Get(os.ReadFile(file)), &original.fixture))
			switch {
			case !strings.Contains(original.Cloud, "${PROJECT}") && !strings.Contains(original.Cloud, "${status"),
				strings.HasPrefix(original.Claim, "billingAccounts/"):
				t.Skip("the resource is in no project")
			case declaresUnreadable.Match(original.Object):
				t.Skip("the resource needs a value that no read gives, and so no export")
			}
			again := &life{fixture: original.fixture, t: t, w: original.w.Neighbour()}
			original.create()
			again.createFromExport(original)

			rename := renamer(original, again)
			var want world.Document
			text := must.Get(json.Marshal(original.w.Cloud.Get(original.Cloud)))
			must.Succeed(t, json.Unmarshal([]byte(rename.Replace(string(text))), &want))
			ignored := cmpopts.IgnoreMapEntries(func(key string, _ any) bool {
				return serverChosen.MatchString(key) || key == "name" && original.Adopt.Patch != nil
			})
			got := again.w.Cloud.Get(again.expand(again.Cloud))
			dropSpeltOutFalses(got, want)
			if diff := cmp.Diff(want, got, ignored); diff != "" {
				t.Errorf("(-original +made again):\n%s", diff)
			}
		})
	}
}

var (
	serverChosen = regexp.MustCompile(`(Time|Timestamp|^timeCreated|^createdAt|^updated|^generation|[eE]tag|[fF]ingerprint|` +
		`^id|^uid|Uuid|niqueId|ClientId|[rR]evisionId|WithId|^ipAddress|EmailAddress|^secret|^pontoon-owner)$`)
	declaresUnreadable = regexp.MustCompile(`"secretKeyRef"|"clientSecret"|"pubSubSubscriptionRef"`)
)

// dropSpeltOutFalses removes each false, and each block of nothing else, that the original says by leaving it out.
func dropSpeltOutFalses(made, original map[string]any) {
	for key, value := range made {
		members, isObject := value.(map[string]any)
		inner, _ := original[key].(map[string]any)
		if isObject {
			dropSpeltOutFalses(members, inner)
		}
		if original[key] == nil && (value == false || isObject && len(members) == 0) {
			delete(made, key)
		}
	}
}

func (l *life) createFromExport(original *life) {
	if l.Given != nil {
		l.w.Cloud.Do("POST", l.Given.Address, string(l.Given.Body))
	}
	for _, need := range l.Needs {
		l.needs = append(l.needs, l.w.Apply(string(need)))
	}
	l.w.AwaitReady(l.needs...)
	manifest := original.w.Pontoon("export", original.object.GetKind(), original.object.Text("status.externalRef"), "--project", original.w.Project)
	l.t.Log(manifest)
	exported := must.Get(world.Parse(renamer(original, l).Replace(manifest)))[0]
	if l.Adopt.Patch != nil {
		delete(exported.Object["spec"].(map[string]any), "resourceID")
	}
	l.object = l.w.AwaitReady(l.w.Apply(string(must.Get(exported.MarshalJSON()))))
}

// renamer turns the project, and the IDs that the server chose, of one life into another's.
func renamer(from, to *life) *strings.Replacer {
	var pairs []string
	id := func(l *life, o world.Object) string { return path.Base(l.w.Get(o).Text("status.externalRef")) }
	for i := range to.needs {
		pairs = append(pairs, id(from, from.needs[i]), id(to, to.needs[i]))
	}
	if to.object.Unstructured != nil {
		pairs = append(pairs, id(from, from.object), id(to, to.object))
	}
	return strings.NewReplacer(append(pairs, from.w.Project, to.w.Project, from.w.Cloud.ProjectNumber, to.w.Cloud.ProjectNumber)...)
}
