package catalog_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pontoon-dev/pontoon/config/servicemappings"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
	"github.com/pontoon-dev/pontoon/test/must"
)

func TestAProgramsOwnHelmBackendServesTheWholeKind(t *testing.T) {
	mappings := must.Get(servicemappings.Load()).Mappings()
	p := mappings[slices.IndexFunc(mappings, func(m *servicemapping.ServiceMapping) bool { return m.Name == "helm" })].Spec.Provider
	own := terraform.New(terraform.Options{
		Source: p.Source, Version: p.Version, PluginDirs: []string{must.Get(tools.Provider(t.Context(), p.Source, p.Version))},
	})
	defer own.Close()
	c := must.Get(catalog.Open(catalog.Options{Backends: map[string]engine.Backend{p.Source: own}}))
	defer c.Close()
	k, err := must.Get(c.Select([]string{"helm"}))[0].Kind(t.Context())
	must.Succeed(t, err)
	if _, ok := k.CRD().Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Properties["repairDrift"]; !ok {
		t.Error("HelmRelease has no spec.repairDrift")
	}
}

func TestAWSKindsAreChosenOnlyByName(t *testing.T) {
	// The name that scaffold gives by default, which users had before the catalogue did.
	own := t.TempDir()
	must.Succeed(t, os.WriteFile(filepath.Join(own, "aws.yaml"), []byte(`{apiVersion: pontoon.dev/v1alpha1, kind: ServiceMapping, metadata: {name: aws},
  spec: {provider: {source: hashicorp/aws, version: 6.46.0}, resources: [{kind: AwsVpc, type: aws_vpc}]}}`), 0o600))
	for _, test := range []struct {
		service string
		dirs    []string
		want    []string
	}{
		{"all", nil, []string{"PubSubTopic"}},
		{"aws", nil, []string{"EC2VPC", "S3Bucket"}},
		{"aws-s3", nil, []string{"S3Bucket"}},
		{"all", []string{own}, []string{"AwsVpc", "PubSubTopic"}},
		{"aws", []string{own}, []string{"AwsVpc"}},
	} {
		c := must.Get(catalog.Open(catalog.Options{MappingDirs: test.dirs}))
		var got []string
		for _, e := range must.Get(c.Select([]string{test.service})) {
			if slices.Contains([]string{"AwsVpc", "EC2VPC", "PubSubTopic", "S3Bucket"}, e.GVK.Kind) {
				got = append(got, e.GVK.Kind)
			}
		}
		if slices.Sort(got); !slices.Equal(got, test.want) {
			t.Errorf("%s with %d more mappings has %v, want %v", test.service, len(test.dirs), got, test.want)
		}
		must.Succeed(t, c.Close())
	}
}
