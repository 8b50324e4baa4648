// Package aws takes AWS kinds through their lives on moto, an emulator that others wrote,
// with the released provider. Only one process of that provider runs at a time, as each is large.
package aws

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/config/servicemappings"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

var suite = &world.Suite{}

var (
	kindsFlag = flag.String("kinds", "", "a regular expression for the kinds to try; without it, only a few are")
	skipFlag  = flag.String("skip-kinds", "^$", "a regular expression for kinds to leave out")
	pauses    = flag.Bool("provider-pauses", false, "let the provider pause between its polls, as it does against AWS")
	update    = flag.Bool("update", false, "write the tables of docs/aws.md")
)

func TestMain(m *testing.M) { suite.Main(m) }

// plugins returns a folder that has the provider. Between polls it pauses for up to a minute,
// although moto is done at once. Its makers' own tests turn that off with these two variables,
// which Pontoon does not pass on; so unless pauses are asked for, a script sets them.
func plugins(t *testing.T) string {
	p, _ := must.Get(servicemappings.Load()).Provider("aws")
	released := must.Get(tools.Provider(t.Context(), p.Source, p.Version))
	if *pauses {
		return released
	}
	binaries := must.Get(filepath.Glob(filepath.Join(released, "*", p.Source, p.Version, "*", "terraform-provider-*")))
	script := "#!/bin/sh\nVCR_MODE=REPLAY_ONLY VCR_PATH=unused exec '" + binaries[0] + "' \"$@\"\n"
	// The script stays as it is, and so does the cache of the schemas that it gives.
	dir := filepath.Join(must.Get(os.UserCacheDir()), "pontoon", "tests", "unpaused")
	path := filepath.Join(dir, "terraform-provider-aws_v"+p.Version)
	if old, _ := os.ReadFile(path); string(old) != script {
		must.Succeed(t, os.MkdirAll(dir, 0o755))
		must.Succeed(t, os.WriteFile(path, []byte(script), 0o755))
	}
	return dir
}

// A sample is one object of testdata, with what to expect of it.
type sample struct {
	// Type is the provider's, for a kind that is scaffolded.
	Type string `json:"type"`
	Kind string `json:"kind"`
	// Name is unique among the samples. A reference to it makes this one a prerequisite.
	Name string         `json:"name"`
	Spec world.Document `json:"spec"`
	// After names samples that must come first although nothing refers to them.
	After []string `json:"after"`
	// Edit is a merge patch of the spec. The default changes a tag. A kind with no tags and
	// no Edit has nothing to update, and drifts by being deleted.
	Edit world.Document `json:"edit"`
	// Steady spares such a sample that deletion, because others are attached to it.
	Steady bool `json:"steady"`
	// Unlabelled gives the object no label, because moto would drop the tag at creation.
	Unlabelled bool `json:"unlabelled"`
	// Creates matches the action, or the method and path, that makes a server-named resource.
	Creates string `json:"creates"`
	// LookUp is how a person would find the ID of a creation that is left in doubt: by a pattern, in the answer to a call to EC2.
	LookUp struct{ Action, ID string } `json:"lookUp"`
	// Kept has the resource abandoned, not deleted, so that the deletion of what is attached to it can be seen.
	Kept bool `json:"kept"`
	// Gone matches moto's error for the deleted resource, where that is not the one that the provider expects.
	Gone string `json:"gone"`
	// Unset gives, for a setting that every account has, the attributes' values while nobody has made it.
	Unset world.Document `json:"unset"`
	// Resends is set if adoption sends a password again.
	Resends bool `json:"resends"`
	// Fails gives, by step, who is at fault and why. Only kill is tried after a failure.
	Fails map[string]string `json:"fails"`
}

func load(t *testing.T, file string) (samples []*sample) {
	t.Helper()
	must.Succeed(t, yaml.UnmarshalStrict(must.Get(os.ReadFile(filepath.Join("testdata", file))), &samples))
	return samples
}

// needs returns the samples that s refers to or comes after.
func (s *sample) needs(all []*sample) []*sample {
	names := slices.Clone(s.After)
	var visit func(value any, top bool)
	visit = func(value any, top bool) {
		switch v := value.(type) {
		case []any:
			for _, elem := range v {
				visit(elem, false)
			}
		case map[string]any:
			if name, ok := v["name"].(string); ok && !top {
				names = append(names, name)
			}
			for _, member := range v {
				visit(member, false)
			}
		}
	}
	visit(map[string]any(s.Spec), true)
	visit(map[string]any(s.Edit), true)
	return slices.DeleteFunc(slices.Clone(all), func(other *sample) bool { return other == s || !slices.Contains(names, other.Name) })
}

// choose returns the samples of the kinds asked for, or else of those few, with their prerequisites.
func choose(t *testing.T, all []*sample, few string) []*sample {
	t.Helper()
	if *kindsFlag != "" {
		few = *kindsFlag
	}
	wanted, skipped, chosen := regexp.MustCompile(few), regexp.MustCompile(*skipFlag), map[*sample]bool{}
	var add func(*sample)
	add = func(s *sample) {
		chosen[s] = true
		for _, need := range s.needs(all) {
			add(need)
		}
	}
	for _, s := range all {
		if wanted.MatchString(s.Kind) && !skipped.MatchString(s.Kind) {
			add(s)
		}
	}
	if len(chosen) == 0 {
		t.Skip("no kind is chosen; see make aws")
	}
	return slices.DeleteFunc(slices.Clone(all), func(s *sample) bool { return !chosen[s] })
}
