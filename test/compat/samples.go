package compat

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"
)

// A Sample is a folder of manifests that applies as a whole.
type Sample struct {
	// Name is the folder's path under samples/.
	Name string
	text string
}

// Samples reads the corpus's samples, sorted by name.
func (c *Corpus) Samples() ([]Sample, error) {
	texts, files := map[string]string{}, os.DirFS(filepath.Join(c.Dir, "samples"))
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".yaml" {
			return err
		}
		content, err := fs.ReadFile(files, name)
		texts[path.Dir(name)] += "\n---\n" + string(content)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read the samples in %s: %w", c.Dir, err)
	}
	var samples []Sample
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		samples = append(samples, Sample{name, texts[name]})
	}
	return samples, nil
}

// A Place keeps one sample's resources apart from the others' in a shared cloud.
type Place struct {
	Project, ProjectNumber string
	// Serial is different for each sample. Its organization, folder, billing
	// account and access policy are made from it.
	Serial int
	// AccessPolicy is the full name of one that exists, if any does.
	AccessPolicy string
}

func (p Place) number(family int) string { return strconv.Itoa(family*100_000_000_000 + p.Serial) }

func (p Place) billingAccount() string { return fmt.Sprintf("0A0A0A-0B0B0B-%06d", p.Serial) }

// HostProject is the second project that some samples expect to exist.
func (p Place) HostProject() string { return p.Project + "-host" }

// Marks are texts that only the addresses of the place's resources have.
func (p Place) Marks() []string {
	return []string{p.Project, "/" + p.ProjectNumber, p.number(7), p.number(8), p.number(9), p.billingAccount()}
}

// Fill gives the manifests with their placeholders filled in, as their reader is
// meant to. Others, such as Cloud Build's substitutions, stay.
func (s Sample) Fill(p Place) string {
	values := map[string]string{
		"PROJECT_ID": p.Project, "HOST_PROJECT_ID": p.HostProject(),
		"PROJECT_NUMBER": p.ProjectNumber, "PROJECT_NUMBER1": p.ProjectNumber,
		"PROJECT_NUMBER2": p.number(2), "PROJECT_NUMBER3": p.number(3), "PROJECT_NUMBER4": p.number(4),
		"ORG_ID": p.number(7), "FOLDER_ID": p.number(8), "ACCESS_POLICY_NUMBER": path.Base(cmp.Or(p.AccessPolicy, p.number(9))),
		"BILLING_ACCOUNT_ID": p.billingAccount(), "BILLING_ACCOUNT_ID_FOR_BILLING_RESOURCES": p.billingAccount(),
		"ACCESS_LEVEL": "accessPolicies/" + p.number(9) + "/accessLevels/office", "PERIMETER_SHORT_NAME": "perimeter",
		"GSA_EMAIL": "robot@" + p.Project + ".iam.gserviceaccount.com", "GROUP_EMAIL": "team@example.com",
		"CLUSTER_ADMIN_ACCOUNT": "admin@example.com", "DLP_TEST_BUCKET": p.Project + "-dlp",
		"ATTACHED_CLUSTER_NAME": "attached", "ATTACHED_CLUSTER_PLATFORM_VERSION": "1.30.0-gke.1", "DISTRIBUTION": "eks",
		"ISSUER_URL": "https://issuer.example.com", "REPO_URL": "https://git.example.com/team/repo",
		"EXTERNAL_LOAD_BALANCER_IPV4_CIDR": "10.100.0.0/24", "NODE_LOCATION": "us-central1-edge-lab", "ZONE_LOCATION": "us-central1-edge-lab",
	}
	return placeholder.ReplaceAllStringFunc(s.text, func(match string) string {
		if value, ok := values[strings.Trim(match, "${?}")]; ok {
			return value
		}
		return match
	})
}

var (
	placeholder = regexp.MustCompile(`\$\{\w+\??\}`)
	kindLine    = regexp.MustCompile(`(?m)^kind: *(\w+)`)
)

// worldwideKinds have names that no two projects can share.
var worldwideKinds = []string{"CloudIdentityGroup", "Project", "StorageBucket", "IAMWorkforcePool"}

// WithOwnNames gives the sample with each worldwide name made from its project's, so that
// it can be in one cloud several times.
func (s Sample) WithOwnNames() Sample {
	for i, document := range strings.Split(s.text, "\n---") {
		var o struct {
			Kind     string
			Metadata struct{ Name string }
			Spec     struct {
				ResourceID string
				GroupKey   struct{ ID string }
			}
		}
		if yaml.Unmarshal([]byte(document), &o) != nil || !slices.Contains(worldwideKinds, o.Kind) {
			continue
		}
		if name := cmp.Or(o.Spec.GroupKey.ID, o.Spec.ResourceID, o.Metadata.Name); !strings.Contains(name, "${") {
			whole := regexp.MustCompile(`([^\w-])` + regexp.QuoteMeta(name) + `([^\w-])`)
			s.text = whole.ReplaceAllString(s.text, fmt.Sprintf("${1}$${PROJECT_ID?}-n%d${2}", i))
		}
	}
	return s
}

// Kinds lists the kinds of the sample's objects, sorted.
func (s Sample) Kinds() []string {
	var kinds []string
	for _, match := range kindLine.FindAllStringSubmatch(s.text, -1) {
		kinds = append(kinds, match[1])
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
