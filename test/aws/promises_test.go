package aws

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

// An account is one sandbox, as a test of a promise sees it.
type account struct {
	*world.World
	t        *testing.T
	mappings string
}

// call speaks to a service as an outsider. A body in braces is JSON for the target; any other is a form.
func (a account) call(service, region, target, body string) string {
	host := service + "." + region + ".amazonaws.com"
	if service == "iam" {
		host = "iam.amazonaws.com"
	}
	req := must.Get(http.NewRequestWithContext(a.t.Context(), http.MethodPost, "https://"+host, strings.NewReader(body)))
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if target != "" {
		req.Header.Set("Content-Type", "application/x-amz-json-1.1")
		req.Header.Set("X-Amz-Target", target)
	}
	return a.send(req, service, region)
}

// send names the service and the region as a signature does, which is how moto tells them.
func (a account) send(req *http.Request, service, region string) string {
	req.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=outsider/20260101/"+region+"/"+service+"/aws4_request, Signature=0")
	resp, err := a.Cloud.All.Client().Do(req)
	must.Succeed(a.t, err)
	defer resp.Body.Close()
	return string(must.Get(io.ReadAll(resp.Body)))
}

func (a account) sns(form string) string { return a.call("sns", "us-east-1", "", form) }
func (a account) iam(form string) string { return a.call("iam", "us-east-1", "", form) }

func (a account) logGroups(region string) string {
	return a.call("logs", region, "Logs_20140328.DescribeLogGroups", "{}")
}

func (a account) object(group, kind, metadata, spec string) world.Object {
	return a.Apply(fmt.Sprintf("apiVersion: %s.pontoon.dev/v1alpha1\nkind: %s\nmetadata: {%s}\nspec: {%s}", group, kind, metadata, spec))
}

func (a account) configure(settings string) {
	a.Apply(`apiVersion: pontoon.dev/v1alpha1
kind: ProviderConfig
metadata: {name: aws}
spec: {provider: aws, namespaces: ["${NAMESPACE}"], settings: {` + settings + `}}`)
}

func (a account) remove(objects ...world.Object) {
	a.Delete(objects...)
	a.AwaitGone(objects...)
}

func (a account) says(text string, want bool, phrase string) {
	a.t.Helper()
	if strings.Contains(text, phrase) != want {
		a.t.Errorf("that this holds %q should be %t:\n%s", phrase, want, text)
	}
}

func (a account) await(answer func() string, phrase string) {
	a.t.Helper()
	a.Eventually(func() error {
		if text := answer(); !strings.Contains(text, phrase) {
			return fmt.Errorf("no %q in %s", phrase, text)
		}
		return nil
	})
}

// offline runs a command that starts a provider of its own, once the controller's has gone.
func (a account) offline(args ...string) world.Result {
	a.Controller.AwaitUp()
	a.Controller.Stop()
	defer a.Controller.Start()
	return a.Run("", "pontoon", append(args, "--namespace="+a.Namespace, "--mappings="+a.mappings, "--plugin-dir="+plugins(a.t))...)
}

// released is a mapping as an earlier Pontoon scaffolded it, with an id that a user added to one kind.
const released = `apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata: {name: earlier}
spec:
  provider: {source: hashicorp/aws, version: 6.46.0, credentials: [access_key, secret_key, token]}
  resources:
    - {kind: EarlierTopic, type: aws_sns_topic}
    - {kind: EarlierLogGroup, type: aws_cloudwatch_log_group, id: "{{+name}}"}
`

const exampleServices = "aws-s3,aws-iam"

// TestPromises shares one sandbox and one provider between its parts, which run in turn.
func TestPromises(t *testing.T) {
	dir := scaffold(t, "aws_sns_topic", "aws_sfn_activity", "aws_iam_role_policy_attachment", "aws_kms_key", "aws_s3_bucket", "aws_s3_bucket_policy")
	must.Succeed(t, os.WriteFile(filepath.Join(dir, "earlier.yaml"), []byte(released), 0o600))
	services := []string{exampleServices, "aws-cloudwatch", "aws-kms", "scaffolded", "earlier"}
	a := account{start(t, world.Options{Services: services, Mappings: []string{dir}}), t, dir}
	for _, part := range []func(account){
		theExampleWorks, aResourceHasOneOwner, aRefusedCreationIsTriedAgain, commandsKnowTheResources,
		providerConfigsMoveNothing, earlierKindsKeepWorking,
	} {
		part(a)
	}
}

// theExampleWorks runs the kubectl commands that follow the start of an AWS sandbox in the README and the manual.
func theExampleWorks(a account) {
	var printed string
	for _, page := range []string{"README.md", "docs/aws.md"} {
		_, text, found := strings.Cut(string(must.Get(os.ReadFile("../../"+page))), "pontoon sandbox --dir /tmp/try --services "+exampleServices+" ")
		text, _, _ = strings.Cut(text, "\n## ")
		commands := regexp.MustCompile(`(?m)kubectl (.+)$`).FindAllStringSubmatch(strings.ReplaceAll(text, "examples/", "../../examples/"), -1)
		if !found || len(commands) == 0 {
			a.t.Fatalf("%s has no example for %s", page, exampleServices)
		}
		for _, command := range commands {
			printed = a.Kubectl(strings.Fields(strings.ReplaceAll(command[1], "'", ""))...)
		}
	}
	a.says(printed, true, "arn:aws:s3:::shop-invoices")
	objects := a.ApplyFile("../../examples/aws/invoices.yaml")
	for _, o := range objects {
		a.says(exampleServices, true, "aws-"+strings.TrimSuffix(o.GroupVersionKind().Group, ".aws.pontoon.dev"))
	}
	a.says(a.iam("Action=GetRolePolicy&RoleName=invoice-reader&PolicyName=read-invoices"), true, "shop-invoices")

	attachment := a.object("scaffolded", "AwsIamRolePolicyAttachment", "name: audit",
		"role: invoice-reader, policyArn: 'arn:aws:iam::aws:policy/SecurityAudit'")
	a.AwaitReady(attachment)
	attached := func() string { return a.iam("Action=ListAttachedRolePolicies&RoleName=invoice-reader") }
	a.iam("Action=DetachRolePolicy&RoleName=invoice-reader&PolicyArn=arn:aws:iam::aws:policy/SecurityAudit")
	a.says(attached(), false, "SecurityAudit")
	a.Annotate(attachment, world.ReconcileNow, rand.Text())
	a.await(attached, "SecurityAudit")

	a.remove(attachment)
	a.remove(objects...)
	a.says(a.iam("Action=ListRoles"), false, "invoice-reader")
}

func aResourceHasOneOwner(a account) {
	const never = "annotations: {pontoon.dev/adopt: never}"
	a.sns("Action=CreateTopic&Name=theirs")
	intruder := a.object("scaffolded", "AwsSnsTopic", "name: theirs, "+never, "displayName: Mine")
	a.AwaitReason(intruder, "UpdateFailed", "already exists")
	blind := a.object("scaffolded", "AwsSfnActivity", "name: step, "+never, "")
	a.AwaitReason(blind, "UpdateFailed", "pontoon.dev/adopt", "cannot tell")

	first := a.AwaitReady(a.object("scaffolded", "AwsSnsTopic", "name: shared", ""))
	second := a.object("scaffolded", "AwsSnsTopic", "name: second", "name: shared")
	a.AwaitReason(second, "ManagementConflict", "shared")
	a.remove(intruder, blind, second)
	topics := a.sns("Action=ListTopics")
	a.says(topics, true, ":theirs<")
	a.says(topics, true, ":shared<")
	a.says(a.sns("Action=GetTopicAttributes&TopicArn=arn:aws:sns:us-east-1:123456789012:theirs"), false, "Mine")
	a.remove(first)
}

func aRefusedCreationIsTriedAgain(a account) {
	a.Cloud.AddFault(cloud.Fault{Pattern: `^kms\.`, Writes: true, Status: http.StatusForbidden, Times: 1})
	key := a.object("kms.aws", "KMSKey", "name: refused", "")
	a.AwaitReason(key, "UpdateFailed", "AccessDenied")
	a.AwaitReady(key)
	if n := strings.Count(a.call("kms", "us-east-1", "TrentService.ListKeys", "{}"), "KeyArn"); n != 1 {
		a.t.Errorf("there are %d keys", n)
	}
	a.remove(key)
}

func commandsKnowTheResources(a account) {
	key := a.AwaitReady(a.object("scaffolded", "AwsKmsKey", "name: pinned", ""))
	a.says(a.Pontoon("export", "--pin", "-n", a.Namespace, "--mappings", a.mappings, "--plugin-dir", plugins(a.t)), true, "resourceID: "+key.Text("status.keyId"))
	twin := a.object("scaffolded", "AwsKmsKey", "name: twin", "resourceID: "+key.Text("status.keyId"))
	a.AwaitReason(twin, "ManagementConflict", "pinned")

	bucket := a.object("scaffolded", "AwsS3Bucket", "name: site", "")
	policy := a.object("scaffolded", "AwsS3BucketPolicy", "name: site", `bucketRef: {name: site}, policy: '{"Version": "2012-10-17", `+
		`"Statement": [{"Effect": "Allow", "Principal": "*", "Action": "s3:*", "Resource": ["arn:aws:s3:::site", "arn:aws:s3:::site/*"]}]}'`)
	a.AwaitReady(bucket, policy)
	a.iam("Action=CreateUser&UserName=stray")
	exported := a.offline("export", "AwsS3Bucket/site", "AwsS3BucketPolicy/site")
	if exported.Code != 0 || strings.Count(exported.Stdout, "Statement") != 1 {
		a.t.Errorf("the policy should be in one manifest: %+v", exported)
	}
	scanned := a.offline("scan", "--region=us-east-1", "IAMUser", "S3Bucket", "IAMGroup")
	for _, phrase := range []string{"123456789012/stray", "123456789012/site  by AwsS3Bucket", "cannot be listed: IAMGroup", "1 unmanaged, 1 managed."} {
		a.says(scanned.Stdout+scanned.Stderr, true, phrase)
	}
	a.remove(twin)
	a.remove(key, policy, bucket)
}

func providerConfigsMoveNothing(a account) {
	a.configure("region: eu-west-1, default_tags: [{tags: {team: shop}}]")
	a.Controller.Restart()
	near := a.object("cloudwatch.aws", "CloudWatchLogGroup", "name: near", "")
	far := a.object("cloudwatch.aws", "CloudWatchLogGroup", "name: far", "region: ap-south-1")
	stream := a.object("cloudwatch.aws", "CloudWatchLogStream", "name: far", "region: ap-south-1, logGroupRef: {name: far}")
	a.AwaitReady(near, far, stream)
	a.says(a.logGroups("eu-west-1"), true, `"near"`)

	a.configure("region: us-west-2, default_tags: [{tags: {team: shop, owner: ada}}]")
	a.Controller.Restart()
	a.Annotate(near, world.ReconcileNow, rand.Text())
	a.await(func() string {
		return a.call("logs", "eu-west-1", "Logs_20140328.ListTagsLogGroup", `{"logGroupName": "near"}`)
	}, "ada")
	a.remove(stream)
	a.says(a.call("logs", "ap-south-1", "Logs_20140328.DescribeLogStreams", `{"logGroupName": "far"}`), false, "logStreamName")
	a.remove(far)
	a.says(a.logGroups("ap-south-1"), false, `"far"`)
	a.says(a.logGroups("us-west-2"), false, "logGroupName")

	a.configure("assume_role: [{role_arn: 'arn:aws:iam::222222222222:role/tenant'}]")
	a.Controller.Restart()
	other := a.AwaitReady(a.object("iam.aws", "IAMGroup", "name: elsewhere", ""))
	a.says(other.Text("status.externalRef"), true, "222222222222/")
	a.says(a.iam("Action=ListGroups"), false, "elsewhere")
	a.remove(other)
	a.Delete(near)
	a.AwaitReason(near, "DeleteFailed", "account 123456789012", "account 222222222222")
	a.configure("region: us-west-2")
	a.AwaitGone(near)
	a.says(a.logGroups("eu-west-1"), false, `"near"`)
}

func earlierKindsKeepWorking(a account) {
	a.configure("region: us-east-1, access_key: tenant, secret_key: not-a-real-secret-key")
	a.Controller.Restart()
	topic := a.object("earlier", "EarlierTopic", "name: earlier", "name: earlier")
	group := a.object("earlier", "EarlierLogGroup", "name: earlier", "region: eu-west-1")
	blind := a.object("earlier", "EarlierTopic", "name: theirs, annotations: {pontoon.dev/adopt: never}", "name: theirs")
	a.AwaitReady(topic, group)
	a.AwaitReason(blind, "UpdateFailed", "cannot tell")
	a.says(a.logGroups("eu-west-1"), true, `"earlier"`)
	a.Controller.Restart()
	a.remove(topic, group, blind)
	a.says(a.logGroups("eu-west-1"), false, `"earlier"`)
	topics := a.sns("Action=ListTopics")
	a.says(topics, false, ":earlier<")
	a.says(topics, true, ":theirs<")
}
