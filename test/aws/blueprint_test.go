package aws

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

var resourceName = regexp.MustCompile(`\b(vpc|subnet|igw|rtb|eipalloc|nat)-[0-9a-f]{8,}|staging-eks[a-z-]*`)

func (a account) eks(path string) string {
	req := must.Get(http.NewRequestWithContext(a.t.Context(), http.MethodGet, "https://eks.eu-west-1.amazonaws.com"+path, nil))
	return a.send(req, "eks", "eu-west-1")
}

// inventory names what the account holds of the types that the blueprint makes.
func (a account) inventory() (ids []string) {
	answers := a.eks("/clusters") + a.iam("Action=ListRoles")
	for _, action := range []string{"Vpcs", "Subnets", "InternetGateways", "RouteTables", "Addresses", "NatGateways&Filter.1.Name=state&Filter.1.Value.1=available"} {
		answers += a.call("ec2", "eu-west-1", "", "Action=Describe"+action)
	}
	ids = resourceName.FindAllString(answers, -1)
	slices.Sort(ids)
	return slices.Compact(ids)
}

func TestEKSClusterBlueprint(t *testing.T) {
	if *kindsFlag == "" {
		t.Skip("slow: make aws")
	}
	a := account{World: start(t, world.Options{Services: []string{"aws-ec2", "aws-iam", "aws-eks"}}), t: t}
	before := a.inventory()
	objects := a.ApplyFile("../../examples/blueprints/eks-cluster/blueprint.yaml", "../../examples/blueprints/eks-cluster/sample.yaml")
	set := a.AwaitReady(objects[len(objects)-1])
	const groups = "/clusters/staging-eks/node-groups"
	a.says(a.eks(groups+"/apps"), true, `"maxSize": 5`)
	a.says(a.eks(groups+"/infra"), true, `"NO_SCHEDULE"`)
	whole := a.inventory()
	made := slices.DeleteFunc(slices.Clone(whole), func(id string) bool { return slices.Contains(before, id) })
	const want = "eipalloc igw nat rtb rtb rtb staging-eks staging-eks-cluster staging-eks-nodes subnet subnet subnet vpc"
	if got := regexp.MustCompile(`-[0-9a-f]{8,}`).ReplaceAllString(strings.Join(made, " "), ""); got != want {
		t.Errorf("the set made %s, want %s", got, want) // The third route table comes with the VPC.
	}

	calls := a.Cloud.All.Count(nil)
	a.Patch(set, "spec: {parameters: {pools: [{name: apps, autoscaling: {min: 1, max: 5}, labels: {tier: web}}]}}")
	a.AwaitGone(a.Ref("eks.aws.pontoon.dev/v1alpha1", "EKSNodeGroup", "staging-eks-infra"))
	a.AwaitReady(set)
	if sent := describe(writes(a.World, calls)...); len(sent) != 1 || !strings.HasPrefix(sent[0], "DELETE") || !strings.Contains(sent[0], groups+"/infra") {
		t.Errorf("dropping a group sent %q", sent)
	}
	a.says(a.eks(groups), true, `"nodegroups": ["apps"]`)
	if now := a.inventory(); !slices.Equal(whole, now) {
		t.Errorf("the account had %v, and without the group has %v", whole, now)
	}

	a.remove(set)
	if after := a.inventory(); !slices.Equal(before, after) {
		t.Errorf("the account had %v, and now has %v", before, after)
	}
}
