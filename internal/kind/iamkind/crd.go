package iamkind

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/pontoon-dev/pontoon/internal/kind"
)

type (
	node  = apiextensionsv1.JSONSchemaProps
	props = map[string]node
)

const rolePattern = `^((projects|organizations)/[^/]+/)?roles/[\w_\.]+$`

// CRD implements kind.Kind.
func (k *Kind) CRD() *apiextensionsv1.CustomResourceDefinition {
	spec, status := k.shape()
	return kind.NewCRD(kind.Definition{
		GVK: k.info.GVK, Plural: k.info.Plural, Description: k.description,
		Categories: []string{"gcp"}, ShortNamePrefix: "gcp", Spec: spec, Status: status,
	})
}

func memberShape() (spec node, status props) {
	spec = memberNode()
	maps.Copy(spec.Properties, props{"resourceRef": resourceRefNode(), "role": roleNode(), "condition": conditionNode()})
	spec.Required = []string{"resourceRef", "role"}
	spec.XValidations = append(spec.XValidations, immutable("role", "member", "memberFrom", "condition")...)
	return spec, nil
}

func partialShape() (spec node, status props) {
	spec = object("", props{
		"resourceRef": resourceRefNode(),
		"bindings":    bindingsNode("The grants to keep in the policy.", memberNode()),
	}, "resourceRef")
	return spec, props{
		lastAppliedField: bindingsNode("The grants that this object made, and revokes when it drops them.", text("")),
		allBindingsField: bindingsNode("Every grant in the policy.", text("")),
	}
}

func policyShape() (spec node, status props) {
	return object("", props{
		"resourceRef":  resourceRefNode(),
		"bindings":     bindingsNode("Every grant in the policy.", text("")),
		"auditConfigs": list("Every audit config in the policy.", auditNode()),
	}, "resourceRef"), nil
}

func auditShape() (spec node, status props) {
	spec = auditNode()
	spec.Properties["resourceRef"] = resourceRefNode()
	spec.Required = append(spec.Required, "resourceRef")
	spec.XValidations = immutable("service")
	return spec, nil
}

// resourceRefNode leaves apiVersion free to come and go, because Config Connector
// wrote it into objects whose manifests lack it.
func resourceRefNode() node {
	n := object("The resource whose policy this is. It cannot be changed.", props{
		"kind":       text("The resource's kind."),
		"apiVersion": text("The kind's API version; it may be left out."),
		"name":       text("The name of the object that manages the resource."),
		"namespace":  text("That object's namespace, if it is not this one."),
		"external":   text("The resource's name in the cloud, in place of an object's."),
	}, "kind")
	n.XValidations = immutable("kind", "name", "namespace", "external")
	return n
}

func memberNode() node {
	from := object("An object whose identity is the member.", props{})
	from.MinProperties, from.MaxProperties = new(int64(1)), new(int64(1))
	for key, s := range sources() {
		ref := object(fmt.Sprintf("The identity of this %s.", s.kind), props{
			"name":      text("The object's name."),
			"namespace": text("The object's namespace, if it is not this one."),
		}, "name")
		if s.types != nil {
			ref.Properties["type"] = enum("Which of the object's identities is meant.", s.types...)
			ref.Required = append(ref.Required, "type")
		}
		from.Properties[key] = ref
	}
	n := object("", props{"member": text("A principal, such as user:ada@example.com."), "memberFrom": from})
	n.XValidations = apiextensionsv1.ValidationRules{{
		Rule: "has(self.member) != has(self.memberFrom)", Message: "give exactly one of member and memberFrom",
	}}
	return n
}

func bindingsNode(description string, member node) node {
	return list(description, object("", props{
		"role":      roleNode(),
		"condition": conditionNode(),
		"members":   list("Those who have the role.", member),
	}, "role"))
}

func roleNode() node {
	n := text("The role, such as roles/viewer or projects/shop/roles/auditor.")
	n.Pattern = rolePattern
	return n
}

func conditionNode() node {
	return object("Limits when the role is held.", props{
		"title":       text("A short name."),
		"description": text("What the condition is for."),
		"expression":  text("The test, in the Common Expression Language."),
	}, "title", "expression")
}

func auditNode() node {
	return object("", props{
		"service": text("A service, such as storage.googleapis.com, or allServices."),
		"auditLogConfigs": list("The types of access to log.", object("", props{
			"logType":         enum("The type of access.", "ADMIN_READ", "DATA_READ", "DATA_WRITE"),
			"exemptedMembers": list("Principals whose access is not logged.", text("")),
		}, "logType")),
	}, "service", "auditLogConfigs")
}

// immutable gives rules for an object, so that adding or removing a field counts
// as changing it.
func immutable(fields ...string) apiextensionsv1.ValidationRules {
	var rules apiextensionsv1.ValidationRules
	for _, field := range fields {
		name := strings.Replace(field, "namespace", "__namespace__", 1) // It is a reserved word.
		rules = append(rules, apiextensionsv1.ValidationRule{
			Rule:      fmt.Sprintf("has(self.%[1]s) ? has(oldSelf.%[1]s) && self.%[1]s == oldSelf.%[1]s : !has(oldSelf.%[1]s)", name),
			FieldPath: "." + field, Message: "is immutable; delete the object and create it again",
		})
	}
	return rules
}

func text(description string) node { return node{Type: "string", Description: description} }

func enum(description string, values ...string) node {
	n := text(description)
	for _, value := range values {
		raw, _ := json.Marshal(value) // A string always has a JSON form.
		n.Enum = append(n.Enum, apiextensionsv1.JSON{Raw: raw})
	}
	return n
}

func list(description string, item node) node {
	return node{Type: "array", Description: description, Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &item}}
}

func object(description string, p props, required ...string) node {
	return node{Type: "object", Description: description, Properties: p, Required: required}
}
